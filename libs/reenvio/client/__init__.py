"""A small typed client for producers, sellers and receivers."""

from reenvio.client.webhooks import InvalidSignature, verify

__all__ = ["InvalidSignature", "verify"]
