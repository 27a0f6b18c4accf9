"""Two copies of the directory, as in two API processes, writing to one account at once."""

import asyncio

from msgspec.structs import replace

from reenvio.directory.changes import IssueKey, SaveEndpoint
from reenvio.model.accounts import Key
from reenvio.model.audit import COMMAND_LINE
from tests.support.api import unique
from tests.support.directory import copies


def new_key():
    return IssueKey(Key(unique("key"), "test", unique("hash"), "hint", 0))


async def test_no_update_is_lost_when_two_copies_race(stack, seller):
    await seller.add_endpoint("http://loja.test", max_attempts=1)
    decisions = []

    async def add_one(directory):
        def decide():
            [endpoint] = directory.accounts.by_id[seller.account].endpoints
            decisions.append(endpoint.max_attempts)
            return [SaveEndpoint(replace(endpoint, max_attempts=endpoint.max_attempts + 1))]

        await directory.change(COMMAND_LINE, seller.account, decide)

    async with copies(stack, 2) as both:
        await asyncio.gather(*(add_one(directory) for directory in both * 8))
        async with copies(stack, 1) as [newcomer]:
            await asyncio.gather(*(directory.catch_up() for directory in both))
            [account] = {directory.accounts.by_id[seller.account] for directory in (*both, newcomer)}
    assert account.endpoints[0].max_attempts == 17
    assert len(decisions) > 16, "the copies never collided"


async def test_of_two_changes_to_one_version_exactly_one_holds_and_both_writers_know_which(stack, seller):
    edits = [new_key(), new_key()]
    async with copies(stack, 2) as both:
        proposals = (
            each.propose(COMMAND_LINE, [(seller.account, [edit])]) for each, edit in zip(both, edits, strict=True)
        )
        verdicts = await asyncio.gather(*proposals)
        assert sorted(verdicts) == [[False], [True]]
        for directory in both:
            assert [[directory.accounts.by_key(edit.key.hash) is not None] for edit in edits] == verdicts


async def test_a_record_that_is_no_change_is_passed_over(new_stack):
    stack = await new_stack()  # on the shared one, every later command would warn of the stray records
    await stack.serve("api")
    seller = await stack.seller()
    await stack.produce(b"not a change", None, key=b"stray", topic="directory")
    edit = new_key()
    async with copies(stack, 1) as [directory]:
        await directory.change(COMMAND_LINE, seller.account, lambda: [edit])
        assert directory.accounts.by_key(edit.key.hash)[0].id == seller.account
