"""The operator's commands for an incident. They call the API's own operations, but need no running API."""
