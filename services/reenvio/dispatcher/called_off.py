"""What must not be sent after all."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiokafka import ConsumerRecord

from reenvio.kafka.connection import Kafka
from reenvio.kafka.tail import Tail
from reenvio.kafka.writer import Outgoing
from reenvio.model import records
from reenvio.model.records import Attempt, CalledOff
from reenvio.model.types import Millis
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import background, every

RECENT_SUCCESSES = 50_000


class CalledOffList:
    """A copy of the `called-off` topic, and the repeated attempts that lately succeeded here.

    The second settles a race that the API cannot see: a retry and a replay of one delivery, both on
    their way.
    """

    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._tail = Tail(kafka, kafka.topics.called_off, self._apply)
        self._until: dict[str, Millis] = {}
        self._successes: set[str] = set()
        self._older_successes: set[str] = set()
        self.catch_up = self._tail.catch_up

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        async with self._tail.following(), background(every(600, self._forget_expired)):
            yield

    def has(self, subject: str) -> bool:
        return subject in self._until and self._until[subject] > now()

    def add(self, subject: str, until: Millis) -> Outgoing:
        """In force here at once, and everywhere when the returned record has been written."""
        self._until[subject] = until
        return self._kafka.call_off(subject, until)

    def note_success(self, code: str) -> None:
        if len(self._successes) >= RECENT_SUCCESSES:
            self._older_successes, self._successes = self._successes, set()
        self._successes.add(code)

    def stops(self, attempt: Attempt) -> bool:
        """Only retries and replays are ever stopped: never a first attempt, nor one asked for by hand."""
        if attempt.replay_id is None and (attempt.trigger != "automatic" or attempt.number == 1):
            return False
        code = attempt.delivery.code
        return (
            code in self._successes
            or code in self._older_successes
            or self.has(code)
            or (attempt.replay_id is not None and self.has(attempt.replay_id))
        )

    def _apply(self, record: ConsumerRecord) -> None:
        with suppress(ValueError, RecursionError):  # at worst, something is sent once more
            entry: CalledOff = records.called_off.decode(record.value or b"")
            if entry.until > now():
                self._until[entry.subject] = entry.until

    def _forget_expired(self) -> None:
        moment = now()
        self._until = {subject: until for subject, until in self._until.items() if until > moment}
