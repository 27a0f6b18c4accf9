"""`Event`, and the `Producer` that writes events directly to Kafka."""

from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any, Self

import msgspec
from aiokafka import AIOKafkaProducer
from msgspec import Raw, Struct, field
from msgspec.structs import asdict, force_setattr

from reenvio.client.errors import ReenvioError
from reenvio.kafka.clients import deadline, started
from reenvio.model.errors import Refusal
from reenvio.model.events import read_event
from reenvio.model.types import Mode
from reenvio.runtime.clock import new_id, now

_encoder = msgspec.json.Encoder(decimal_format="number")


class Event(Struct, frozen=True, kw_only=True):
    """An event to publish. `data` is a JSON object, or its encoded bytes, which receivers get unchanged.

    The default id is generated when the Event is constructed, so publishing the same Event again after an error
    sends no second webhook.
    """

    account: str
    mode: Mode
    type: str
    data: Mapping[str, Any] | bytes
    id: str = field(default_factory=lambda: new_id("evt"))
    created_at: datetime | None = None
    postback_url: str | None = None
    charge_code: str | None = None
    order_code: str | None = None
    deliver: bool = True

    def __post_init__(self) -> None:
        if self.id is None:  # as from `row.get("id")`
            force_setattr(self, "id", new_id("evt"))

    def to_json(self) -> bytes:
        data = Raw(self.data) if isinstance(self.data, bytes) else dict(self.data)
        return _encoder.encode(asdict(self) | {"data": data})


class Producer:
    """A publisher of events to Kafka. Use it in `async with`.

    `brokers` is comma-separated and `timeout` is in seconds. `options`, such as those for TLS and SASL, are passed
    to `AIOKafkaProducer`.
    """

    def __init__(self, brokers: str, *, topic: str = "reenvio.events", timeout: float = 15, **options: Any) -> None:
        self._topic = topic
        self._timeout = timeout
        self._options = {"bootstrap_servers": brokers.split(","), "acks": "all"} | options
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        with _translated():
            producer = started(AIOKafkaProducer(**self._options), timeout=self._timeout)
            self._producer = await self._opened.enter_async_context(producer)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._opened.aclose()

    async def publish(self, event: Event) -> str:
        """Return the event's id once Kafka has it. Concurrent calls share batches.

        An invalid event raises ReenvioError. An unknown account is not detected here: that event ends up in the
        `rejected` topic.
        """
        value = event.to_json()
        with _translated():
            checked = read_event(value, default_id=lambda: event.id, default_time=now(), zone=UTC)
            async with deadline(self._timeout):
                await self._producer.send_and_wait(self._topic, value, key=(checked.charge_code or event.id).encode())
        return event.id


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ReenvioError(str(refusal), refusal.code) from refusal.__cause__
