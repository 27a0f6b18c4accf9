"""The console's pages, one module per section. A page is a function from a ConsoleContext to a response."""
