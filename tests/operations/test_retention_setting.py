"""REENVIO_RETENTION that is left out, or changed without `reenvio migrate`."""

from datetime import UTC, datetime, timedelta

from tests.support.refusals import one_line


def days_until(moment):
    return round((datetime.fromisoformat(moment) - datetime.now(UTC)) / timedelta(days=1))


async def test_a_command_that_leaves_it_out_shortens_nothing(new_stack):
    stack = await new_stack(retention="90d")
    del stack.settings["retention"]

    assert "Updated" not in (await stack.cli("migrate")).stdout
    await stack.serve("api")
    seller = await stack.seller()

    erasure = await stack.admin.post("/v1/admin/erasures", {"account": seller.account, "order_codes": ["or_1"]})
    closing = await stack.cli("erase", "--account", seller.account, "--close-account", "--yes", "--no-wait")
    assert days_until(erasure["kafka_clear_at"]) == days_until(closing.stdout.split()[-1].rstrip(".")) == 90 + 7 + 1
    assert "Updated" in (await stack.cli("migrate", retention="30d")).stdout


async def test_one_that_the_topics_do_not_have_stops_the_start(new_stack):
    stack = await new_stack(retention="90d")

    for command, retention in [("serve dispatcher --port 0", "365d"), ("serve api --port 0", "30d"), ("rebuild", "1d")]:
        refusal = one_line(await stack.cli(*command.split(), retention=retention, check=False, timeout=20))
        assert f"REENVIO_RETENTION is {retention}, but the topics are set for 90d: run `reenvio migrate`" in refusal
