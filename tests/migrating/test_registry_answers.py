"""Looking up schemas, with the answers that Confluent documents and those of what may stand in a registry's place."""

import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from structlog.testing import capture_logs

from reenvio.fanout.schema_registry import SchemaRegistry
from reenvio.model.errors import Invalid
from tests.support.waiting import eventually


def entry(schema, *subjects):
    references = [{"name": each, "subject": each, "version": 1} for each in subjects]
    return {"schema": json.dumps(schema), "references": references}


def record(name, kind, **more):
    return {"type": "record", "name": name, "fields": [{"name": name.lower(), "type": kind, **more}]}


class Registry:
    def __init__(self):
        self.by_id = {"1": entry(["Paid", "Refunded"], "paid", "shop/refunded")}
        self.by_subject = {
            "paid": entry(record("Paid", "Money"), "money"),
            "shop/refunded": entry(record("Refunded", "Money"), "money"),
            "money": entry(record("Money", "long", default=None)),
        }
        self.soft_deleted, self.in_its_place, self.asked = set(), None, []

    async def answer(self, request):
        self.asked.append(name := request.match_info["name"])
        if self.in_its_place is not None:
            return web.Response(status=404, text=self.in_its_place)
        is_hidden = name in self.soft_deleted and request.query.get("deleted") != "true"
        entries, code = (self.by_id, 40403) if request.path.startswith("/schemas") else (self.by_subject, 40401)
        if is_hidden or name not in entries:
            return web.json_response({"error_code": code, "message": "Not found"}, status=404)
        return web.json_response(entries[name], content_type="application/vnd.schemaregistry.v1+json")


@pytest.fixture
def registry():
    return Registry()


@pytest.fixture
async def schemas(registry, enter):
    app = web.Application()
    app.add_routes(web.get(path, registry.answer) for path in ("/schemas/ids/{name}", "/subjects/{name}/versions/1"))
    server = await enter(TestServer(app))
    return SchemaRegistry(f"http://ana:hunter2@{server.host}:{server.port}")


async def test_shared_and_soft_deleted_references_are_read_once(registry, schemas):
    registry.soft_deleted = {"money", "paid"}
    await schemas.lookup(1)
    assert schemas.schema(1).to_json(b"\2\x0e") == b'{"refunded":{"money":7}}'
    assert registry.asked == ["1", "paid", "money", "shop/refunded"]


async def test_a_union_may_have_hundreds_of_types(registry, schemas):
    names = [f"T{number}" for number in range(200)]
    registry.by_subject = {name: entry(record(name, "long")) for name in names}
    registry.by_id["1"] = entry(names, *names)
    await schemas.lookup(1)
    assert schemas.schema(1).to_json(b"\x8e\x03\x0e") == b'{"t199":7}'


@pytest.mark.parametrize(("schema_id", "lacking"), [(2, "it$"), (1, "subjects/money/versions/1, which it refers to")])
async def test_what_the_registry_says_that_it_lacks_is_refused_by_name(registry, schemas, schema_id, lacking):
    del registry.by_subject["money"]
    await schemas.lookup(schema_id)
    with pytest.raises(Invalid, match=f"the registry does not have {lacking}"):
        schemas.schema(schema_id)


@pytest.mark.parametrize(
    "body",
    [
        '{"error_code":404,"message":"HTTP 404 Not Found"}',  # Confluent's, for a wrong path
        '{"message":"Not found","code":404}',
        "<html><h1>404 Not Found</h1></html>",
        "",
    ],
)
async def test_any_other_404_is_named_and_waited_for(registry, schemas, body):
    registry.in_its_place = body
    with capture_logs() as lines:
        lookup = schemas.lookup(1)
        await eventually(lambda: len(lines) > 1)
    assert lines[0]["cause"].startswith("REENVIO_SCHEMA_REGISTRY_URL answered 404 for /schemas/ids/1")
    assert "hunter2" not in str(lines)
    registry.in_its_place = None
    await lookup
    assert schemas.schema(1).to_json(b"\0\x0e") == b'{"paid":{"money":7}}'
