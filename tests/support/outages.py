"""A server that goes down and comes back, and what automatic recovery then does."""

from aiohttp import web

from tests.support.events import publish_many
from tests.support.stack import query
from tests.support.waiting import eventually

_AT_REST = """
select not exists (select from destinations where scope = $1 and check_at is not null)
   and not exists (select from replays where scope = $1 and status = 'running')
"""


class Shop:
    """An answer for a Receiver. It takes `capacity` events, other than the `refused` ones, and is then down."""

    def __init__(self, capacity=0, *, refusal=500):
        self.capacity = capacity
        self.refused = set()
        self.taken = []
        self._refusal = refusal

    def come_back(self, capacity=10**6):
        self.capacity = capacity

    async def __call__(self, request):
        if self.capacity <= 0:
            return web.Response(status=503)
        if (event_id := request.headers["X-Event-Id"]) in self.refused:
            return web.Response(status=self._refusal)
        self.capacity -= 1
        self.taken.append(event_id)
        return web.Response()

    async def has(self, ids):
        await eventually(lambda: set(ids) - set(self.taken), lambda missing: not missing, timeout=90)


async def let_die(seller, count, **fields):
    """Publish events that the seller's one target fails, and return their ids, the oldest first."""
    before = len(await seller.every("/v1/webhook-deliveries", status="dead", event_type="charge.*"))
    ids = await publish_many(seller, count, **fields)
    await seller.attempts(before + count, status="dead", event_type="charge.*", timeout=90)
    return ids


async def probes(seller, count=1):
    """Wait for that many probes, and return them all, the oldest first."""

    async def made():
        return [each for each in await seller.every("/v1/webhook-deliveries") if each["trigger"] == "probe"][::-1]

    return await eventually(made, lambda found: len(found) >= count, timeout=90, what=f"{count} probe(s)")


async def at_rest(seller):
    """Wait until automatic recovery has nothing to do for the seller. Return her replays, the oldest first."""
    scope = f"{seller.mode}:{seller.account}"
    await eventually(lambda: query(seller.stack.database_url, _AT_REST, scope), lambda rows: rows[0][0], timeout=90)
    return (await seller.every("/v1/replays"))[::-1]


async def looked_at(seller, times=2):
    """Wait until automatic recovery has put off the seller's one destination that many times."""
    sql, seen = "select check_at from destinations where scope = $1 and check_at > 0", set()

    async def checks():
        seen.update(await query(seller.stack.database_url, sql, f"{seller.mode}:{seller.account}"))
        return len(seen)

    await eventually(checks, lambda count: count > times, timeout=90)
