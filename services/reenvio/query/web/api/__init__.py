"""The HTTP API: the route table, the request handler, error responses and the OpenAPI document."""
