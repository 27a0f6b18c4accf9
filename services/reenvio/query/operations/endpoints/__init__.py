"""A seller's endpoints and signing secrets."""
