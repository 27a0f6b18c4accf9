"""Where the records of one partition of a delay tier wait.

Each is read as soon as it is written, so none is hidden behind others. If it is neither due nor kept in memory, it
stays in Kafka. All that is remembered then is its *span*: a range of offsets, which is read again when the first of
its records is due. Reading costs a fraction of writing to another tier.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from reenvio.kafka.offsets import Checkpoint
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.scheduler.done_offsets import DoneOffsets
from reenvio.scheduler.memory import SOON, Memory, Waiting

SPAN_BYTES = 512 * 1024
SPANS_OF_ONE_SIZE = 5000  # further ones are twice as long, which bounds their number
MAX_REREADS = 3  # of a span whose records have different waits. The rest of them then go to a tier anew
MANY_DONE = 1000  # records in a row, which it is quicker to skip than to read


@dataclass(order=True, slots=True)
class _Span:
    read_at: Millis
    start: int
    waiting: int  # bit n stands for offset start + n
    rereads: int

    @property
    def end(self) -> int:
        return self.start + self.waiting.bit_length()


class DelayQueue:
    def __init__(self, start: Checkpoint, memory: Memory) -> None:
        self.done = DoneOffsets(start)  # add a record only once Kafka has it in its next topic
        self._memory = memory
        self._next = start.offset
        self._spans: list[_Span] = []  # a heap
        self._growing: _Span | None = None  # the latest span, until it has this many more bytes or reaches this time
        self._bytes_left = self._grows_until = 0
        self._rereading: _Span | None = None
        self._rest: _Span | None = None  # the records of that span that stay in Kafka again

    def add(self, records: Iterable[Waiting], now: Millis) -> list[Waiting]:
        """Take the partition's next records, and return those that leave at once."""
        leaving = []
        for record in records:
            for gap in range(self._next, record.offset):  # such as a transaction's marker
                self.done.add(gap)
            self._next = record.offset + 1
            self._bytes_left -= record.size
            if record.offset in self.done:
                continue
            if record.release_at <= now:
                leaving.append(record)
            elif not self._memory.keep(record, now):
                self._leave_in_kafka(record, now)
        return leaving

    def skip_done(self) -> int | None:
        """Return the offset to go on from, if an earlier owner of the partition has released many of the next ones."""
        if self._next not in self.done or (missing := self.done.first_missing(self._next)) < self._next + MANY_DONE:
            return None
        self._next = missing
        return missing

    @property
    def next_rereading(self) -> Millis | None:
        return min((span.read_at for span in (*self._spans[:1], self._growing) if span), default=None)

    @property
    def is_rereading(self) -> bool:
        return self._rereading is not None

    def begin_rereading(self, now: Millis) -> int | None:
        """Return the offset to read again from, if a span's time has come and no other is being read."""
        if self._growing and self._growing.read_at <= now:
            self._end_growing()
        if self._rereading or not self._spans or self._spans[0].read_at > now:
            return None
        self._rereading = heappop(self._spans)
        return self._rereading.start

    def add_again(self, records: Sequence[Waiting], now: Millis) -> list[Waiting]:
        """Take the next records of the span that is being read, and return those that leave at once."""
        span, leaving = self._rereading, []
        assert span
        for record in records:
            if not span.waiting >> (record.offset - span.start) & 1:
                continue
            if record.release_at > now and self._memory.keep(record, now):
                continue
            if record.release_at > now and span.rereads + 1 < MAX_REREADS:
                self._rest = _with(self._rest, record, now, span.rereads + 1)
            else:
                leaving.append(record)
        if records[-1].offset + 1 >= span.end:
            if self._rest:
                heappush(self._spans, self._rest)
            self._rereading = self._rest = None
        return leaving

    def _leave_in_kafka(self, record: Waiting, now: Millis) -> None:
        # Records with equal waits that were written within SOON are all released or kept by one reading.
        if self._bytes_left < 0 or record.written_at > self._grows_until:
            self._end_growing()
        if not self._growing:
            self._bytes_left = SPAN_BYTES << len(self._spans) // SPANS_OF_ONE_SIZE
            self._grows_until = record.written_at + SOON
        self._growing = _with(self._growing, record, now, 0)

    def _end_growing(self) -> None:
        if self._growing:
            heappush(self._spans, self._growing)
        self._growing = None


def _with(span: _Span | None, record: Waiting, now: Millis, rereads: int) -> _Span:
    """Add a record to a span, or begin one with it."""
    # One that is due soon has found no room in memory. Half a second later, those beside it are due as well.
    read_at = record.release_at + (SECOND // 2 if record.release_at <= now + SOON else 0)
    if span is None:
        return _Span(read_at, record.offset, 1, rereads)
    span.read_at = min(span.read_at, read_at)
    span.waiting |= 1 << (record.offset - span.start)
    return span
