"""Backing up the old charges, and restoring them to a database that was lost, with the runbook's own commands."""

import re
import sys
from pathlib import Path

import pytest

from reenvio.history.sql.dictionary import SAMPLE
from reenvio.model.encoding import encode
from reenvio.model.times import DAY
from reenvio.model.urls import Url
from reenvio.runtime.clock import now
from tests.support.facts import accepted, store
from tests.support.format_samples import SAMPLES
from tests.support.histories import opened_database
from tests.support.paths import ERASURES
from tests.support.refusals import one_line
from tests.support.stack import Stack, environment, run
from tests.support.tables import connected, contents
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

_RUNBOOK = (Path(__file__).parents[2] / "docs" / "runbook.md").read_text(encoding="utf-8")
_SECTION = _RUNBOOK.partition("### Backing up the old charges")[2].partition("\n## ")[0]
BACK_UP, RESTORE = re.findall(r"```sh\n(.*?)```", _SECTION, re.DOTALL)
PLAIN_RESTORE = 'psql --quiet --file charges.sql "$REENVIO_DATABASE_URL"\n'
STRICT_RESTORE = PLAIN_RESTORE.replace("--quiet", "--quiet --set ON_ERROR_STOP=1")
MIGRATE, REBUILD = "reenvio migrate\n", "reenvio rebuild\n"


async def shell(stack, commands):
    [(programs,)] = await stack.sql("select setting from pg_config where name = 'BINDIR'")
    env = environment(**stack.settings)
    env["PATH"] = f"{Path(sys.executable).parent}:{programs}:{env['PATH']}"
    await run("sh", "-ec", f"cd '{stack.folder}'\n{commands}", env=env)


async def lose_database(stack):
    async with connected(stack.database_url) as connection:
        await connection.execute("drop schema public cascade; create schema public")


@pytest.fixture(scope="module")
async def backed_up(brokers, postgres_url, tmp_path_factory):
    """An installation whose API is running, its seller, and each charge's status, which is None if it is erased."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("charges")) as stack:
        _, projector = await stack.serve("api"), await stack.serve("projector")
        seller = await stack.seller("live")

        def event(name, days_ago, charge, **more):
            return accepted(
                f"evt_{name}", now() - days_ago * DAY, account=seller.account, charge=f"ch_{charge}", **more
            )

        async def publish(*facts):
            await stack.produce(*map(encode, facts), topic="history", key=b"one")

        # Kafka has forgotten these. Their dictionary is not the one that a rebuild learns.
        buyer = {"status": "Beatriz", "postback": Url("https://example.com/Beatriz")}
        forgotten = [event(n, 100, n) for n in range(SAMPLE)]
        forgotten += [event(name, 100, name, order=f"or_{name}", **buyer) for name in ("erased", "erased_later")]
        forgotten.append(event("pending", 100, "refunded", status="pending", order="or_5"))
        async with opened_database(stack.parsed_settings, size=1, timeout=30) as database:
            await store(database, forgotten, horizon=now() - 30 * DAY)
        await publish(*(event(f"recent_{n}", 1, f"recent_{n}") for n in range(SAMPLE)))
        await eventually(lambda: stack.sql("table dictionaries"), lambda rows: len(rows) == 2)
        await shell(stack, BACK_UP)

        await publish(
            event("refund", 33, "refunded", status="refunded"),
            event("later", 33, "erased_later", status="Beatriz", order="or_erased_later"),
        )
        body = {"account": seller.account, "order_codes": ["or_erased", "or_erased_later"]}
        erasure = await stack.admin.post(ERASURES, body)
        await eventually(lambda: stack.admin.get(f"{ERASURES}/{erasure['id']}"), lambda it: it["status"] == "done")
        await projector.stop()
        paid = {f"ch_{kind}{n}": "paid" for kind in ("", "recent_") for n in range(SAMPLE)}
        yield stack, seller, paid | {"ch_refunded": "refunded", "ch_erased": None, "ch_erased_later": None}


@pytest.mark.parametrize(
    "commands",
    [
        pytest.param(RESTORE, id="before migrate"),
        pytest.param(MIGRATE + RESTORE, id="after migrate"),
        pytest.param(REBUILD + RESTORE + RESTORE, id="twice after a rebuild"),
        pytest.param(STRICT_RESTORE + MIGRATE + REBUILD, id="by psql before migrate"),
        pytest.param(MIGRATE + PLAIN_RESTORE + REBUILD, id="by psql after migrate"),
    ],
)
async def test_every_charge_comes_back_in_its_latest_state_and_no_erased_buyer_does(backed_up, commands):
    stack, seller, statuses = backed_up
    await lose_database(stack)

    await shell(stack, commands)

    await eventually(lambda: seller.get("/v1/charges/ch_0"))  # the API's connections were to the old tables
    answers = {code: await seller.request("GET", f"/v1/charges/{code}") for code in statuses}
    assert {code: None if it.status == 404 else it.json["status"] for code, it in answers.items()} == statuses
    assert await stack.sql("select order_code from old_charges where code = 'ch_refunded'") == [("or_5",)]
    async with connected(stack.database_url) as connection:
        assert "Beatriz" not in str(await contents(connection))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda dump: dump[: dump.index("ch_7\t")], "ends in the middle of old_charges"),
        (lambda dump: dump.replace("COPY public.dictionaries", "--"), "lacks the table dictionaries"),
        (lambda dump: dump.replace("\tch_7\t", "\t"), "old_charges cannot be read"),
        (lambda _: "PGDMP", "plain format"),
    ],
)
async def test_a_backup_that_is_not_whole_is_refused_and_changes_nothing(backed_up, tmp_path, damage, cause):
    stack, *_ = backed_up
    await lose_database(stack)
    (backup := tmp_path / "charges.sql").write_text(damage((stack.folder / "charges.sql").read_text()))
    assert cause in one_line(await stack.cli("rebuild", "--charges", str(backup), check=False))
    assert await stack.sql("table old_charges") == []


async def test_the_first_release_s_backup_is_restored_either_way(new_stack):
    stack = await new_stack()
    await lose_database(stack)
    async with connected(stack.database_url) as connection:
        await connection.execute((SAMPLES / "0.1.0" / "postgres.sql").read_text(encoding="utf-8"))
    await stack.sql(
        """insert into old_charges values (1, 1, $1, 'live:loja', 'ch_1', 'or_1', null, '{"id":"evt_1"}')""", now()
    )
    await shell(stack, BACK_UP)
    for commands in (RESTORE, STRICT_RESTORE + MIGRATE):
        await lose_database(stack)
        await shell(stack, commands)
        assert await stack.sql("select order_code from old_charges where code = 'ch_1'") == [("or_1",)]
