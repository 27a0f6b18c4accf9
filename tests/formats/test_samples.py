"""What any release stored opens whole in this one."""

import json
import re
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import get_args

import asyncpg
import msgspec
import pytest

import reenvio.cli.serve  # noqa: F401  (it imports every kind of record)
from reenvio.client import verify
from reenvio.directory.changes import Edit
from reenvio.directory.packed_accounts import read_account
from reenvio.history.migrations import schema
from reenvio.kafka.offsets import Checkpoint
from reenvio.model.encoding import Record, encode
from tests.formats.sample import CHILD, HELD, PARENT, SECRET, SETTINGS, answer_to, parent_of, records_of, seller_of
from tests.support.format_samples import SAMPLES, holds
from tests.support.groups import Groups
from tests.support.paths import ENDPOINTS

EVERY_SAMPLE = sorted(SAMPLES.iterdir())
FOLLOWED = "controls", "tokens", "event-types", "idempotency-keys"


# A name with a suffix is that of a state between two releases.
@pytest.fixture(
    params=[pytest.param(each, id=each.name, marks=[pytest.mark.slow] * ("-" in each.name)) for each in EVERY_SAMPLE]
)
def sample(request):
    return request.param


async def load(stack, sample, *topics):
    for topic in topics:
        for record in records_of(sample, topic):
            headers = [(name, value.encode()) for name, value in record["headers"].items()]
            key, value = (None if record[part] is None else record[part].encode() for part in ("key", "value"))
            await stack.produce(value, topic=topic, key=key, headers=headers, partition=record.get("partition"))


def without_retired_secrets(answer):
    """Their grace has ended since the sample was taken."""
    if "retiring_secrets" in answer:
        moment = datetime.now(UTC).isoformat()
        if not any(each["signs_until"] > moment for each in answer["retiring_secrets"]):
            del answer["retiring_secrets"]
    return answer


async def assert_same_answers(stack, sample):
    for line in (sample / "answers.jsonl").read_text(encoding="utf-8").splitlines():
        path, then = json.loads(line, object_hook=without_retired_secrets)
        now = await answer_to(stack, path)
        assert holds(now, then), (path, now, then)
        assert now.get("request_headers", {}).keys() == then.get("request_headers", {}).keys(), path


def test_the_samples_hold_every_kind_of_record_and_every_migration():
    values = "".join(record["value"] or "" for sample in EVERY_SAMPLE for record in records_of(sample))
    kinds = {each.__struct_config__.tag for each in (*Record.__subclasses__(), *get_args(Edit))}
    assert kinds - set(re.findall(r'"(?:record|edit)":"([^"]+)"', values)) == set()
    dumps = "".join((sample / "postgres.sql").read_text(encoding="utf-8") for sample in EVERY_SAMPLE)
    assert set(re.findall(r"migrations VALUES \('(\w+)'\)", dumps)) == set(schema.migrations())


def test_every_record_is_read_with_all_of_its_fields(sample):
    ours = [
        record["value"] for record in records_of(sample) if record["topic"] not in ("events", "rejected", "notices")
    ]
    parts = [each["value"] for each in records_of(sample, "directory-snapshots") if " " in each["key"]]
    lines = "".join(parts).splitlines()[1:]
    formats = {line for line in lines if "record" in json.loads(line)}
    for line in set(lines) - formats:
        assert holds(json.loads(encode(read_account(line))), json.loads(line)), line
    for value in set(ours) - {None, *parts} | formats:
        record = msgspec.json.decode(value, type=reduce(or_, Record.__subclasses__()))
        without_default = value.replace(',"body_id":"event"', "")  # a delivery that was read from Postgres has it
        assert holds(json.loads(encode(record)), json.loads(without_default)), value


def test_a_commit_s_metadata_is_read():
    assert list(Checkpoint.read(40, "1:40:c%0*60RR9R01p").marked()) == [41, 43, 50]


async def test_the_database_is_migrated_and_gives_the_same_answers(sample, new_stack):
    stack = await new_stack(migrate=False, **SETTINGS)
    connection = await asyncpg.connect(stack.database_url)
    await connection.execute((sample / "postgres.sql").read_text(encoding="utf-8"))
    await connection.close()
    await stack.cli("migrate")
    await load(stack, sample, "directory", "directory-snapshots", "spent-tokens", *FOLLOWED)
    await stack.serve("api")
    await assert_same_answers(stack, sample)


async def test_the_topics_give_the_same_answers_and_what_was_waiting_goes_out(sample, new_stack, receiver):
    stack = await new_stack(**SETTINGS)
    await load(stack, sample, "directory", *FOLLOWED, "audit", "history", "called-off", "delay.1s", "backlog")
    await stack.cli("rebuild")
    await stack.serve("api")
    await assert_same_answers(stack, sample)

    seller = seller_of(stack)
    [endpoint] = await seller.every(ENDPOINTS)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": receiver.url})
    await stack.serve("scheduler", "dispatcher")
    async with Groups(stack) as groups:
        await groups.until_idle("scheduler", "dispatcher")
    [request] = receiver.requests
    assert verify(request.body, request.headers, SECRET)["event_id"] == "evt_waiting"
    assert (request.headers["X-Attempt"], request.headers["X-Token"]) == ("2", "sesame")

    live = seller.in_mode("live")
    for paused in await live.every(ENDPOINTS):
        await live.patch(f"{ENDPOINTS}/{paused['id']}", {"url": receiver.url, "paused": False})
    held = HELD if records_of(sample, "backlog") else []
    assert [each.json["id"] for each in (await receiver.received(1 + len(held)))[1:]] == held

    if any(each["key"] == PARENT for each in records_of(sample, "directory")):
        parent = parent_of(stack).in_mode("live")
        [paused] = await parent.every(ENDPOINTS)
        await parent.patch(f"{ENDPOINTS}/{paused['id']}", {"url": receiver.url, "paused": False})
        copy = (await receiver.received(2 + len(held)))[-1].json
        assert (copy["id"], copy["account"]) == ("evt_held_copy", CHILD)
