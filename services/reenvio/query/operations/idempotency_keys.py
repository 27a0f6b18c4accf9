"""The idempotency keys of the last day, in a topic that expires and that API processes and `reenvio publish` follow."""

from collections import Counter, OrderedDict
from contextlib import suppress

import msgspec

from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.encoding import Record, encode
from reenvio.model.times import DAY
from reenvio.model.types import Millis, Mode, Scope, Sealed
from reenvio.runtime.clock import now

KEY_LIFETIME = DAY


class KeyUsed(Record, tag="key_used/1", frozen=True):
    """An idempotency key's use, as stored. Of several for one key, the first in the log counts until it expires."""

    account: str
    mode: Mode
    key: str  # a hash
    expires_at: Millis
    plan: Sealed  # a hash of the request, and what it creates


_records = msgspec.json.Decoder(KeyUsed)


class IdempotencyKeys:
    def __init__(self, kafka: Kafka) -> None:
        self.tail = Tail(kafka, kafka.topics.idempotency_keys, self._apply)
        self._used: OrderedDict[tuple[str, Mode, str], KeyUsed] = OrderedDict()  # oldest first
        self._bytes: Counter[str] = Counter()  # by account

    async def find(self, scope: Scope, key: str) -> KeyUsed | None:
        """Catch up, and return the key's record if it has one. Raises Unavailable."""
        await self.tail.catch_up()
        self._forget_expired()
        return self._used.get((*scope, key))

    def bytes_kept(self, account: str) -> int:
        return self._bytes[account]

    async def use(self, scope: Scope, key: str, plan: Sealed) -> KeyUsed:
        """Store a plan for the key, and return the first record for it, which may be another's. Raises Unavailable."""
        used = KeyUsed(*scope, key, now() + KEY_LIFETIME, plan)
        await self.tail.append(key, encode(used))
        return self._used.get((*scope, key), used)

    def _apply(self, record: KafkaRecord) -> None:
        self._forget_expired()
        with suppress(ValueError, RecursionError):  # junk
            used = _records.decode(record.value or b"")
            if used.expires_at > now() and self._used.setdefault((used.account, used.mode, used.key), used) is used:
                self._bytes[used.account] += len(used.plan)

    def _forget_expired(self) -> None:
        while self._used and next(iter(self._used.values())).expires_at <= now():
            _, used = self._used.popitem(last=False)
            self._bytes[used.account] -= len(used.plan)
            if not self._bytes[used.account]:
                del self._bytes[used.account]
