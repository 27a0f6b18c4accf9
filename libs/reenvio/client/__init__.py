"""A small typed client for producers, sellers and receivers."""

from reenvio.client.api import Client
from reenvio.client.errors import ReenvioError
from reenvio.client.operator_shapes import (
    Account,
    Cancellation,
    CancellationCounts,
    Erasure,
    FailingTarget,
    Format,
    OperatorReplay,
    Pause,
)
from reenvio.client.publishing import Event, Producer
from reenvio.client.shapes import Attempt, AttemptDetail, Backlog, CreatedEndpoint, Delivery, Endpoint, Replay
from reenvio.client.webhooks import InvalidSignature, verify

__all__ = [
    "Account",
    "Attempt",
    "AttemptDetail",
    "Backlog",
    "Cancellation",
    "CancellationCounts",
    "Client",
    "CreatedEndpoint",
    "Delivery",
    "Endpoint",
    "Erasure",
    "Event",
    "FailingTarget",
    "Format",
    "InvalidSignature",
    "OperatorReplay",
    "Pause",
    "Producer",
    "ReenvioError",
    "Replay",
    "verify",
]
