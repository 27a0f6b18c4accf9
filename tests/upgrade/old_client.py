"""A program that was written against release 0.1.0. It calls every method of that release's `reenvio.client`.

The release's own Python runs it, so it imports nothing from this tree.
Arguments: the API's URL, the operator's token, an account, its test key, the brokers and the input topic.
"""

import asyncio
import sys

from aiohttp import web

from reenvio.client import Client, Event, Producer, ReenvioError, verify


async def until(probe):
    async with asyncio.timeout(30):
        while not (found := await probe()):
            await asyncio.sleep(0.05)
    return found


async def ended(client, attempt_id):
    async def probe():
        attempt = await client.attempt(attempt_id)
        return attempt.status != "pending" and attempt

    return await until(probe)


async def use_everything(client, operator, producer, account, url, statuses, received):
    endpoint = await client.create_endpoint(url, max_attempts=1, headers={"X-Token": "sesame"})
    changed = await client.update_endpoint(endpoint.id, description="Loja", rate_limit=500)
    assert [each async for each in client.endpoints()] == [changed]
    secret = await client.rotate_secret(endpoint.id, grace_seconds=0)

    statuses += [500, 500]
    events = [Event(account=account, mode="test", type="charge.paid", data={"object": {"id": n}}) for n in (1, 2)]
    assert [await operator.publish(events[0]), await producer.publish(events[1])] == [each.id for each in events]

    async def both_dead():
        found = [each async for each in client.attempts(status="dead")]
        return len(found) == 2 and found

    first, second = await until(both_dead)
    assert (await ended(client, await client.retry(first.id))).status == "success"
    assert await client.count_replay(since="2020-01-01") == 1
    replay = await client.start_replay(since="2020-01-01")

    async def replay_done():
        return (await client.replay(replay.id)).status == "done"

    await until(replay_done)
    assert (await client.cancel_replay(replay.id)).succeeded == 1
    assert (await client.resend(second.code)).attempts == 3
    assert [each.success async for each in client.deliveries()] == [True, True]
    assert (await ended(client, await client.ping(endpoint.id))).payload["type"] == "ping"
    assert [verify(*request, secret)["type"] for request in received] == ["charge.paid"] * 5 + ["ping"]

    [refusal] = await asyncio.gather(client.retry(first.id), return_exceptions=True)
    assert isinstance(refusal, ReenvioError)
    assert (refusal.code, refusal.reason) == ("invalid_state", "already_succeeded")
    await client.delete_endpoint(endpoint.id)
    assert [each async for each in client.endpoints()] == []


async def main(api, admin_token, account, key, brokers, topic):
    statuses, received = [], []

    async def receive(request):
        received.append((await request.read(), request.headers))
        return web.Response(status=statuses.pop() if statuses else 200)

    runner = web.ServerRunner(web.Server(receive))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    async with (
        Client(api, key) as client,
        Client(api, admin_token) as operator,
        Producer(brokers, topic=topic) as kafka,
    ):
        await use_everything(client, operator, kafka, account, url, statuses, received)
    await runner.cleanup()
    print(sys.modules["reenvio.client"].__file__)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
