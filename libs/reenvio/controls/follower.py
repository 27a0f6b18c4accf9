"""A process's copy of the `controls` topic, and writing to that topic."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager

from reenvio.controls.records import Control, decoder
from reenvio.controls.rules import ChargeOfOrder, Rules
from reenvio.controls.stopping import erasures_of_charges
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.encoding import encode
from reenvio.runtime.errors import Fatal

_OURS = (b'{"record":"pause/', b'{"record":"cancellation/', b'{"record":"erasure/')


class Controls:
    def __init__(self, kafka: Kafka) -> None:
        self.rules = Rules()
        self.tail = Tail(kafka, kafka.topics.controls, self._apply)
        self.catch_up = self.tail.catch_up

    def following(self) -> AbstractAsyncContextManager[None]:
        """Return a context that enters once `rules` is complete, and keeps it up to date."""
        return self.tail.following()

    async def add(self, *controls: Control) -> None:
        """Write controls, and return once they apply in this process. Raises Unavailable."""
        await self.tail.append_all((each.id, encode(each)) for each in controls)

    async def erase_with_their_orders(self, charges: Iterable[ChargeOfOrder]) -> None:
        """Add the missing rules for the charges of erased orders.

        A charge's other events may not name its order, so the order's own rule would not cover them.
        """
        if erasures := erasures_of_charges(self.rules, charges):
            await self.add(*erasures)

    async def resume(self, pause_id: str) -> None:
        await self.tail.append(pause_id, None)

    def _apply(self, record: KafkaRecord) -> None:
        if record.value is None:
            self.rules.resume((record.key or b"").decode(errors="replace"))
        elif control := read_control(record):
            self.rules.add(control, record.offset)


def read_control(record: KafkaRecord) -> Control | None:
    """Decode a control, or return None for a tombstone or junk. A newer format raises Fatal, so no rule is ignored."""
    if record.value is None:
        return None
    try:
        return decoder.decode(record.value)
    except (ValueError, RecursionError) as error:
        if record.value.startswith(_OURS):
            raise Fatal(f"Offset {record.offset} of {record.topic} needs a newer Reenvio: {error}") from None
        return None
