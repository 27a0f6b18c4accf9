"""Finds the erasures that operators made. Processes keep only their effect, so they are read from `controls`."""

from collections.abc import Callable
from contextlib import aclosing

from reenvio.controls.follower import read_control
from reenvio.controls.records import Erasure
from reenvio.history.rows import Listed
from reenvio.kafka.connection import Kafka
from reenvio.model.errors import NotFound
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.paging import Page, PageQuery, page_of

_FIRST_READ = 1000  # offsets; each further read is four times as long


async def list_erasures(kafka: Kafka, accounts: AccountStore, term: str, query: PageQuery) -> Page[Erasure]:
    """List erasures, newest first: all, or those with `term` as a code, or as a seller's id or a part of her name."""
    named = set(accounts.directory.accounts.names.matching(term)) if term else set()

    def is_wanted(erasure: Erasure) -> bool:
        if not (erasure.input_ends or erasure.whole_account):  # Reenvio added it, to complete another
            return False
        return term in ("", erasure.id, erasure.account, *erasure.codes) or erasure.account in named

    found = await _latest(kafka, is_wanted, query.after[0] if query.after else None, query.size + 1)
    return page_of(Listed.first(found, query.size, lambda each: (each[0], each[1].id)), lambda each: each[1])


async def find_erasure(kafka: Kafka, erasure_id: str) -> Erasure:
    for _, erasure in await _latest(kafka, lambda each: each.id == erasure_id, None, 1):
        return erasure
    raise NotFound("Unknown erasure")


async def _latest(
    kafka: Kafka, is_wanted: Callable[[Erasure], bool], before: int | None, limit: int
) -> list[tuple[int, Erasure]]:
    """Return the last wanted erasures before an offset, each with its own, newest first."""
    [partition] = kafka.partitions(kafka.topics.controls)
    end, length = (await kafka.ends([partition]))[partition], _FIRST_READ
    end = end if before is None else min(before, end)
    found: list[tuple[int, Erasure]] = []
    while end > 0 and len(found) < limit:
        async with aclosing(kafka.read({partition: max(end - length, 0)}, {partition: end})) as batches:
            async for batch in batches:
                controls = ((record.offset, read_control(record)) for record in batch)
                found += ((at, each) for at, each in controls if isinstance(each, Erasure) and is_wanted(each))
                by_id = {each.id: (at, each) for at, each in found}  # any record may be written twice
                found = sorted(by_id.values(), reverse=True)[:limit]
        end, length = end - length, length * 4
    return found
