"""Which rules share a sweep, and which sweeps may wait for each other. A sweep's id is stored, and says both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from reenvio.controls.records import Cancellation, Control, Erasure

MANY = 20  # rules of one kind and account, among those that are planned together
Rule = Cancellation | Erasure
SweepKind = Literal["erasures", "closings", "cancellations"]
_CLOSING = "closing"


class SweepId(NamedTuple):
    """The id of a sweep's first rule, and a queue. It is stored with a space between them."""

    rule_id: str
    queue: str = ""

    @classmethod
    def read(cls, stored: str) -> "SweepId":
        return cls(*stored.split(" ", 1))

    def __str__(self) -> str:
        return f"{self.rule_id} {self.queue}".strip()

    @property
    def kind(self) -> SweepKind:
        return "closings" if self.queue == _CLOSING else "erasures" if self.rule_id[:3] == "era" else "cancellations"

    @property
    def group(self) -> tuple[SweepKind, str] | None:
        """Return what the sweeps of an account with many rules have in common. They run one at a time."""
        return None if self.queue in ("", _CLOSING) else (self.kind, self.queue)


def sweeps_for(controls: Iterable[Control]) -> dict[str, list[Rule]]:
    """Group rules, since one query finds the events of many. An account with many has sweeps of its own."""
    rules = [each for each in controls if isinstance(each, Erasure | Cancellation)]
    counts = Counter((type(rule), rule.account) for rule in rules)
    sweeps: dict[str, list[Rule]] = {}
    shared: dict[tuple[type[Rule], str], list[Rule]] = defaultdict(list)
    for rule in rules:
        if isinstance(rule, Erasure) and rule.whole_account:
            sweeps[str(SweepId(rule.id, _CLOSING))] = [rule]
        else:
            has_many = counts[type(rule), rule.account] >= MANY
            shared[type(rule), f"of {rule.account or 'all accounts'}" if has_many else ""].append(rule)
    return sweeps | {str(SweepId(group[0].id, queue)): group for (_, queue), group in shared.items()}


def after_failure(sweep_id: str, rules: Sequence[Rule]) -> dict[str, Sequence[Rule]]:
    """Split a sweep, since the fault may be of one rule. Cancellations are halved, as each sweep scans their time."""
    failed = SweepId.read(sweep_id)
    size = (len(rules) + 1) // 2 if failed.kind == "cancellations" else 1
    return {str(SweepId(rules[at].id, failed.queue)): rules[at : at + size] for at in range(0, len(rules), size)}
