"""Offsets that are gone, junk where our own records belong, and the commands that mend things."""

import json

from aiokafka.admin import RecordsToDelete

from tests.faults.checker import check
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.api import Caller
from tests.support.groups import Groups
from tests.support.stack import WORKERS
from tests.support.waiting import PATIENCE, eventually

JUNK = (None, b"", b"\xff\xfe", b"[]", b'{"record":"attempt/9"}', b'{"x":' + b"[" * 5000)


async def halts(stack, process, roles):
    """Why each of these roles halted, once all have. The metric and the log must say so too."""

    async def troubles():
        try:
            return (await Caller(stack).request("GET", "/readyz")).json["troubles"]
        except OSError:
            return {}

    causes = await eventually(
        troubles, lambda now: all(now.get(role, "").startswith("halted") for role in roles), timeout=PATIENCE
    )
    metrics = (await stack.admin.request("GET", "/metrics")).body.decode()
    for role in WORKERS:
        assert f'reenvio_role_halted{{role="{role}"}} {float(role in roles)}' in metrics
    assert process.output().count('"role halted"') == len(roles)
    return causes


async def after_some_work(lab, behaviour=quick):
    stack = await lab.stack(partitions=1)
    process, groups = await stack.serve(), await lab.enter(Groups(stack))
    traffic = await Traffic.start(lab, stack, [behaviour])
    await traffic.burst(5)
    await groups.until_idle()
    return stack, process, groups, traffic


async def test_roles_whose_offsets_vanished_halt_until_they_are_set_by_hand(lab):
    stack, process, groups, traffic = await after_some_work(lab, flaky)
    await process.stop()
    roles = ("fanout", "dispatcher", "scheduler")
    ends = {role: await groups.ends(role) for role in roles}
    await groups.delete(*WORKERS)

    process = await stack.serve(wait=False)
    causes = await halts(stack, process, roles)
    assert all(f"offsets of {stack.topic(role)} have vanished" in causes[role] for role in roles)
    await traffic.burst(1)

    await process.stop()
    for role in roles:
        await groups.commit(role, ends[role])
    await stack.serve()
    verdict = await check(stack, traffic)
    verdict.require_exactly_once()
    assert verdict.broken == []


async def test_roles_whose_next_records_expired_halt(lab):
    stack, process, groups, traffic = await after_some_work(lab)
    await process.stop()
    topics = {"fanout": "events", "dispatcher": "deliveries", "scheduler": "delay.1m", "projector": "history"}
    for topic in topics.values():
        await stack.produce(b"unread", topic=topic)
    await groups.admin.delete_records(
        {each: RecordsToDelete(end) for each, end in (await groups.ends(*WORKERS)).items()}
    )

    causes = await halts(stack, await stack.serve(wait=False), WORKERS)
    for role, topic in topics.items():
        assert f"of {stack.topic(topic)}[0], which Kafka no longer has" in causes[role]
    assert len(traffic.receiver.requests) == 5


async def test_junk_in_our_own_topics_is_set_aside_and_holds_nothing_up(lab):
    stack, process, groups, traffic = await after_some_work(lab)
    fact = json.loads((await stack.read("history"))[-1].value)
    attempt = json.loads((await stack.read("deliveries"))[0].value)
    # Well formed, but more than Postgres or the dispatcher can take.
    unstorable = [fact | {"id": "att_1", "excerpt": "\0"}, fact | {"id": "att_2", "number": 2**40}]
    unsendable = attempt | {"postback": {"shown": "nowhere"}}

    skipped = ("directory", "called-off", "started", "backlog", "backlog-sizes")
    await stack.produce(*JUNK, topic="backlog", key=b"junk\t")
    for topic in ("deliveries", "urgent", "bulk", "delay.1s", "history", *skipped):
        await stack.produce(*JUNK, topic=topic, key=b"junk", headers=[("due", b"soon")])
    await stack.produce(*(json.dumps(each).encode() for each in (*unstorable, fact, fact)), topic="history")
    await stack.produce(json.dumps(unsendable).encode(), topic="deliveries")
    await traffic.burst(5)
    await traffic.seller.attempts(10, timeout=PATIENCE)
    await groups.until_idle("dispatcher", "projector")

    async def reasons():
        return sorted(dict(record.headers)["reason"].partition(b":")[0] for record in await stack.read("rejected"))

    expected = [b"Not a fact"] * (len(JUNK) + len(unstorable)) + [b"Not an attempt"] * 4 * len(JUNK)
    await eventually(reasons, expected.__eq__)
    await process.stop()
    await stack.serve()
    await traffic.burst(1)
    assert len(await traffic.seller.attempts(11, timeout=PATIENCE)) == len(traffic.receiver.requests) == 11


async def test_rebuild_alone_refills_a_database_without_tables_and_counts_a_repeated_fact_once(lab):
    stack, process, _, traffic = await after_some_work(lab, flaky)
    paths = ("/v1/events", "/v1/webhook-deliveries", "/v1/webhook-events")
    before = [await traffic.seller.get(path) for path in paths]
    await process.stop()
    await stack.produce(*(record.value for record in await stack.read("history")), topic="history")
    await stack.sql("drop schema public cascade")
    await stack.sql("create schema public")

    assert "caught up" in (await stack.cli("rebuild")).stdout
    await stack.serve("api")
    assert [await traffic.seller.get(path) for path in paths] == before
    assert len(before[1]["data"]) == 6


async def test_redrive_publishes_each_mended_record_once(lab):
    stack = await lab.stack()
    await stack.serve()
    groups, seller, receiver = await lab.enter(Groups(stack)), await stack.seller(), await lab.receiver()
    mended = seller.event(account="later", postback_url=receiver.url, id=None)
    await stack.produce(json.dumps(mended).encode(), b"never valid", None, key=b"ch_1")
    # Headers that claim another origin must not get a producer's record into that topic.
    claim = {"source_topic": stack.topic("urgent"), "source_partition": 0, "source_offset": 0, "source_timestamp": 0}
    await stack.produce(b"astray", headers=[(name, str(value).encode()) for name, value in claim.items()])
    await groups.until_idle()
    await stack.seller(id="later")

    first = await stack.cli("redrive")
    await groups.until_idle()
    second = await stack.cli("redrive")
    await groups.until_idle()
    assert "Published 3 " in first.stdout
    assert "Left 1 " in first.stdout
    assert "Published 2 " in second.stdout
    assert [request.json["data"] for request in receiver.requests] == [mended["data"]]
    assert await stack.read("urgent") == []
    assert (stack.topic("redrive"),) not in [group[:1] for group in await groups.admin.list_consumer_groups()]
