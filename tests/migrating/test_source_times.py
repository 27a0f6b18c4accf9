"""Sources that map the publishing time, skip records, or have no topic yet."""

import json

import pytest

from reenvio.cli.local.kafka import LocalKafka
from reenvio.model.times import DAY, HOUR, format_time
from reenvio.runtime.clock import now
from tests.support import topics
from tests.support.api import unique
from tests.support.pages import Visitor
from tests.support.stack import Stack
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

OUTBOX = """
[sources."outbox"]
only = { "/op" = ["c", "r"] }
account = "/after/seller"
mode = { value = "live" }
id = "/after/id"
type = { value = "charge.paid" }
published_at = { pointer = "/after/at", unit = "ms" }
data = "/after"
charge_code = "/after/charge"
"""


def change(account, name, at, op="r"):
    return json.dumps({"op": op, "after": {"seller": account, "id": name, "at": at, "charge": f"ch_{name}"}}).encode()


async def listed(seller, count):
    page = await eventually(lambda: seller.get("/v1/events"), lambda page: len(page["data"]) == count)
    return {each["id"]: (await seller.get(f"/v1/events/{each['id']}"))["not_sent_reason"] for each in page["data"]}


async def test_the_window_goes_by_the_mapped_time_and_other_changes_are_skipped(new_stack, with_sources, receiver):
    stack, moment, account = await new_stack(deliver_from=format_time(now() - HOUR)), now(), unique("loja")
    await with_sources(stack, OUTBOX)
    process = await stack.serve()
    await stack.produce(change(account, "redriven", moment - 90 * DAY), topic="outbox")
    await eventually(lambda: stack.read("rejected"))
    seller = await stack.seller("live", id=account, deliver_until=format_time(moment + HOUR))
    await seller.add_endpoint(receiver.url)
    await stack.cli("redrive")
    times = {"old": moment - 90 * DAY, "missed": moment - DAY, "new": moment, "late": moment + DAY, "undated": None}
    others = b'{"op": "d", "after": null}', change(account, "updated", moment, "u")
    records = [*others, *(change(account, name, at) for name, at in times.items())]
    await stack.produce(*records, topic="outbox")

    assert await listed(seller, 6) == {
        **dict.fromkeys(("redriven", "old", "missed"), "too_old"),
        **{"new": None, "undated": None, "late": "outside_window"},
    }
    assert len(await stack.read("rejected")) == 1
    assert await process.metric("reenvio_events_total") == 2 + len(records)
    moved = {"deliver_from": format_time(moment - 2 * DAY), "send_missed": True}
    await stack.admin.patch(f"/v1/admin/accounts/{account}", moved)
    assert {each.json["id"] for each in await receiver.received(3)} == {"new", "undated", "missed"}

    (file := stack.folder / "records.jsonl").write_bytes(b"\n".join(records[:3]))
    shown = (await stack.cli("preview", "--topic", stack.topic("outbox"), str(file))).stdout
    assert shown.count('Skipped: `only` asks for c or r at the pointer "/op"') == 2
    assert f"published at {format_time(times['old'])}" in shown
    assert "Not sent: outside_window" in shown


async def test_a_topic_that_does_not_exist_is_waited_for_and_never_created(enter, postgres_url, tmp_path, receiver):
    kafka = await enter(LocalKafka(tmp_path / "kafka", properties={"auto.create.topics.enable": "true"}))
    stack = await enter(Stack(kafka.brokers, postgres_url, tmp_path, deliver_from="2026-01-01", migrate=False))
    outbox, plain, file = stack.topic("outbox"), stack.topic("plain"), stack.folder / "sources.toml"
    file.write_text(OUTBOX.replace('"outbox"', f'"{outbox}"'))
    stack.settings |= {"sources": file, "event_topics": plain}
    await stack.cli("migrate")
    processes = await stack.serve(), await stack.serve("fanout")
    await stack.cli("import", "-", stdin=b'{"id": "imported", "name": "Loja"}')
    await stack.cli("redrive")
    seller = await stack.seller("live")
    await seller.add_endpoint(receiver.url)
    await stack.admin.post("/v1/admin/erasures", {"account": seller.account, "charge_codes": ["ch_erased"]}, expect=202)
    status = (await stack.cli("status")).stdout
    assert f"Waiting for the topic {outbox}, which REENVIO_SOURCES names" in status
    assert f"Waiting for the topic {plain}, which REENVIO_EVENT_TOPICS names" in status
    console, shown = await Visitor.by_token(stack.admin), f"Waiting for the topic {outbox}, which REENVIO_SOURCES"
    await eventually(lambda: console.request("GET", "/console"), lambda page: shown in page.body.decode())
    assert await processes[0].metric("reenvio_input_missing") == 2

    await topics.create_topic(stack.brokers, outbox, partitions=3)
    await stack.produce(change(seller.account, "erased", now() - HOUR), topic="outbox")
    for number in range(3):
        await stack.produce(change(seller.account, f"e{number}", now()), topic="outbox", partition=number)
    await listed(seller, 4)
    assert {each.json["id"] for each in await receiver.received(3)} == {"e0", "e1", "e2"}
    await eventually(lambda: processes[0].metric("reenvio_input_missing"), lambda missing: missing == 1)
    assert json.loads((await stack.cli("status", "--json", check=False)).stdout)["waiting_for"] == [plain]
