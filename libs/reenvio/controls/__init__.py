"""The operator's pauses, cancellations and erasures. Each is a rule in the `controls` topic, which the roles follow."""
