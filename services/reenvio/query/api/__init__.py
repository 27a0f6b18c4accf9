"""The HTTP API: a table of routes, one front door, and the OpenAPI document made from both."""
