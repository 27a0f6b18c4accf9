"""Nothing secret is left in any topic, table or log, even when a receiver echoes all that it is sent."""

import json
from base64 import b64encode
from urllib.parse import quote

from aiohttp import web

from tests.faults.database import text_by_table
from tests.support.groups import Groups
from tests.support.waiting import PATIENCE

URL_PASSWORD, POSTBACK_PASSWORD, HEADER_VALUE = "pass-of-the-url", "pass-of-the-postback", "value/of+the-header"


def echo(known):
    """Quotes the request's headers, and the secrets that it knows, in a new spelling each time."""
    spellings = [str, json.dumps, quote]

    async def answer(request):
        names = ("X-Signature", "webhook-signature", "Authorization", "X-Token")
        text = "\n".join([*(request.headers.get(name, "") for name in names), *known.get(request.path, ())])
        number = int(request.headers["X-Attempt"])
        return web.Response(status=500 if number < 3 else 200, text=f"echo {spellings[(number - 1) % 3](text)}")

    return answer


def sent_secrets(request):
    yield from (part[3:] for part in request.headers["X-Signature"].split(",")[1:])
    yield from (part[3:].rstrip("=") for part in request.headers["webhook-signature"].split())
    yield request.headers["Authorization"].removeprefix("Basic ").rstrip("=")


async def everything_kept(stack, groups):
    """The bytes of each place."""
    kept = {f"log {process.log.name}": process.output().encode() for process in stack.processes}
    for topic in await groups.admin.list_topics():
        if topic.startswith(stack.topic("")):
            name = topic.removeprefix(stack.topic(""))
            parts = ((each.key, each.value, *dict(each.headers).values()) for each in await stack.read(name))
            kept[f"topic {name}"] = b"\n".join(part or b"" for record in parts for part in record)
    return kept | {f"table {table}": text for table, text in (await text_by_table(stack)).items()}


def places(kept, secret):
    spellings = {secret.encode(), quote(secret).encode(), b64encode(secret.encode()).rstrip(b"=")}
    return sorted(place for place, content in kept.items() if any(each in content for each in spellings))


async def test_no_topic_table_or_log_holds_a_secret(lab):
    stack = await lab.stack(log_level="DEBUG")
    process, groups, known = await stack.serve(), await lab.enter(Groups(stack)), {}
    seller, receiver = await stack.seller(), await lab.receiver(echo(known))
    address = receiver.url.removeprefix("http://")
    endpoint = await seller.add_endpoint(f"http://ana:{URL_PASSWORD}@{address}/hook", headers={"X-Token": HEADER_VALUE})
    path = f"/v1/me/webhook-endpoints/{endpoint['id']}"
    signing = [endpoint["secret"], (await seller.post(f"{path}/rotate-secret", {}))["secret"]]
    postback_secret = (await seller.get("/v1/me/postback-secret"))["secret"]
    known |= {"/hook": [*signing, URL_PASSWORD], "/postback": [postback_secret, POSTBACK_PASSWORD]}

    event = await seller.publish(postback_url=f"http://ana:{POSTBACK_PASSWORD}@{address}/postback")
    await seller.post(f"{path}/ping")
    rows = await seller.attempts(7, timeout=PATIENCE)
    await seller.post(f"/v1/webhook-events/{rows[-1]['code']}/resend")
    await seller.get("/v1/no-such-route", expect=404)
    await groups.until_idle()
    details = [await seller.get(f"/v1/webhook-deliveries/{row['id']}") for row in rows]
    await process.stop()

    kept = await everything_kept(stack, groups) | {"the API's answers": json.dumps(details).encode()}
    secrets = [
        *(secret for request in receiver.requests for secret in sent_secrets(request)),
        *(secret.removeprefix("whsec_").rstrip("=") for secret in (*signing, postback_secret)),
        *(key.rpartition("_")[2] for key in seller.keys.values()),
        *(URL_PASSWORD, HEADER_VALUE, stack.settings["admin_token"], stack.settings["secret_key"]),
    ]
    assert {secret: found for secret in secrets if (found := places(kept, secret))} == {}
    assert places(kept, POSTBACK_PASSWORD) == ["topic events"]  # the producer's own input
    # The scan does see what is there.
    assert {"topic history", "table attempt_rows"} <= set(places(kept, "echo t="))
    assert {"topic delay.1s", "table event_rows", f"log {process.log.name}"} <= set(places(kept, event["id"]))
