"""An installation with production's defaults: no network is exempt, and live mode needs TLS."""

import pytest

from tests.end_to_end.checks import outcome
from tests.support.name_server import NameServer
from tests.support.raw_receiver import RawReceiver, response, says
from tests.support.stack import Stack

LITERALS = ["127.0.0.1", "2130706433", "0x7f.1", "127.1", "0177.0.0.1", "127.0.0.1.", "[::ffff:127.0.0.1]", "①②⑦.0.0.1"]
NAMES = ["localhost", "LOCALHOST.", "inside.test"]


@pytest.fixture(scope="module")
async def strict(brokers, postgres_url, tmp_path_factory):
    folder, defaults = tmp_path_factory.mktemp("strict"), {"allow_networks": None, "allow_http": None}
    async with NameServer() as names, Stack(brokers, postgres_url, folder, dns_servers=names.address, **defaults) as it:
        await it.serve()
        yield it


@pytest.fixture
async def inside(enter):
    return await enter(RawReceiver(says(response())))


async def test_loopback_is_never_dialled_however_it_is_spelled(strict, inside):
    seller = await strict.seller()
    urls = [f"{scheme}://{host}:{inside.port}/" for host in LITERALS + NAMES for scheme in ("http", "https")]
    events = {url: await seller.produce(postback_url=url) for url in urls}

    firsts = {url: (await seller.attempts(event_id=event["id"]))[0] for url, event in events.items()}
    assert {url: outcome(each) for url, each in firsts.items()} == dict.fromkeys(
        urls, ("failed", "blocked_address", None)
    )
    assert inside.connections == 0


async def test_an_endpoint_at_a_refused_literal_address_is_a_400(strict, inside):
    seller = await strict.seller()
    for host in LITERALS:
        refusal = await seller.post("/v1/me/webhook-endpoints", {"url": f"http://{host}:{inside.port}"}, expect=400)
        assert "address" in refusal["error"]["message"]


async def test_an_endpoint_s_name_is_judged_by_what_it_resolves_to(strict, inside):
    seller = await strict.seller()
    await seller.add_endpoint(f"http://inside.test:{inside.port}", max_attempts=2)
    await seller.produce()

    assert [outcome(each) for each in await seller.attempts(2)] == [
        ("failed", "blocked_address", None),
        ("dead", "blocked_address", None),
    ]
    assert inside.connections == 0


async def test_live_mode_refuses_plain_http(strict, inside):
    seller, url = await strict.seller("live"), f"http://inside.test:{inside.port}"
    refusal = await seller.post("/v1/me/webhook-endpoints", {"url": url}, expect=400)
    await seller.produce(postback_url=url)

    [attempt] = await seller.attempts()
    assert outcome(attempt) == ("dead", "invalid_url", None)
    assert "https://" in refusal["error"]["message"]
    assert "https://" in attempt["error_detail"]
