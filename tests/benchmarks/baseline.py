"""The baselines: one process that only signs and POSTs, 64 at once. Prints POSTs a second.

`raw` makes both of Reenvio's signatures and writes straight to asyncio's streams. `session` makes one, and uses
aiohttp's ClientSession, as a simple sender would.
"""

import asyncio
import hmac
import random
import sys
import time
from base64 import b64encode
from urllib.parse import urlsplit

import aiohttp
import uvloop

from reenvio.model.encoding import encode
from tests.benchmarks.load import charge

AT_ONCE = 64
_KEY, _ID = b"0" * 32, b"evt_" + b"0" * 17
_REQUEST = (
    b"POST / HTTP/1.1\r\nHost: %b\r\nContent-Type: application/json\r\nX-Signature: t=%d,v1=%b\r\n"
    b"webhook-id: %b\r\nwebhook-timestamp: %d\r\nwebhook-signature: v1,%b\r\nContent-Length: %d\r\n\r\n%b"
)


async def raw(url, bodies):
    async def post_some(address):
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        host = address.netloc.encode()
        for body in bodies:
            t = int(time.time())
            own = hmac.digest(_KEY, b"%d.%b" % (t, body), "sha256").hex().encode()
            standard = b64encode(hmac.digest(_KEY, b"%b.%d.%b" % (_ID, t, body), "sha256"))
            writer.write(_REQUEST % (host, t, own, _ID, t, standard, len(body), body))
            answer = await reader.readuntil(b"\r\n\r\nok")
            assert answer.startswith(b"HTTP/1.1 200")
        writer.close()

    await asyncio.gather(*(post_some(urlsplit(url)) for _ in range(AT_ONCE)))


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


async def main(loop, url, count):
    chance = random.Random(0)
    envelope = {"id": _ID.decode(), "object": "event", "type": "charge.paid", "mode": "live", "created_at": "0" * 24}
    bodies = [encode(envelope | {"data": {"object": charge(chance)}}) for _ in range(1000)]
    began = time.monotonic()
    await loop(url, (bodies[number % len(bodies)] for number in range(count)))
    print(count / (time.monotonic() - began))


if __name__ == "__main__":
    uvloop.run(main({"raw": raw, "session": session}[sys.argv[1]], sys.argv[2], int(sys.argv[3])))
