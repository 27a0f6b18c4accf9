"""A small typed client for producers, sellers and receivers."""

from reenvio.client.api import Client
from reenvio.client.errors import ReenvioError
from reenvio.client.publishing import Event, Producer
from reenvio.client.shapes import Attempt, AttemptDetail, Backlog, CreatedEndpoint, Delivery, Endpoint, Replay
from reenvio.client.webhooks import InvalidSignature, verify

__all__ = [
    "Attempt",
    "AttemptDetail",
    "Backlog",
    "Client",
    "CreatedEndpoint",
    "Delivery",
    "Endpoint",
    "Event",
    "InvalidSignature",
    "Producer",
    "ReenvioError",
    "Replay",
    "verify",
]
