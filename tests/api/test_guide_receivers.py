"""The receivers of docs/sellers.md, each run as a server by the command that is printed with it."""

import hashlib
import json
import os
import re
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from reenvio.cli.local.find_programs import fill_once, user_cache
from reenvio.cli.local.process import Process
from reenvio.model.signing import signature, signing_keys, standard_signature
from reenvio.runtime.errors import Fatal
from tests.support.api import unique
from tests.support.attempts import ping
from tests.support.guide import SELLERS_EXAMPLES
from tests.support.paths import ENDPOINTS
from tests.support.programs import program

pytestmark = pytest.mark.slow

SCRIPTS = {"receiver.php": "php.sh", "receiver.mjs": "node.sh", "Receiver.java": "java.sh", "receiver.py": "python.sh"}
SIGNATURE_HEADERS = ("X-Signature", "webhook-id", "webhook-timestamp", "webhook-signature")
# Parsing this and writing it again changes its bytes in each of the languages.
AWKWARD = {"object": {"id": "ch_1", "name": "Conceição 🙂 \u2028 </b>", "nsu": 10**30 + 1, "fee": 10.0, "meta": {}}}


@pytest.fixture(scope="module")
async def env():
    """An environment with every language's tools, in a locale whose text is ASCII."""
    java = Path(await program("javac")).resolve().parents[1]  # running a source file takes a JDK
    folders = [Path(each).parent for each in (sys.executable, await program("npm"), await program("mvn"))]
    path = os.pathsep.join(map(str, [java / "bin", *folders, os.environ["PATH"]]))
    return os.environ | {"PATH": path, "JAVA_HOME": str(java), "LC_ALL": "C"}


async def installed(commands, env):
    """Return the cached folder in which these commands have been run, once."""
    folder = user_cache() / f"receiver-{hashlib.sha256(commands.encode()).hexdigest()[:12]}"

    async def install(log):
        (folder / "package.json").write_text("{}")  # or npm would look for a project in the folders above
        await Process(
            "Installing a receiver's libraries", ["sh", "-c", commands], log=log, cwd=folder, env=env
        ).finish()

    return await fill_once(folder, "a receiver's libraries", install)


@pytest.fixture(params=SCRIPTS)
async def start(request, env, tmp_path, enter):
    """`await start(**variables)`: the receiver's process, once it listens at its `url`."""
    name, stopping = request.param, await enter(AsyncExitStack())
    install, _, serve = SELLERS_EXAMPLES[SCRIPTS[name]].partition("\n")[2].rpartition("&&")
    for each in (await installed(install, env)).iterdir() if install else ():
        (tmp_path / each.name).symlink_to(each)
    (tmp_path / name).write_text(SELLERS_EXAMPLES[name], encoding="utf-8")

    async def start(**variables):
        command, log = ["sh", "-c", f"exec {serve.strip()}"], tmp_path / f"{unique(name)}.log"
        server = Process(name, command, log=log, cwd=tmp_path, env=env | {"PORT": "0"} | variables)
        stopping.push_async_callback(server.kill)

        async def address():
            return re.search(r"(127\.0\.0\.1:\d+)\D", server.output())

        await server.wait_until(address)
        server.url = f"http://{(await address())[1]}/webhooks"
        return server

    return start


@pytest.fixture
async def seller(stack):
    return await stack.seller("live")


@pytest.fixture
async def endpoint(seller, receiver):
    """An endpoint at the tests' own receiver, until it is moved to a printed one, whose port is not yet known."""
    return await seller.add_endpoint(receiver.url, max_attempts=1)


async def move(seller, endpoint, server):
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": server.url})


async def produce(seller, **fields):
    """Produce an event whose text is UTF-8 and not escapes, as it then is in the webhook. Return its id."""
    event = seller.event(**fields)
    await seller.stack.produce(json.dumps(event, ensure_ascii=False).encode(), key=b"ch_1")
    return event["id"]


async def status_of_an_event(seller, **fields):
    [attempt] = await seller.attempts(event_id=await produce(seller, **fields))
    return attempt["status_code"]


async def answer(stack, server, body, headers):
    """Return the status of the answer, and the token in it."""
    async with stack.http.post(server.url, data=body, headers=headers, raise_for_status=False) as response:
        return response.status, response.headers.get("Reenvio-Verification")


def signed(body, secret, t):
    keys = signing_keys(secret)
    return {
        "X-Signature": f"t={t},v1={signature(keys.own[0], t, body)}",
        "webhook-id": "hook_1",
        "webhook-timestamp": str(t),
        "webhook-signature": f"v1,{standard_signature(keys.standard[0], 'hook_1', t, body)}",
    }


async def test_it_accepts_what_was_sent_and_refuses_all_else(stack, seller, endpoint, receiver, start):
    secret = endpoint["secret"]
    server = await start(WEBHOOK_SECRET=secret)
    event_id = await produce(seller, data=AWKWARD)
    [sent] = await receiver.received()
    assert sent.json["data"] == AWKWARD
    body, headers, now = sent.body, {name: sent.headers[name] for name in SIGNATURE_HEADERS}, int(time.time())

    def with_junk(t, v1):
        return headers | {"X-Signature": f"t={t},v1={v1}", "webhook-timestamp": str(t), "webhook-signature": f"v1,{v1}"}

    bad = {
        "a changed number": (body.replace(b"00001", b"00002"), headers),
        "a changed letter": (body.replace("ç".encode(), "é".encode()), headers),
        "an added space": (body + b" ", headers),
        "a body that is not UTF-8": (body.replace("ç".encode(), b"\xe7"), headers),
        "a body that is not JSON": (b"paid", headers),
        "no body": (b"", headers),
        "an old timestamp": (body, signed(body, secret, now - 400)),
        "a timestamp to come": (body, signed(body, secret, now + 3600)),
        "another secret": (body, signed(body, "whsec_" + "A" * 32, now)),
        "no headers": (body, {}),
        "empty headers": (body, dict.fromkeys(headers, "")),
        **{f"the timestamp {t!r}": (body, with_junk(t, "00")) for t in ("", "ç", "nan", "1e999", -(2**63), 10**30)},
        **{f"the signature {v1!r}": (body, with_junk(now, v1)) for v1 in ("", "ç", ",,", "= =")},
    }
    assert {case: await answer(stack, server, *each) for case, each in bad.items()} == dict.fromkeys(bad, (400, None))
    assert not re.search("got |Traceback|Warning|Fatal", server.output())

    assert await answer(stack, server, body, headers) == (204, None)
    assert await answer(stack, server, body, signed(body, secret, int(time.time()))) == (204, None)
    assert server.output().count(f"got charge.paid {event_id}\n") == 2
    await move(seller, endpoint, server)
    assert await status_of_an_event(seller, data=AWKWARD | {"note": "ç" * 125_000}) == 204


async def test_either_secret_will_do_until_the_rotation_ends(seller, endpoint, start):
    rotate = f"{ENDPOINTS}/{endpoint['id']}/rotate-secret"
    for secret in (endpoint["secret"], (await seller.post(rotate))["secret"]):
        await move(seller, endpoint, await start(WEBHOOK_SECRET=secret))
        assert await status_of_an_event(seller) == 204
    await seller.post(rotate, {"grace_seconds": 0})
    assert await status_of_an_event(seller) == 400


async def test_it_gives_the_token_only_to_its_own_endpoint_s_ping(stack, seller, endpoint, receiver, start):
    path, token = f"{ENDPOINTS}/{endpoint['id']}", endpoint["verification_token"]
    server = await start(WEBHOOK_SECRET=endpoint["secret"], VERIFICATION_TOKEN=token)
    stranger = await stack.seller("live")
    await ping(stranger, await stranger.add_endpoint(receiver.url))
    await ping(seller, endpoint)
    await seller.publish()
    answers = [await answer(stack, server, each.body, each.headers) for each in await receiver.received(3)]
    assert answers == [(400, None), (204, token), (204, None)]
    assert "got ping" not in server.output()

    await move(seller, endpoint, server)
    assert not (await seller.get(path))["verified"]
    await ping(seller, endpoint)
    assert (await seller.get(path))["verified"]


async def test_with_an_empty_secret_it_accepts_nothing(stack, start):
    """PHP reads the secret for each request, and the others refuse to start."""
    body, now = b'{"id":"evt_1","type":"charge.paid"}', int(time.time())
    try:
        server = await start(WEBHOOK_SECRET="")
    except Fatal as refusal:
        said = str(refusal).partition("\n")[2]
    else:
        headers = {"X-Signature": f"t={now},v1={signature(b'', now, body)}"}
        assert await answer(stack, server, body, headers) == (500, None)
        said = server.output()
    assert re.search("EmptyWebhookSecret|Secret can't be empty|WEBHOOK_SECRET is not set", said)
