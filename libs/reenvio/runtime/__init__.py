"""What every process needs: settings, clock, logs, metrics and health."""
