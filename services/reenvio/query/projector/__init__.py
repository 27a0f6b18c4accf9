"""The projector role, which writes facts to Postgres and deletes them when they expire."""
