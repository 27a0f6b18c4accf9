"""What sellers and operators see: the projector, the HTTP API and the dashboard."""
