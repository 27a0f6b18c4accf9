"""Finding the held attempts that a new cancellation or erasure covers, a few at a time.

Each attempt is checked before it is held and before it is sent. This ends it sooner: its row appears, its body leaves
the backlog, and its charge's next event can go.
"""

from collections.abc import Callable, Iterator

from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.held import HeldAttempts
from reenvio.dispatcher.job import Job
from reenvio.model import records
from reenvio.model.records import Attempt

_PAGE = 50  # a body may be 256 KiB


class Rechecks:
    """A scan of one partition's held attempts. It reads only those of the accounts that have a new rule."""

    def __init__(self, held: HeldAttempts) -> None:
        self._held = held
        self._revisions: dict[str, int] = {}  # by target: that of the rules when its last pass began
        # By target: the prefixes of the keys that are left, each with the last key that was checked.
        self._passes: dict[str, dict[bytes, bytes]] = {}

    def begin(self, rules: Rules) -> None:
        """Start a pass over each target with a new rule. One in progress ends first, so new rules cannot stall it."""
        before, self._revisions = self._revisions, {}
        for target in self._held.targets:
            checked = before.get(target, 0)
            if rules.revision > checked and target not in self._passes:
                if prefixes := self._prefixes(target, rules, checked):
                    self._passes[target] = dict(zip(prefixes, prefixes, strict=True))
                checked = rules.revision
            self._revisions[target] = checked

    def _prefixes(self, target: str, rules: Rules, checked: int) -> list[bytes]:
        """Return the prefixes of the keys that a rule after that revision may cover."""
        has_children = self._held.has_children(target)
        if rules.revision_of(target.partition("/")[0]) > checked or (has_children and not checked):
            return [keys.target_prefix(target)]
        return [keys.child_prefix(target, each) for each in rules.accounts_since(checked)] if has_children else []

    @property
    def are_pending(self) -> bool:
        return bool(self._passes)

    def take(self, is_stopped: Callable[[Attempt], object], limit: int) -> Iterator[Job]:
        """Check `limit` attempts at most, and remove the stopped ones. Targets take turns."""
        while self._passes and limit > 0:
            left = self._passes.pop(target := next(iter(self._passes)))
            prefix, after = left.popitem()
            found = self._held.between(after, prefix + b"\xff", min(limit, _PAGE))
            if found != []:
                left[prefix] = found[-1][0] if found else after
            if left:
                self._passes[target] = left
            limit -= _PAGE if found is None else len(found) or 1  # with None, the bodies are being read from Kafka
            for key, value in found or ():
                if is_stopped(records.attempts.decode(value)):
                    yield self._held.take_by_key(key, value)
