"""A small typed client for producers, sellers and receivers."""

from reenvio.client.api import Client
from reenvio.client.errors import ReenvioError
from reenvio.client.notification_shapes import Notifications
from reenvio.client.operator_shapes import (
    Account,
    AuditEntry,
    Cancellation,
    CancellationCounts,
    Erasure,
    FailingTarget,
    Format,
    IssuedToken,
    OperatorReplay,
    Pause,
    PortalLink,
    Token,
)
from reenvio.client.publishing import Event, Producer
from reenvio.client.shapes import (
    Attempt,
    AttemptDetail,
    Backlog,
    CreatedEndpoint,
    Delivery,
    Endpoint,
    EventType,
    Replay,
)
from reenvio.client.webhooks import InvalidSignature, verify

__all__ = [
    "Account",
    "Attempt",
    "AttemptDetail",
    "AuditEntry",
    "Backlog",
    "Cancellation",
    "CancellationCounts",
    "Client",
    "CreatedEndpoint",
    "Delivery",
    "Endpoint",
    "Erasure",
    "Event",
    "EventType",
    "FailingTarget",
    "Format",
    "InvalidSignature",
    "IssuedToken",
    "Notifications",
    "OperatorReplay",
    "Pause",
    "PortalLink",
    "Producer",
    "ReenvioError",
    "Replay",
    "Token",
    "verify",
]
