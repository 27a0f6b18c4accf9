"""Reading and writing Kafka without losing anything."""
