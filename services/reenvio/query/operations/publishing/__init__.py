"""Publishing over HTTP, and the catalogue of event types."""
