"""The queries, by subject. Each returns values from `values.py`, which applies cancellations and erasures."""
