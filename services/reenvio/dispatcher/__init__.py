"""The dispatcher, which signs and POSTs deliveries and records their results."""
