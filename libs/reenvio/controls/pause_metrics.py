"""The operator's pauses as metrics."""

from reenvio.controls.rules import Rules
from reenvio.model.times import SECOND
from reenvio.runtime import metrics
from reenvio.runtime.clock import now


async def measure_pauses(rules: Rules) -> None:
    for label, is_for_one in (("account", True), ("everybody", False)):
        ages = [now() - pause.created_at for pause in rules.pauses.values() if bool(pause.account) == is_for_one]
        metrics.PAUSES.labels(label).set(len(ages))
        metrics.PAUSE_AGE.labels(label).set(max(ages, default=0) / SECOND)
