"""What happened: events, deliveries, attempts, and the state of each target."""
