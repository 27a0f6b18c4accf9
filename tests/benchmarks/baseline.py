"""The baselines: one process that only signs and POSTs, 64 at once.

`raw` makes both of Reenvio's signatures and writes straight to asyncio's streams. `session` makes one, and uses
aiohttp's ClientSession, as a simple sender would.
"""

import asyncio
import hmac
import random
import time
from base64 import b64encode
from functools import cache
from urllib.parse import urlsplit

import aiohttp

from reenvio.model.encoding import encode
from tests.benchmarks.runs import Run
from tests.support.load import charge, send_all

AT_ONCE = 64
_KEY, _ID, _CODE = b"0" * 32, b"evt_" + b"0" * 17, b"hook_" + b"0" * 24
_REQUEST = (  # with the headers that Reenvio sends
    b"POST / HTTP/1.1\r\nHost: %b\r\nAccept: */*\r\nAccept-Encoding: identity\r\nContent-Type: application/json\r\n"
    b"User-Agent: Reenvio/0.1.0\r\nX-Event-Id: %b\r\nX-Event-Type: charge.paid\r\nX-Hook-Id: %b\r\nX-Attempt: 1\r\n"
    b"X-Signature: t=%d,v1=%b\r\nwebhook-id: %b\r\nwebhook-timestamp: %d\r\nwebhook-signature: v1,%b\r\n"
    b"Content-Length: %d\r\n\r\n%b"
)


async def raw(url, bodies):
    host = urlsplit(url).netloc.encode()

    def signed(body):
        t = int(time.time())
        own = hmac.digest(_KEY, b"%d.%b" % (t, body), "sha256").hex().encode()
        standard = b64encode(hmac.digest(_KEY, b"%b.%d.%b" % (_ID, t, body), "sha256"))
        return _REQUEST % (host, _ID, _CODE, t, own, _ID, t, standard, len(body), body)

    await send_all(url, map(signed, bodies), at_once=AT_ONCE, status=200)


async def session(url, bodies):
    async def post_some(http):
        for body in bodies:
            t = int(time.time())
            signature = hmac.digest(_KEY, b"%d.%b" % (t, body), "sha256").hex()
            headers = {"Content-Type": "application/json", "X-Signature": f"t={t},v1={signature}"}
            async with http.post(url, data=body, headers=headers) as response:
                await response.read()
                assert response.status == 200

    async with aiohttp.ClientSession() as http:
        await asyncio.gather(*(post_some(http) for _ in range(AT_ONCE)))


async def run(rig, loop, count):
    bodies = _bodies()
    with rig.only(None):
        began, before = time.time(), time.process_time()
        await loop(rig.nginx.url, (bodies[number % len(bodies)] for number in range(count)))
        ended, spent = time.time(), time.process_time() - before
    return Run(count / (ended - began), {"loop": spent / count * 1e6}, (began, ended))


@cache
def _bodies():
    chance = random.Random(0)
    envelope = {"id": _ID.decode(), "object": "event", "type": "charge.paid", "mode": "live", "created_at": "0" * 24}
    return [encode(envelope | {"data": {"object": charge(chance)}}) for _ in range(1000)]
