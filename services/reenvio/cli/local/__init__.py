"""Real Apache Kafka and real Postgres as child processes, for `reenvio dev` and the tests."""
