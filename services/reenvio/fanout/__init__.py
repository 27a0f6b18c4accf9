"""The fan-out, which turns each published event into its deliveries."""
