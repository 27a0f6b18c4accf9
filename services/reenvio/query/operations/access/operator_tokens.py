"""The operators' tokens, in a compacted topic that only API processes follow. A tombstone revokes one."""

from contextlib import suppress

import msgspec

from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.accounts import hash_key
from reenvio.model.audit import Actor, TokenRole
from reenvio.model.encoding import Record, encode
from reenvio.model.types import Millis
from reenvio.query.operations.access.reserved_names import ADMIN_TOKEN_NAME


class OperatorToken(Record, tag="operator_token/1", frozen=True):
    """An operator's token. This is a stored format."""

    id: str
    name: str
    role: TokenRole
    hash: str
    hint: str  # its last characters
    created_at: Millis


_tokens = msgspec.json.Decoder(OperatorToken)


class OperatorTokens:
    def __init__(self, kafka: Kafka, admin_token: str) -> None:
        self.by_id: dict[str, OperatorToken] = {}
        self.tail = Tail(kafka, kafka.topics.tokens, self._apply)
        admin = hash_key(admin_token)
        self._actors = {admin: Actor(ADMIN_TOKEN_NAME, "admin", None, admin)} if admin_token else {}  # by hash

    def actor(self, token_hash: str) -> Actor | None:
        return self._actors.get(token_hash)

    async def add(self, token: OperatorToken) -> None:
        """Store a token. Like `revoke`, this returns once it applies in this process, and raises Unavailable."""
        await self.tail.append(token.id, encode(token))

    async def revoke(self, token_id: str) -> None:
        await self.tail.append(token_id, None)

    def _apply(self, record: KafkaRecord) -> None:
        # Compaction keeps only a key's last record, so any record ends the earlier token of its key.
        if earlier := self.by_id.pop((record.key or b"").decode(errors="replace"), None):
            self._actors.pop(earlier.hash, None)
        with suppress(ValueError, RecursionError):  # a tombstone, or junk
            token = _tokens.decode(record.value or b"")
            self.by_id[token.id] = token
            self._actors[token.hash] = Actor(token.name, token.role, token.id, token.hash)
