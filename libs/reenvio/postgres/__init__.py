"""The view in Postgres: its schema, what fills it and what reads it."""
