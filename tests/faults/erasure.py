"""An erased buyer leaves no trace, whatever is then done to bring old data back. Her neighbour's data stays whole."""

import asyncio
import json
import re

from reenvio.client import Client
from tests.faults.checker import Verdict
from tests.faults.database import postgres_tool, text_by_table
from tests.support.endpoints import change, shown
from tests.support.groups import Groups
from tests.support.paths import ATTEMPTS, DELIVERIES, EVENTS
from tests.support.receiver import reply
from tests.support.replays import recover
from tests.support.tables import empty_database
from tests.support.waiting import PATIENCE, ended, eventually

BUYER, NEIGHBOUR = "Beatriz52998224725", "Carla11144477735"


def event_of(seller, name, number, url):
    """The charge and the order are ids, which stay. Everything else names the buyer."""
    data = {"object": {"id": f"ch_{name[0]}{number}", "customer": name}}
    event_id, postback_url = f"evt_{name[0]}{number}", f"{url}/pix?cpf={name}"
    return seller.event(id=event_id, data=data, order_code=f"or_{name[0]}", postback_url=postback_url)


async def echo(request):
    """A failure that quotes the buyer in its body and in its Location."""
    name = re.search(f"{BUYER}|{NEIGHBOUR}|$", await request.text())[0]
    return await reply(302, text=f"No order for {name}", headers={"Location": f"/{name}"})(request)


async def dump_of(stack):
    return b"".join((await text_by_table(stack)).values()).decode(errors="replace")


async def answers_of(seller):
    answers = [
        await seller.stack.admin.every("/v1/admin/events", order_code=f"or_{each[0]}") for each in (BUYER, NEIGHBOUR)
    ]
    answers.append(await seller.get(DELIVERIES, per_page=200))
    for path in (ATTEMPTS, EVENTS):
        answers.append(items := await seller.every(path))
        answers += [await seller.get(f"{path}/{each['id']}") for each in items]
    for code in (f"ch_{name[0]}{number}" for name in (BUYER, NEIGHBOUR) for number in range(4)):
        answers.append((await seller.request("GET", f"/v1/charges/{code}")).json)
    return json.dumps(answers)


async def erased(lab):
    stack, verdict = await lab.stack(), Verdict()
    api, fanout, projector, scheduler, _ = await asyncio.gather(
        *(stack.serve(role) for role in ("api", "fanout", "projector", "scheduler", "dispatcher"))
    )
    groups, receiver, backup = await lab.enter(Groups(stack)), await lab.receiver(echo), stack.folder / "backup.sql"
    operator = await lab.enter(Client(api.url, stack.admin.token))

    # Event 0 is rejected, 1 is dead and has caused a notice, 2 waits for a retry and in the backlog, and 3 is unread.
    async def produce(number):
        events = (
            event_of(seller, name, number, receiver.url.replace("127.0.0.1", host)) for name, host in hosts.items()
        )
        await stack.produce(*(json.dumps(each | {"account": "loja"}).encode() for each in events))

    seller, hosts = await stack.seller(), {BUYER: "127.0.0.1", NEIGHBOUR: "localhost"}
    await produce(0)
    await eventually(lambda: stack.read("rejected"), lambda rejected: len(rejected) == 2)
    seller = await stack.seller(id="loja")
    await produce(1)
    await eventually(lambda: seller.every(EVENTS, type="webhook."), lambda notices: len(notices) == 2, timeout=PATIENCE)
    await scheduler.stop()
    endpoint = await seller.add_endpoint(receiver.url, paused=True)
    await produce(2)
    await seller.attempts(14)
    await eventually(lambda: shown(seller, endpoint), lambda now: now["backlog"]["count"] == 2)
    await fanout.stop()
    await produce(3)
    await postgres_tool(stack, "pg_dump", "--clean", f"--file={backup}")
    found = {"dump": await dump_of(stack), "answers": await answers_of(seller)}
    verdict.require(
        all(text.count(BUYER) == text.count(NEIGHBOUR) > 20 for text in found.values()), "the scans are blind"
    )

    erasure = await ended(operator.erasure, await operator.erase("loja", mode="test", order_codes=["or_B"]))
    receiver.requests.clear()
    receiver.answer(200)

    async def scan(after, *, dump=True):
        posts = "".join(f"{each.path} {each.body}" for each in receiver.requests)
        texts = {
            "an answer": await answers_of(seller),
            "a POST": posts,
            "the dump": await dump_of(stack) if dump else "",
        }
        for where, text in texts.items():
            verdict.require(
                BUYER not in text, f"after {after}, {where} has {re.findall(f'.{{0,90}}{BUYER}', text)[:2]}"
            )
        return texts["an answer"].count(NEIGHBOUR), texts["the dump"].count(NEIGHBOUR)

    async def settled(after):
        await groups.until_idle()
        await ended(operator.erasure, erasure)
        return await scan(after)

    left = await scan("the erasure")
    verdict.require(
        left == (found["answers"].count(NEIGHBOUR), found["dump"].count(NEIGHBOUR)), "the neighbour lost data"
    )
    fanout, _ = await asyncio.gather(stack.serve("fanout"), stack.serve("scheduler"))
    await change(seller, endpoint, paused=False)
    await stack.cli("redrive")
    await groups.until_idle()
    await recover(seller)
    whole = await settled("a redrive, the retries and a replay")
    sent = {each.json["id"] for each in receiver.requests}
    verdict.require(sent == {f"evt_C{number}" for number in range(4)}, f"{sent} were sent")

    await projector.stop()
    await postgres_tool(stack, "psql", "--quiet", "--set=ON_ERROR_STOP=1", f"--file={backup}")
    await eventually(lambda: scan("a restore with no projector", dump=False))
    await stack.serve("projector")
    verdict.require(await settled("a restore") == whole, "a restore changed the neighbour's data")
    await empty_database(stack)
    await stack.cli("rebuild")
    verdict.require(await settled("a rebuild") == whole, "a rebuild changed the neighbour's data")

    await fanout.stop()
    await groups.commit("fanout", dict.fromkeys(await groups.ends("fanout"), 0))
    written = {topic: len(_with_buyer(await stack.read(topic))) for topic in ("history", "deliveries", "rejected")}
    await stack.serve("fanout")
    await settled("a reset of the fan-out's offsets")
    for topic, count in written.items():
        verdict.require(len(_with_buyer(await stack.read(topic))) == count, f"the reset copied her data to {topic}")
    verdict.deliveries = len(receiver.requests)
    verdict.measured = {"her name in the dump before": str(found["dump"].count(BUYER))}
    return verdict


def _with_buyer(records):
    return [each for each in records if BUYER.encode() in each.value]
