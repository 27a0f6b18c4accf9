"""The statements that change the tables: the projection, the sweep and the purge."""
