"""The dashboard's pages, one module per section. A page is a function from a DashboardContext to a response."""
