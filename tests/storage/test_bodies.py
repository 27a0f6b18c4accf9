"""Bodies are stored compressed and come back whole, and no dictionary holds anything that a buyer could have given."""

import json
import random

from msgspec import Raw
from msgspec.structs import replace

from reenvio.history.rows import EventKey
from reenvio.history.sql import bodies
from reenvio.history.sql.dictionary import SAMPLE, make_dictionary
from reenvio.model.encoding import encode
from reenvio.model.times import DAY
from tests.support.facts import SCOPE, accepted, store
from tests.support.load import charge


def with_charge(chance, number, at):
    return replace(accepted(f"evt_{number}", at), body=Raw(encode({"id": "evt", "data": {"object": charge(chance)}})))


async def test_bodies_come_back_whole_in_another_process_whichever_dictionary_they_have(database, monkeypatch):
    chance = random.Random(1)
    facts = [with_charge(chance, number, number * DAY // 100) for number in range(4 * SAMPLE)]
    facts.append(replace(facts[-1], id="evt_large", body=Raw(encode({"noise": chance.randbytes(120_000).hex()}))))
    for start in range(0, len(facts), 50):
        await store(database, facts[start : start + 50])
    monkeypatch.setattr(bodies, "_dictionaries", {})

    keys = [EventKey(SCOPE, fact.id, fact.digest) for fact in facts[::-30]]
    async with database.session() as session:
        found = await session.events.with_bodies(keys)
    assert [found[key].body for key in keys] == [bytes(fact.body) for fact in facts[::-30]]
    assert len(await database.fetch("table dictionaries")) == 2
    sizes = dict(await database.fetch("select id, length(body) from event_rows"))
    assert sizes[keys[1].id] < 0.4 * len(facts[0].body) < sizes[keys[-1].id]


def test_a_dictionary_has_no_value_however_common_and_no_name_that_is_rare_or_may_be_data():
    data = {
        "full_name": "Beatriz",
        "document": 39053344705,
        "tags": ["Carla", {"quoted": '","Diana":"', "escaped": "\\"}, "Elisa"],
        "by_mail": {"flavia@example.com": True, "11987654321": None},
    }
    for indent in (None, 2):
        sample = [json.dumps(data | {"Gabriela": 1} if n < 20 else data, indent=indent).encode() for n in range(SAMPLE)]
        content = make_dictionary(sample).dict_content.decode("latin-1")
        assert all(f'"{name}":' in content for name in data)
        private = "Beatriz", "390533", "Carla", "Diana", "Elisa", "flavia", "119876", "Gabriela"
        assert [each for each in private if each in content] == []
