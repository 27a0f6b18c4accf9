"""The portal links that have been used and the sign-ins that have ended, in a topic that expires."""

from collections import OrderedDict
from contextlib import AbstractAsyncContextManager, suppress

import msgspec

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.encoding import Record, encode
from reenvio.model.types import Millis
from reenvio.runtime.clock import new_id, now


class TokenSpent(Record, tag="token_spent/1", frozen=True):
    """The use of a token, as stored. Of several for one token, the first in the log is the one that spent it."""

    id: str
    token_id: str
    expires_at: Millis


_records = msgspec.json.Decoder(TokenSpent)


class SpentTokens:
    def __init__(self, kafka: Kafka, directory: Directory) -> None:
        self._directory = directory
        self.tail = Tail(kafka, kafka.topics.spent_tokens, self._apply)
        self._expiries: OrderedDict[str, Millis] = OrderedDict()
        self._was_first: dict[str, bool] = {}  # by id, for the records that this process is waiting for

    def following(self) -> AbstractAsyncContextManager[None]:
        return self.tail.following()

    def __contains__(self, token_id: str) -> bool:
        return token_id in self._expiries or token_id in self._directory.accounts.spent

    async def spend(self, token_id: str, expires_at: Millis) -> bool:
        """Spend a token, and return True for exactly one call among all processes. Raises Unavailable."""
        spent = TokenSpent(new_id("spt"), token_id, expires_at)
        self._was_first[spent.id] = False
        try:
            await self.tail.append(token_id, encode(spent))
            return self._was_first[spent.id]
        finally:
            del self._was_first[spent.id]

    def _apply(self, record: KafkaRecord) -> None:
        moment = now()
        while self._expiries and next(iter(self._expiries.values())) <= moment:
            self._expiries.popitem(last=False)
        with suppress(ValueError, RecursionError):  # junk
            spent = _records.decode(record.value or b"")
            if spent.expires_at > moment and spent.token_id not in self:
                self._expiries[spent.token_id] = spent.expires_at
                if spent.id in self._was_first:
                    self._was_first[spent.id] = True
