"""One module for each part of the dashboard. A page takes a context and returns a response."""
