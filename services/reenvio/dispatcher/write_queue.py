"""The dispatcher's unwritten records, grouped into rounds so that each attempt's are written one after another.

Two topics cannot be written atomically, so a crash can leave any of one round's records written and the others not.
What a later round holds is written only after Kafka has all of the rounds before it.
"""

from collections import deque
from collections.abc import Callable, Sequence

from reenvio.model.topics import Outgoing


class Round:
    __slots__ = ("bytes", "callbacks", "records")

    def __init__(self) -> None:
        self.records: list[Outgoing] = []
        self.callbacks: list[Callable[[], object]] = []
        self.bytes = 0


class WriteQueue:
    def __init__(self, on_add: Callable[[], None] = lambda: None) -> None:
        self.rounds: deque[Round] = deque()
        self.bytes = 0  # with those of the round that is being written
        self._on_add = on_add

    def add(self, steps: Sequence[Outgoing | None], then: Callable[[], object] | None = None) -> None:
        """Put each step in a round of its own, and call `then` once the last is written. None skips a round."""
        rounds, steps = self.rounds, steps or [None]
        while len(rounds) < len(steps):
            rounds.append(Round())
        for place, record in enumerate(steps):
            group = rounds[place]
            if record is not None:
                size = len(record.value or b"")
                group.records.append(record)
                group.bytes += size
                self.bytes += size
        if then:
            group.callbacks.append(then)
        self._on_add()

    def after_all(self, then: Callable[[], object]) -> None:
        """Call `then` once all that has been added so far is written."""
        self.add([None] * len(self.rounds), then)

    def written(self, done: Round) -> None:
        """Note that Kafka has a round that was removed from the front, and run its callbacks."""
        self.bytes -= done.bytes
        for callback in done.callbacks:
            callback()
