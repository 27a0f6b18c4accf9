"""The sellers' dashboard: server-rendered pages that call the same operations as the API."""
