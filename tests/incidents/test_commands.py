"""The operator's commands, as they are typed."""

import json

import pytest

from tests.support.events import in_the_feed
from tests.support.paths import ENDPOINTS, PAUSES
from tests.support.waiting import this_moment

pytestmark = pytest.mark.slow  # each command is a process


async def test_pause_shows_in_status_until_resume(stack, seller):
    await stack.cli("pause", "--account", seller.account, "--reason", "[red]moving", secret_key=None)
    [pause] = await stack.admin.every(PAUSES)
    assert json.loads((await stack.cli("status", "--json", check=False)).stdout)["pauses"] == [pause]
    line = (await stack.cli("status", check=False)).stdout.partition("REASON")[2].split()
    assert (line[:2], line[3]) == ([pause["id"], seller.account], "[red]moving")

    assert "no pause of every seller" in (await stack.cli("resume", "--all", check=False)).stderr
    await stack.cli("resume", "--account", seller.account)
    assert await stack.admin.every(PAUSES) == []


async def test_cancel_shows_its_count_asks_first_and_needs_no_database(stack, seller):
    since = await this_moment()
    await in_the_feed(seller, event := await seller.publish())
    command = "cancel", "--account", seller.account, "--from", since, "--reason", "why"

    unanswered = await stack.cli(*command, check=False)
    assert (unanswered.returncode, "1 event(s) match" in unanswered.stdout) == (1, True)
    assert not (await in_the_feed(seller, event))["cancelled"]
    uncounted = await stack.cli(*command, stdin=b"y\n", database_url=f"{stack.database_url}_gone")
    assert "cannot be counted" in uncounted.stdout
    assert (await in_the_feed(seller, event))["cancelled"]


async def test_replay_erase_and_closing_wait_until_they_are_done(stack, seller, new_receiver):
    receiver, whose = await new_receiver(500, 200), ("--account", seller.account, "--yes")
    await seller.publish(postback_url=receiver.url, order_code="or_1")
    await seller.attempts()

    replayed = await stack.cli("replay", *whose, "--mode", "test", "--from", "2020-01-01")
    assert replayed.stdout.endswith("The replay is done: 1 delivered, 0 failed.\n")
    erased = await stack.cli("erase", *whose, "--mode", "test", "--order", "or_1")
    assert erased.stdout.endswith("1 event(s) were erased.\n")
    await stack.cli("erase", *whose, "--close-account")
    await seller.get(ENDPOINTS, expect=401)


@pytest.mark.parametrize(
    "command",
    [
        ["pause", "--reason", "why"],
        ["cancel", "--reason", "why", "--account", "", "--from", "2020-01-01", "--yes"],
        ["replay", "--from", "2020-01-01", "--all", "--account", "loja"],
        ["erase", "--account", "loja", "--yes"],
    ],
)
async def test_a_missing_selection_never_means_everything(stack, command):
    refused = await stack.cli(*command, check=False)
    assert (refused.returncode, "give" in refused.stderr) == (2, True)
