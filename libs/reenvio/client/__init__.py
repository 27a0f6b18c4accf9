"""A small typed client for producers, sellers and receivers."""
