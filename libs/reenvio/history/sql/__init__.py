"""What reading and writing share: the connection pool, compressed bodies and the SQL that finds rows."""
