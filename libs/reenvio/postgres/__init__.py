"""The Postgres view of the `history` topic: its schema, the statements that write it and the queries that read it."""
