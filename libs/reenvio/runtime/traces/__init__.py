"""OpenTelemetry's traces. Only `sdk.py` imports the extra `otel`, and it is imported only if traces are on."""
