"""The `reenvio` command, which composes the services."""
