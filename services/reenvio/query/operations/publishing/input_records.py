"""The record that the API or `reenvio publish` writes to `events`, and the id of an event that came without one."""

import secrets
import struct
from hashlib import blake2b
from typing import NamedTuple

from reenvio.kafka.rejects import BY_KEY, Source
from reenvio.model import outgoing
from reenvio.model.encoding import encode
from reenvio.model.events import InputEvent, read_event
from reenvio.model.topics import Headers, Outgoing
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings


class InputRecord(NamedTuple):
    account: str
    event_id: str
    record: Outgoing


def input_record(
    settings: Settings, event_json: bytes, origin: str, *, key: str = "", index: int = 0, headers: Headers = ()
) -> InputRecord:
    """Check an event, the one at `index` of a request that has this idempotency key. Raises Invalid or TooLarge.

    The event goes to Kafka unchanged. The source headers let the fan-out derive the same default id and time, so a
    record that is written twice is still delivered once.
    """
    moment = now()
    event = read_event(event_json, default_id=str, default_time=moment, zone=settings.timezone)
    if key and not event.id:
        source = Source(BY_KEY, *_hashed(key, index, event), moment)
    else:
        source = Source(origin, 0, secrets.randbits(63), moment)
    event_id = event.id or source.event_id()
    record = outgoing.event(settings.topics, event.charge_code or event_id, event_json, [*source.headers(), *headers])
    return InputRecord(event.account, event_id, record)


def _hashed(key: str, index: int, event: InputEvent) -> tuple[int, int]:
    """Hash the key with all that tells events apart, or a key that is reused would give two of them one id."""
    parts = key, index, event.account, event.mode, event.type, event.charge_code, event.order_code
    first, second = struct.unpack(">QQ", blake2b(encode(parts), digest_size=16).digest())
    return first >> 1, second >> 1
