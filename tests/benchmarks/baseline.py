"""The yardstick: one process that only signs and POSTs, 64 at once. Prints POSTs a second."""

import asyncio
import hmac
import json
import random
import sys
import time

import aiohttp
import uvloop

from tests.benchmarks.load import charge


async def main(url, count):
    chance = random.Random(0)
    envelope = {
        "id": "evt_" + "0" * 17,
        "object": "event",
        "type": "charge.paid",
        "mode": "live",
        "created_at": "0" * 24,
    }
    bodies = [
        json.dumps(envelope | {"data": {"object": charge(chance)}}, separators=(",", ":")).encode() for _ in range(1000)
    ]
    numbers = iter(range(count))

    async def post_some(http):
        for number in numbers:
            body, t = bodies[number % len(bodies)], int(time.time())
            signature = hmac.digest(b"whsec_" + b"0" * 44, b"%d.%b" % (t, body), "sha256").hex()
            headers = {"Content-Type": "application/json", "X-Signature": f"t={t},v1={signature}"}
            async with http.post(url, data=body, headers=headers) as response:
                await response.read()
                assert response.status == 200

    async with aiohttp.ClientSession() as http:
        began = time.monotonic()
        await asyncio.gather(*(post_some(http) for _ in range(64)))
        print(count / (time.monotonic() - began))


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], int(sys.argv[2])))
