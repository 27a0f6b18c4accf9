"""Finding the held attempts that a new cancellation or erasure covers, a few at a time.

Each attempt is checked before it is held and before it is sent. This ends it sooner: its row appears, its body leaves
the backlog, and its charge's next event can go.
"""

from collections.abc import Callable, Iterator

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.held import HeldAttempts
from reenvio.dispatcher.job import Job
from reenvio.model import records
from reenvio.model.records import Attempt

_PAGE = 50  # a body may be 256 KiB


class Rechecks:
    """A scan of one partition's held attempts. It reads only the targets whose account has a new rule."""

    def __init__(self, held: HeldAttempts) -> None:
        self._held = held
        self._revisions: dict[str, int] = {}  # by target: that of the rules when its last pass began
        self._passes: dict[str, bytes] = {}  # by target: the last key that was checked

    def begin(self, revision_of: Callable[[str], int]) -> None:
        """Start a pass over each target with a new rule. One in progress ends first, so new rules cannot stall it."""
        before, self._revisions = self._revisions, {}
        for target in self._held.targets:
            revision, checked = revision_of(target.partition("/")[0]), before.get(target, 0)
            if revision > checked and target not in self._passes:
                self._passes[target], checked = keys.target_prefix(target), revision
            self._revisions[target] = checked

    @property
    def are_pending(self) -> bool:
        return bool(self._passes)

    def take(self, is_stopped: Callable[[Attempt], object], limit: int) -> Iterator[Job]:
        """Check `limit` attempts at most, and remove the stopped ones. Targets take turns."""
        while self._passes and limit > 0:
            after = self._passes.pop(target := next(iter(self._passes)))
            found = self._held.between(after, keys.target_prefix(target) + b"\xff", min(limit, _PAGE))
            if found is None:  # the bodies are being read from Kafka
                self._passes[target], limit = after, limit - _PAGE
                continue
            limit -= len(found) or 1
            if found:
                self._passes[target] = found[-1][0]
            for key, value in found:
                if is_stopped(records.attempts.decode(value)):
                    yield self._held.take_by_key(key, value)
