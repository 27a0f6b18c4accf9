"""The projector role: it writes facts to Postgres, and runs the background jobs that work from there."""
