"""What the operator's erasures and cancellations on record cost a delivery that none of them matches."""

import time
from functools import partial

from reenvio.controls.records import Cancellation, Erasure
from reenvio.model.encoding import encode
from reenvio.model.times import DAY, MINUTE, SECOND
from reenvio.model.topics import Outgoing
from reenvio.runtime.clock import new_id, now
from tests.benchmarks.comparing import THOROUGH, compare
from tests.benchmarks.runs import push
from tests.support.waiting import eventually

ERASURES, CANCELLATIONS = 100_000, 20_000
_SWEPT = "select next_offset >= $2 and not exists (select from sweeps) from positions where topic = $1"


async def erasures(rig):
    await _compare_with_none(rig, "erasures", ERASURES, _erasure)


async def cancellations(rig):
    await _compare_with_none(rig, "cancellations", CANCELLATIONS, _cancellation)


def _erasure(number, accounts, moment):
    codes = (f"ch_{number:020}",), (f"or_{number:016}",)
    return Erasure(new_id("era"), moment, moment, accounts[number % len(accounts)], "live", *codes)


def _cancellation(number, accounts, moment):
    """Return a cancellation of a past minute, for everybody or for one of the sellers.

    Half are dated ahead, so that the events are older than the rule, as those of a backlog are. One in a hundred of
    those covers the time of the events too, but names another type.
    """
    account = accounts[number // 2 % len(accounts)] if number % 2 else None
    is_ahead, since = number % 4 >= 2, moment - (number + 2) * MINUTE
    created_at = moment + DAY if is_ahead else moment
    if is_ahead and number // 4 % 100 == 0:
        window = {"event_type": "charge.refunded", "since": since, "until": created_at}
    else:
        window = {"since": since, "until": since + 50 * SECOND}
    return Cancellation(new_id("can"), created_at, "Wrong amounts", account, **window)


async def _compare_with_none(rig, kind, count, make):
    """Compare two installations. In one, the very sellers that are delivered to have the rules."""
    async with rig.installation() as plain, rig.installation() as ruled:
        usual, accounts = [await each.sellers(50, [rig.nginx.url]) for each in (plain, ruled)]
        count, topic, moment, began = rig.sized(count), ruled.kafka.topics.controls, now(), time.monotonic()
        rules = (make(number, accounts, moment) for number in range(count))
        await ruled.kafka.writer.write(Outgoing(topic, rule.id.encode(), encode(rule)) for rule in rules)
        await eventually(lambda: ruled.database.fetchval(_SWEPT, topic, count), timeout=300, what="the sweeps")
        name = f"{count:,} {kind}"
        rig.report.figure(f"carrying out {name}", f"{time.monotonic() - began:.0f} s")
        loads = {"none": partial(push, plain, usual), name: partial(push, ruled, accounts)}
        (await compare(rig, loads, seconds=THOROUGH)).report(name, of="none", target=0.95)
        more = {role: size - plain.memory()[role] for role, size in ruled.memory().items()}
    rig.report.figure("MB more memory", ", ".join(f"{role} {size:.0f}" for role, size in more.items()))
