"""Reading and writing Kafka without losing records. It knows nothing of what the records mean."""
