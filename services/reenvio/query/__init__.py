"""The query service: the projector, replays, the HTTP API, the dashboard and the console."""
