"""The projector role: writing facts to Postgres, and deleting them when they expire."""
