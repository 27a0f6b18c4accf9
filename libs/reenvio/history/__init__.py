"""The Postgres view of the `history` topic. Other packages import only `session` and `rows`."""
