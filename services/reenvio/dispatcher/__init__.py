"""Signs and POSTs deliveries, and records what came back."""
