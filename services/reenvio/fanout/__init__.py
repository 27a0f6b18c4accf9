"""Turns each published event into its deliveries."""
