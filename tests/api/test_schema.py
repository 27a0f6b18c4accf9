"""Schemathesis, seeded, on every route of /openapi.json."""

import re
import sys
from pathlib import Path

import pytest

from reenvio.query.web.api.openapi import document
from reenvio.query.web.api.routes import ROUTES
from tests.support.attempts import failed_once
from tests.support.stack import run

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.slow
async def test_no_input_gives_a_500_or_an_answer_outside_the_schema(new_stack, receiver, tmp_path, monkeypatch):
    stack = await new_stack()
    _, dispatcher = await stack.serve("api", "fanout", "projector"), await stack.serve("dispatcher")
    seller = await stack.seller()
    endpoint, attempt = await failed_once(seller, receiver)
    event = await seller.get(f"/v1/events/{attempt['event_id']}")
    # The URLs that it makes up must never be dialled.
    await dispatcher.stop()
    replay = await seller.post("/v1/replays", {"from": "2020-01-01"})
    ids = {
        "account_id": seller.account,
        "endpoint_id": endpoint["id"],
        "attempt_id": attempt["id"],
        "event_id": event["id"],
        "charge_id": event["charge_code"],
        "replay_id": replay["id"],
    }
    monkeypatch.chdir(tmp_path)

    async def fuzz(account, *options, known_ids=None):
        lines = (f'"path.{name}" = "{value}"\n' for name, value in (known_ids or {}).items())
        Path("schemathesis.toml").write_text("[parameters]\n" + "".join(lines))
        headers = (f"Authorization: Bearer {stack.admin.token}", f"account: {account}", "mode: test")
        done = await run(
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{stack.url}/openapi.json", "--seed=1", f"--checks={CHECKS}", "--no-color", *options),
            *(f"--header={header}" for header in headers),
            check=False,
            timeout=1500,  # it takes up to 500 s beside the other slow tests
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    report = await fuzz((await stack.seller()).account, "--phases=examples,coverage,fuzzing", "--max-examples=10")
    assert re.search(rf"Tested: {len(ROUTES)}\b", report), report
    for pause in await stack.admin.every("/v1/admin/pauses"):
        await stack.admin.delete(f"/v1/admin/pauses/{pause['id']}")
    # Again with ids that exist, to get past the 404s. A resend would wait for the dispatcher.
    with_an_id = "--include-path-regex=_id}", "--exclude-method=DELETE"
    await fuzz(seller.account, "--phases=fuzzing", "--max-examples=10", *with_an_id, known_ids=ids)
    assert '"level":"error"' not in stack.processes[0].output()


def test_no_field_has_a_default_which_generators_would_make_mandatory():
    schemas = document()["components"]["schemas"]
    assert [name for name, each in schemas.items() for field in each["properties"].values() if "default" in field] == []
    assert schemas["NewReplay"]["required"] == ["from"]
    assert schemas["Rotation"]["properties"]["grace_seconds"]["description"].endswith("By default `86400`.")
