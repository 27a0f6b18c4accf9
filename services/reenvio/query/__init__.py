"""The query service: the projector, replays, the HTTP API and the dashboard."""
