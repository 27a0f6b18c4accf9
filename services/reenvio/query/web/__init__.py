"""Everything that is served over HTTP: the API, the dashboard, the console, and what they share."""
