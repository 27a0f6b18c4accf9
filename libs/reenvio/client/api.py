"""`Client`, which has a method for each call of the HTTP API."""

from collections.abc import AsyncIterator, Iterable
from types import NoneType
from typing import Any, Self, Unpack

from reenvio.client.notification_shapes import NotificationChanges, Notifications
from reenvio.client.operator import OperatorCalls
from reenvio.client.publishing import Event
from reenvio.client.shapes import (
    Attempt,
    AttemptDetail,
    AttemptFilters,
    CreatedEndpoint,
    Delivery,
    DeliveryFilters,
    Endpoint,
    EndpointOptions,
    EventType,
    Replay,
    ReplayWindow,
)
from reenvio.client.transport import Page, Transport
from reenvio.model.types import Mode

_ATTEMPTS = "webhook-deliveries"
_DELIVERIES = "webhook-events"
_ENDPOINTS = "me", "webhook-endpoints"
_NOTIFICATIONS = "me", "notifications"


class Client(OperatorCalls):
    """A client of the API. Use it in `async with`. Every method may raise ReenvioError, and none retries.

    `token` is a seller's key or the operator's token. The operator's token acts for the seller that `account` and
    `mode` name. `timeout` is in seconds. It should be longer than the delivery timeout, because a resend waits for
    the receiver.
    """

    def __init__(
        self, url: str, token: str, *, account: str | None = None, mode: Mode | None = None, timeout: float = 60
    ) -> None:
        headers = {"Authorization": f"Bearer {token}", "account": account, "mode": mode}
        self._options = url, {name: value for name, value in headers.items() if value}, timeout

    async def __aenter__(self) -> Self:
        self._http = Transport(*self._options)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.close()

    async def publish(self, event: Event) -> str:
        """Return the event's id once Kafka has it. Needs the operator's token."""
        return (await self._http.call("POST", ["admin", "events"], dict[str, str], event.to_json()))["id"]

    async def publish_batch(self, events: Iterable[Event]) -> list[str]:
        """Publish up to 1,000 events in 4 MiB, as `publish` does one. If one is invalid, none is published."""
        batch = b'{"events":[%b]}' % b",".join(event.to_json() for event in events)
        return (await self._http.call("POST", ["admin", "events", "batch"], dict[str, list[str]], batch))["ids"]

    def attempts(self, **filters: Unpack[AttemptFilters]) -> AsyncIterator[Attempt]:
        """Yield every finished attempt that matches, newest first, fetching a page at a time."""
        return self._http.every([_ATTEMPTS], Page[Attempt], filters)

    def export_attempts(self, **filters: Unpack[AttemptFilters]) -> AsyncIterator[bytes]:
        """Yield a CSV file of the attempts that match, in pieces. Raises ReenvioError if it is cut short."""
        return self._http.download(["exports", "attempts.csv"], filters)

    async def attempt(self, attempt_id: str) -> AttemptDetail:
        """Fetch one attempt. Its `status` is `pending` until it has finished."""
        return await self._http.call("GET", [_ATTEMPTS, attempt_id], AttemptDetail)

    async def retry(self, attempt_id: str) -> str:
        """Start one new attempt of this attempt's delivery, and return the new one's id."""
        return (await self._http.call("POST", [_ATTEMPTS, attempt_id, "retry"], dict[str, str]))["delivery_id"]

    async def deliveries(self, **filters: Unpack[DeliveryFilters]) -> AsyncIterator[Delivery]:
        """Yield every delivery that matches, oldest first. Resending deliveries while iterating skips none."""
        query: dict[str, Any] = {**filters, "per_page": 200}
        while True:
            page = await self._http.call("GET", [_DELIVERIES], Page[Delivery], query)
            for delivery in page.data:
                yield delivery
            if not page.has_more:
                return
            query["after"] = page.data[-1].code

    async def resend(self, code: str) -> Delivery:
        """Send a delivery again and wait. If the attempt fails, raises ReenvioError with code `delivery_failed`."""
        return await self._http.call("POST", [_DELIVERIES, code, "resend"], Delivery)

    async def count_replay(self, **window: Unpack[ReplayWindow]) -> int:
        """Count the deliveries that `start_replay` would attempt, without sending anything."""
        return (await self.preview_replay(**window))["total"]

    async def preview_replay(self, **window: Unpack[ReplayWindow]) -> dict[str, int]:
        """Return a dry run's `total`, with what it left out and whether the history is behind."""
        return await self._http.call("POST", ["replays"], dict[str, int], {**window, "dry_run": True})

    async def start_replay(self, *, idempotency_key: str | None = None, **window: Unpack[ReplayWindow]) -> Replay:
        return await self._http.call("POST", ["replays"], Replay, window, idempotency_key=idempotency_key)

    async def replay(self, replay_id: str) -> Replay:
        """Fetch a replay, with its progress."""
        return await self._http.call("GET", ["replays", replay_id], Replay)

    async def cancel_replay(self, replay_id: str) -> Replay:
        return await self._http.call("DELETE", ["replays", replay_id], Replay)

    def endpoints(self) -> AsyncIterator[Endpoint]:
        return self._http.every([*_ENDPOINTS], Page[Endpoint], {})

    async def create_endpoint(
        self,
        url: str,
        *,
        secret: str | None = None,
        idempotency_key: str | None = None,
        **options: Unpack[EndpointOptions],
    ) -> CreatedEndpoint:
        """Register an endpoint. The result includes its secret. With an `idempotency_key`, it is safe to repeat."""
        body = {"url": url, "secret": secret, **options}
        return await self._http.call("POST", _ENDPOINTS, CreatedEndpoint, body, idempotency_key=idempotency_key)

    async def update_endpoint(
        self, endpoint_id: str, *, url: str | None = None, **options: Unpack[EndpointOptions]
    ) -> Endpoint:
        """Change the given fields of an endpoint. The others stay as they are."""
        changes = options if url is None else {"url": url, **options}
        return await self._http.call("PATCH", [*_ENDPOINTS, endpoint_id], Endpoint, changes)

    async def delete_endpoint(self, endpoint_id: str) -> None:
        await self._http.call("DELETE", [*_ENDPOINTS, endpoint_id], NoneType)

    async def ping(self, endpoint_id: str, *, type: str | None = None) -> str:
        """Send a test event, and return its attempt's id. In test mode it may be the example of a `type`."""
        path = [*_ENDPOINTS, endpoint_id, "ping"]
        return (await self._http.call("POST", path, dict[str, str], {"type": type} if type else {}))["delivery_id"]

    def event_types(self) -> AsyncIterator[EventType]:
        return self._http.every(["event-types"], Page[EventType], {})

    async def publish_example(self, type: str) -> str:
        """Publish a type's example as a test-mode event, and return the event's id."""
        return (await self._http.call("POST", ["test", "events"], dict[str, str], {"type": type}))["id"]

    async def rotate_secret(self, endpoint_id: str, *, grace_seconds: int = 86_400) -> str:
        """Return the new secret. Earlier ones also sign for at most `grace_seconds`."""
        path = [*_ENDPOINTS, endpoint_id, "rotate-secret"]
        return (await self._http.call("POST", path, dict[str, str], {"grace_seconds": grace_seconds}))["secret"]

    async def notifications(self) -> Notifications:
        """Fetch where mail about outages goes. This and the next two calls need live mode."""
        return await self._http.call("GET", _NOTIFICATIONS, Notifications)

    async def update_notifications(self, **changes: Unpack[NotificationChanges]) -> Notifications:
        return await self._http.call("PATCH", _NOTIFICATIONS, Notifications, changes)

    async def send_test_mail(self) -> None:
        await self._http.call("POST", [*_NOTIFICATIONS, "test"], Notifications)
