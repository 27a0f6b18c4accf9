"""`python -m tests.formats.capture NAME`: store one of everything, and keep it as a new sample."""

import asyncio
import json
import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import trustme

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.model.times import format_time
from reenvio.model.topics import Topics
from reenvio.runtime.clock import now
from tests.formats.sample import (
    ACCOUNT,
    AS_PARENT,
    CHILD,
    HELD,
    KEYS,
    PARENT,
    PARENT_KEYS,
    SECRET,
    SETTINGS,
    answer_to,
    parent_of,
    seller_of,
)
from tests.support.api import Caller
from tests.support.attempts import finished
from tests.support.certificates import fields_of, pem_of
from tests.support.endpoints import change, held
from tests.support.events import in_the_feed
from tests.support.format_samples import SAMPLES
from tests.support.groups import Groups
from tests.support.inbox import Inbox
from tests.support.outages import Shop, at_rest, let_die
from tests.support.paths import (
    ACCOUNTS,
    ATTEMPTS,
    CANCELLATIONS,
    DELIVERIES,
    ENDPOINTS,
    ERASURES,
    EVENTS,
    PAUSES,
    REPLAYS,
)
from tests.support.receiver import Receiver, reply
from tests.support.replays import recover, start
from tests.support.stack import Stack, run
from tests.support.waiting import eventually

FORMATS, TOKENS, AUDIT = (f"/v1/admin/{name}" for name in ("formats", "tokens", "audit"))
STOPPED = "evt_cancelled", "evt_erased"
TRACEPARENT = f"00-{'4b' * 16}-{'0f' * 8}-01"


async def change_the_directory(stack, url):
    """Every kind of edit. Returns the endpoint that is left."""
    seller = await stack.seller(id=ACCOUNT, api_keys=KEYS)
    key = await stack.admin.post(f"{ACCOUNTS}/{ACCOUNT}/keys", {"mode": "live"})
    await stack.admin.delete(f"{ACCOUNTS}/{ACCOUNT}/keys/{key['id']}")
    link = await stack.admin.post(f"{ACCOUNTS}/{ACCOUNT}/portal-links", {})
    await Caller(stack).request("POST", urlsplit(link["url"]).path)
    revoked, _ = [await stack.operator(role, name="Ana") for role in ("admin", "monitor")]
    await stack.admin.delete(f"{TOKENS}/{revoked.id}")
    await seller.post("/v1/me/postback-secret/rotate")
    await seller.delete(f"{ENDPOINTS}/{(await seller.add_endpoint(url))['id']}")
    controls = {"retry_schedule": ["1s"], "rate_limit": 50.5, "max_concurrency": 4, "headers": {"X-Token": "sesame"}}
    endpoint = await seller.add_endpoint(url.replace("//", "//ana:senha@"), body_id="delivery", **controls)
    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/rotate-secret", {"secret": SECRET})
    return endpoint


async def move_a_seller(stack, url):
    """A format, a window, a guarded endpoint, and an event with a trace context."""
    await stack.admin.put(f"{FORMATS}/own", {"body": "data", "encoding": "base64", "headers": {"X-Sum": "{signature}"}})
    window = {"deliver_from": "2020-01-01", "deliver_until": "2100-01-01"}
    seller, authority = await stack.seller(id="loja_moved", format="own", **window), trustme.CA()
    await seller.add_endpoint(
        url,
        events=["none"],
        format="reenvio",
        client_certificate=fields_of(authority.issue_cert("loja.test")),
        ca_certificate=pem_of(authority),
        oauth2={"token_url": url, "client_id": "loja", "client_secret": "sesame", "scope": "hooks"},
    )
    event = seller.event(id="evt_moved", postback_url=url)
    await stack.admin.request("POST", "/v1/admin/events", json=event, headers={"traceparent": TRACEPARENT})
    await seller.attempts()


async def serve_a_developer(stack, url):
    """The catalogue, a filter and an idempotency key."""
    for name in ("charge.paid", "charge.gone"):
        await stack.admin.put(f"/v1/admin/event-types/{name}", {"description": "Não", "example": {"amount": 10.5}})
    await stack.admin.delete("/v1/admin/event-types/charge.gone")
    seller = await stack.seller(id="loja_filtered")
    await seller.request(
        "POST",
        ENDPOINTS,
        json={"url": url, "filter": {"data.amount": {"gte": 10.5}}},
        headers={"Idempotency-Key": "k1"},
    )
    await in_the_feed(seller, await seller.publish(id="evt_filtered"))


async def reuse_an_id_and_move_late(stack, url):
    """Two events with one id, a repeat with other data, and a window that is moved back over them."""
    seller = await stack.seller(id="loja_late", deliver_from="2100-01-01")
    for type, amount in (("charge.created", 1), ("charge.paid", 1), ("charge.paid", 2)):
        await seller.publish(
            id="evt_shared", type=type, data={"object": {"id": "ch_1", "amount": amount}}, postback_url=url
        )
    unnamed = seller.event(id=None, deliver=False)
    published = await stack.admin.request("POST", "/v1/admin/events", json=unnamed, headers={"Idempotency-Key": "k2"})
    await in_the_feed(seller, published.json)
    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"deliver_from": "2020-01-01", "send_missed": True})
    await seller.attempts(2)


async def mail_a_seller(stack, inbox):
    """Addresses, an outage and its end, a test mail, and mails that wait for a refused address."""
    inbox.answers["gone@example.com"] = "550 No such user"
    mailer, addresses = await stack.serve("mailer"), ["ana@example.com", "gone@example.com"]
    seller = await stack.seller("live", id="loja_mailed", notify_emails=addresses, language="pt-BR")
    async with Receiver(500, 200) as receiver:
        await seller.add_endpoint(receiver.url, max_attempts=1)
        for count in (1, 2):
            await seller.publish()
            await inbox.received(addresses[0], count)
    await seller.post("/v1/me/notifications/test")
    await inbox.received(addresses[0], 3)
    await mailer.stop()


async def recover_by_itself(stack):
    """Two deaths, a probe, and an automatic replay."""
    seller, shop = await stack.seller(id="loja_recovered"), Shop()
    async with Receiver(shop) as receiver:
        await seller.add_endpoint(receiver.url, max_attempts=1, auto_recover=True)
        await let_die(seller, 2)
        shop.come_back()
        await eventually(lambda: seller.every("/v1/replays"))
        await at_rest(seller)


async def stop_events(stack, url):
    """Every kind of control, on accounts of their own."""
    seller, closed = await stack.seller(id="loja_stopped"), await stack.seller(id="loja_closed")
    whose = {"account": seller.account}
    for event_id in STOPPED:
        await seller.publish(id=event_id, postback_url=f"{url}/pix", order_code=event_id)
    await seller.attempts(2)
    await stack.admin.post(CANCELLATIONS, whose | {"reason": "by id", "event_ids": ["evt_cancelled"]})
    await stack.admin.post(CANCELLATIONS, whose | {"reason": "a window", "from": "2020-01-01", "event_type": "order."})
    await stack.admin.post(ERASURES, whose | {"mode": "test", "order_codes": ["evt_erased"]})
    replay = await stack.admin.post(REPLAYS, whose | {"from": "2020-01-01", "include_too_old": True})
    await eventually(lambda: stack.admin.get(f"{REPLAYS}/{replay['id']}"), lambda now: now["status"] == "done")
    ended, _ = [await stack.admin.post(PAUSES, whose | {"reason": reason}) for reason in ("ended", "in force")]
    await stack.admin.delete(f"{PAUSES}/{ended['id']}")
    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"name": "Outra", "suspended": True})
    erasure = await stack.admin.delete(f"{ACCOUNTS}/{closed.account}")
    await eventually(lambda: stack.admin.get(f"{ERASURES}/{erasure['id']}"), lambda now: now["status"] == "done")


async def run_a_marketplace(stack, url):
    """Copies that share an id, an erased one, a replayed one, a held one, and a child that has changed its parent."""
    parent, former = await stack.seller(id=PARENT, api_keys=PARENT_KEYS), await stack.seller(id="market_former")
    child, moved = await stack.seller(id=CHILD, parent=PARENT), await stack.seller(id="stall_2", parent=former.account)
    await stack.admin.patch(f"{ACCOUNTS}/{moved.account}", {"parent": PARENT})
    endpoint = await parent.add_endpoint(url, include_children=True, enabled=False)
    for seller in parent, child, moved:
        await seller.publish(id="evt_copied", order_code="or_1", data={"object": {"id": "ch_1"}})
    await parent.attempts(3)
    await change(parent, endpoint, enabled=True)
    await recover(parent, account=moved.account)
    erasure = await stack.admin.post(ERASURES, {"account": moved.account, "mode": "test", "order_codes": ["or_1"]})
    await eventually(lambda: stack.admin.get(f"{ERASURES}/{erasure['id']}"), lambda now: now["status"] == "done")

    live = parent.in_mode("live")
    paused = await live.add_endpoint(url, include_children=True, paused=True, ordered=True)
    await child.in_mode("live").publish(id="evt_held_copy", data={"object": {"id": "ch_held"}})
    await held(live, paused, 1)


async def make_history(stack, receiver, inbox, dispatcher):
    """Every kind of fact. No scheduler runs, so retries stay in their tier.

    Only `evt_waiting`'s retry is still owed, and what is held for paused endpoints: two events of one charge, and
    a parent's copy.
    """
    endpoint, seller = await change_the_directory(stack, receiver.url), seller_of(stack)
    await move_a_seller(stack, receiver.url)
    await serve_a_developer(stack, receiver.url)
    await reuse_an_id_and_move_late(stack, receiver.url)
    await mail_a_seller(stack, inbox)
    await recover_by_itself(stack)
    await run_a_marketplace(stack, receiver.url)
    await stack.cli("reseal")  # for its snapshot
    await stack.produce(b"not JSON", key=b"ch_0")
    receiver.answer(reply(500, text="não deu"))
    await seller.publish(id="evt_resent", order_code="or_5", postback_url="http://a..b/")
    await seller.attempts(2)
    await seller.publish(id="evt_silent", deliver=False)
    await change(seller, endpoint, enabled=False)
    await seller.publish(id="evt_replayed", type="charge.refunded", data={"object": {"id": "ch_9", "amount": 10.10}})
    await seller.attempts(3)
    await change(seller, endpoint, enabled=True)

    await dispatcher.stop()
    cancelled = await start(seller, event_type="charge.refunded")
    await eventually(lambda: stack.sql("select from requests"), len)
    await seller.delete(f"/v1/replays/{cancelled['id']}")
    await stack.serve("dispatcher")

    receiver.answer(200)
    await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping"))
    [failed] = await seller.attempts(event_id="evt_resent", target="endpoint")
    await seller.post(f"{DELIVERIES}/{failed['code']}/resend")
    await recover(seller, event_type="charge.refunded")
    await in_the_feed(seller, await seller.publish(id="evt_postback", postback_url=f"{receiver.url}/pix"))
    await seller.attempts(2, event_id="evt_postback")
    await stop_events(stack, receiver.url)
    receiver.answer(503)
    await seller.publish(id="evt_waiting")
    live = seller.in_mode("live")
    await live.add_endpoint(receiver.url, paused=True, ordered=True)
    for event_id in HELD:
        await live.publish(id=event_id, data={"object": {"id": "ch_held"}})
    await eventually(lambda: live.every(ENDPOINTS), lambda now: now[0]["backlog"]["count"] == len(HELD))
    async with Groups(stack) as groups:
        await groups.until_idle("fanout", "dispatcher", "projector")


async def answers(stack):
    seller = seller_of(stack)
    paths = [ENDPOINTS, ATTEMPTS, DELIVERIES, EVENTS, "/v1/replays", "/v1/me/postback-secret", "/v1/charges/ch_9"]
    paths += [f"{path}/{each['id']}" for path in (ATTEMPTS, EVENTS) for each in await seller.every(path)]
    paths += [
        PAUSES,
        CANCELLATIONS,
        REPLAYS,
        ACCOUNTS,
        FORMATS,
        TOKENS,
        f"{AUDIT}?limit=100&to={format_time(now())}",
    ]  # reading the secret adds to it
    paths += [f"/v1/admin/events?event_id={each}" for each in (*STOPPED, "evt_moved", "evt_filtered", "evt_shared")]
    paths += ["/v1/event-types", "/v1/admin/events?event_id=evt_copied", f"{ACCOUNTS}?parent={PARENT}"]
    of_parent = [ENDPOINTS, ATTEMPTS, DELIVERIES, EVENTS, "/v1/replays", f"{EVENTS}?account={CHILD}"]
    of_parent += [f"{ATTEMPTS}/{each['id']}" for each in await parent_of(stack).every(ATTEMPTS)]
    paths += [AS_PARENT + path for path in of_parent]
    return "".join([json.dumps([path, await answer_to(stack, path)], ensure_ascii=False) + "\n" for path in paths])


async def records(stack):
    lines = []
    for name in Topics(stack.prefix).own:
        topic = name.removeprefix(stack.topic(""))
        for each in await stack.read(topic):
            key, value = (None if part is None else part.decode() for part in (each.key, each.value))
            headers = {name: value.decode() for name, value in each.headers}
            record = {"topic": topic, "key": key, "value": value, "headers": headers}
            record |= {"partition": each.partition} if topic == "directory-snapshots" else {}
            lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines)


async def dump(stack, postgres):
    """As plain SQL, without what only psql or this version of Postgres would take."""
    done = await run(postgres.bin / "pg_dump", "--inserts", "--no-owner", stack.database_url)
    return re.sub(r"^(?:(?:--|\\|SET |SELECT pg_catalog).*)?\n", "", done.stdout, flags=re.MULTILINE)


async def capture(sample, scratch):
    async with (
        LocalKafka(scratch / "kafka") as kafka,
        LocalPostgres(scratch / "postgres") as postgres,
        Inbox() as inbox,
        Stack(kafka.brokers, postgres.url, scratch / "stack", **inbox.settings, **SETTINGS) as stack,
        Receiver() as receiver,
    ):
        await stack.serve("api", "fanout", "projector", probe_interval="1s")
        await make_history(stack, receiver, inbox, await stack.serve("dispatcher"))
        files = {
            "answers.jsonl": await answers(stack),
            "kafka.jsonl": await records(stack),
            "postgres.sql": await dump(stack, postgres),
        }
    sample.mkdir(parents=True)
    for name, text in files.items():
        (sample / name).write_text(text.replace(stack.prefix, "reenvio"), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(capture(SAMPLES / sys.argv[1], Path(folder)))
