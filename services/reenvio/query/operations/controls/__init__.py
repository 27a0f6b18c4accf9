"""The operator's pauses, cancellations and erasures, and the state of the pipeline."""
