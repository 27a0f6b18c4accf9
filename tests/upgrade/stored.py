"""What a release stores before an upgrade: settled history, and deliveries that are still owed.

No scheduler runs meanwhile, so all retries and held work are still waiting when the upgrade begins.
"""

import json
from collections import Counter
from dataclasses import dataclass

from reenvio.client import verify
from reenvio.history.migrations import old_tables
from reenvio.model.times import HOUR
from reenvio.runtime.clock import now
from tests.support.api import Seller
from tests.support.attempts import finished
from tests.support.endpoints import change, held
from tests.support.events import in_the_feed, produce_in_order, publish_many
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.receiver import Receiver, event_ids, reply, signed_by
from tests.support.replays import done, reaches, recover, start
from tests.support.stack import run
from tests.support.waiting import eventually

RETRIES, HELD, REPLAYED = 20, 30, 200
MANY = old_tables.BATCH + 200
OWN_TOPIC, BUYER = "payments", "Beatriz"
_CODES_MODULE = {"0.1.0": "reenvio.rules.words", "0.2.0": "reenvio.model.types"}
_PRINT_CODES = """
import sys
from {} import delivery_code
_, account, endpoint, *ids = sys.argv
print(*(delivery_code(account, "test", each, endpoint) for each in ids))
"""


@dataclass
class History:
    """A seller with one of everything, none of which will change again."""

    seller: Seller
    receiver: Receiver
    secrets: tuple[str, str]  # the endpoint's present one, and the one in its grace
    postback_secret: str

    @classmethod
    async def store(cls, stack, receiver):
        seller = await stack.seller()
        await seller.delete(f"{ENDPOINTS}/{(await seller.add_endpoint(receiver.url))['id']}")
        endpoint = await seller.add_endpoint(
            receiver.url.replace("//", "//ana:senha@"), max_attempts=1, headers={"X-Token": "sesame"}
        )
        rotated = await seller.post(f"{ENDPOINTS}/{endpoint['id']}/rotate-secret")
        postback_secret = (await seller.post("/v1/me/postback-secret/rotate"))["secret"]

        receiver.answer(reply(500, text="não deu"))
        for event_type in ("charge.pending", "charge.paid", "charge.refunded"):
            await seller.publish(type=event_type, order_code="or_5")
        resent = next(each for each in await seller.attempts(3) if each["event_type"] == "charge.paid")
        receiver.answer(200)
        await seller.post(f"{DELIVERIES}/{resent['code']}/resend")
        assert await recover(seller, event_type="charge.refunded") == (1, 1, 0)
        await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping"))
        await in_the_feed(seller, await seller.publish(deliver=False, data={"object": {"id": "ch_9", "amount": 10.1}}))
        await seller.attempts(2, event_id=(await seller.publish(postback_url=f"{receiver.url}/pix"))["id"])
        return cls(seller, receiver, (rotated["secret"], endpoint["secret"]), postback_secret)

    async def answers(self):
        """What the API says of the seller, by path."""
        seller, account = self.seller, f"/v1/admin/accounts/{self.seller.account}"
        paths = [ENDPOINTS, ATTEMPTS, DELIVERIES, EVENTS, "/v1/replays", "/v1/me/postback-secret", "/v1/charges/ch_9"]
        paths += [f"{path}/{each['id']}" for path in (ATTEMPTS, EVENTS) for each in await seller.every(path)]
        operator_s = {path: await seller.stack.admin.get(path) for path in (account, f"{account}/keys")}
        return operator_s | {path: await seller.get(path) for path in paths}

    async def assert_secrets_still_work(self):
        self.receiver.requests.clear()
        await self.seller.publish(postback_url=f"{self.receiver.url}/pix")
        to_endpoint, to_postback = sorted(await self.receiver.received(2), key=lambda request: request.path)
        assert signed_by(to_endpoint, *self.secrets)
        assert (to_endpoint.headers["Authorization"], to_endpoint.headers["X-Token"]) == (
            "Basic YW5hOnNlbmhh",
            "sesame",
        )
        assert verify(to_postback.body, to_postback.headers, self.postback_secret)["type"] == "charge.paid"


@dataclass
class Owed:
    """One endpoint's events that the release has accepted, and has not all delivered."""

    seller: Seller
    receiver: Receiver
    endpoint: dict
    event_ids: list[str]
    replay: dict | None = None

    @classmethod
    async def waiting_retries(cls, stack, receiver):
        seller = await stack.seller()
        receiver.answer(500)
        # 12 s is no tier's own wait, so each retry also has to move from one tier to the next.
        endpoint = await seller.add_endpoint(receiver.url, retry_schedule=["12s"])
        ids = await publish_many(seller, RETRIES)
        assert all(attempt["next_attempt_at"] for attempt in await seller.attempts(RETRIES))
        receiver.requests.clear()
        receiver.answer(200)
        return cls(seller, receiver, endpoint, ids)

    @classmethod
    async def held_work(cls, stack, receiver):
        seller = await stack.seller()
        endpoint = await seller.add_endpoint(receiver.url, paused=True, ordered=True)
        ids = await publish_many(seller, HELD, charge_code="ch_1")
        await held(seller, endpoint, HELD)
        return cls(seller, receiver, endpoint, ids)

    @classmethod
    async def parked_work(cls, stack, receiver):
        """Release 0.1.0 had no backlog, and kept what a rate limit held in the delay tiers."""
        seller = await stack.seller()
        endpoint = await seller.add_endpoint(receiver.url, rate_limit=2)
        ids = await publish_many(seller, HELD)

        async def parked():
            waiting = [json.loads(each.value) for tier in ("1s", "10s") for each in await stack.read(f"delay.{tier}")]
            return sum(each["delivery"]["endpoint_id"] == endpoint["id"] for each in waiting)

        await eventually(parked, lambda count: count >= HELD / 2)
        return cls(seller, receiver, endpoint, ids)

    @classmethod
    async def running_replay(cls, stack, receiver):
        seller = await stack.seller()
        endpoint = await seller.add_endpoint(receiver.url, enabled=False, rate_limit=2)
        ids = await publish_many(seller, REPLAYED)
        await seller.attempts(REPLAYED)
        await change(seller, endpoint, enabled=True)
        replay = await start(seller)
        await receiver.received(3)
        await reaches(seller, replay, status="running")
        return cls(seller, receiver, endpoint, ids, replay)

    @property
    def unsent(self):
        return set(self.event_ids) - set(event_ids(self.receiver))

    async def assert_all_arrives(self, release, *, attempt):
        await change(self.seller, self.endpoint, rate_limit=None, paused=False)
        await eventually(lambda: self.unsent, lambda left: not left, timeout=60, what="every waiting delivery")
        if self.replay:
            assert await done(self.seller, self.replay) == (REPLAYED, REPLAYED, 0)
        rows = await self.seller.attempts(len(self.event_ids), status="success")
        assert Counter(row["event_id"] for row in rows) == Counter(event_ids(self.receiver)) == Counter(self.event_ids)
        for request in self.receiver.requests:
            assert signed_by(request, self.endpoint["secret"])
            assert request.headers["X-Attempt"] == str(attempt)
        await assert_has_its_codes(release, self.seller, self.endpoint, self.receiver.requests)


@dataclass
class Undelivered:
    """A seller with two dead deliveries, an event that was too old, and one that was dropped for its id."""

    seller: Seller
    receiver: Receiver
    endpoint: dict
    dead: list[dict]
    too_old: dict
    dropped: dict

    @classmethod
    async def store(cls, stack, receiver):
        seller = await stack.seller()
        receiver.answer(500)
        endpoint = await seller.add_endpoint(receiver.url, max_attempts=1, events=["charge.*"])
        first, second, too_old = (seller.event() for _ in range(3))
        dropped = first | {"type": "charge.refunded"}
        await produce_in_order(seller, first, dropped, second)
        await stack.produce(json.dumps(too_old).encode(), topic=OWN_TOPIC, timestamp_ms=now() - 2 * HOUR)
        assert (await in_the_feed(seller, too_old))["not_sent_reason"] == "too_old"
        assert [each["status"] for each in await seller.attempts(2)] == ["dead", "dead"]
        receiver.requests.clear()
        receiver.answer(200)
        return cls(seller, receiver, endpoint, [first, second], too_old, dropped)


async def store_many(stack):
    """Store more events than one step of the copy takes, which is also enough to learn a dictionary."""
    seller = await stack.seller()
    ids = await publish_many(seller, MANY)
    await eventually(lambda: seller.every(EVENTS), lambda feed: len(feed) == len(ids), timeout=60)
    return seller


async def erase_one(stack, receiver):
    """Return a seller whose only event has been erased."""
    seller = await stack.seller()
    buyer = {"object": {"id": "ch_1", "name": BUYER}}
    event = await seller.publish(order_code="or_1", data=buyer, postback_url=f"{receiver.url}/{BUYER}")
    await seller.attempts()
    await stack.cli("erase", "--account", seller.account, "--mode", "test", "--order", "or_1", "--yes")
    assert await stack.sql("select id from event_rows where erased") == [(event["id"],)]
    return seller


async def assert_has_its_codes(release, seller, endpoint, requests):
    """Assert that each request has the code that the release's own function gives it."""
    ids = [request.headers["X-Event-Id"] for request in requests]
    program = _PRINT_CODES.format(_CODES_MODULE[release.version])
    codes = await run(release.python, "-I", "-c", program, seller.account, endpoint["id"], *ids)
    assert [request.headers["X-Hook-Id"] for request in requests] == codes.stdout.split()
