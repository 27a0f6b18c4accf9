"""The operators' console: server-rendered pages that call the same operations as the API."""
