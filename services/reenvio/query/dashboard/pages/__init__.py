"""One module for each part of the dashboard. A page takes a visit and returns a response."""
