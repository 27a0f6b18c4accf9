"""Rotating the secret of an endpoint, and that of postbacks."""

import time
from datetime import datetime
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from tests.support.paths import ENDPOINTS
from tests.support.receiver import signed_by
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually

POSTBACK_SECRET = "/v1/me/postback-secret"


@pytest.fixture(params=["endpoint", "postback"])
async def target(request, seller, receiver):
    """Its first `secret`, the `path` that rotates it, `shown_at`, `rotate(**body)`, and `webhook()` for one POST."""
    if request.param == "endpoint":
        made, fields = await seller.add_endpoint(receiver.url), {}
        path = f"{ENDPOINTS}/{made['id']}/rotate-secret"
    else:
        made, fields = await seller.get(POSTBACK_SECRET), {"postback_url": receiver.url}
        path = f"{POSTBACK_SECRET}/rotate"

    async def rotate(**body):
        return (await seller.post(path, body or None, expect=200))["secret"]

    async def webhook():
        count = len(receiver.requests) + 1
        await seller.publish(**fields)
        return (await receiver.received(count))[-1]

    return SimpleNamespace(
        secret=made["secret"], path=path, shown_at=path.rpartition("/")[0], rotate=rotate, webhook=webhook
    )


async def test_during_the_grace_both_secrets_sign_in_both_schemes(target):
    new = await target.rotate()
    request = await target.webhook()
    assert new != target.secret
    assert signed_by(request, target.secret, new)
    for secret in (target.secret, new):
        assert Webhook(secret).verify(request.body, dict(request.headers)) == request.json


async def test_without_a_grace_the_old_secret_stops_at_once(target):
    new = await target.rotate(grace_seconds=0)
    assert signed_by(await target.webhook(), new)


async def test_each_rotation_has_its_own_grace_and_a_lapsed_secret_never_signs(target):
    second = await target.rotate(grace_seconds=1)
    lapsed_at = time.time() + 1
    await eventually(lambda: time.time() > lapsed_at)
    assert signed_by(await target.webhook(), second)

    third = await target.rotate()
    assert signed_by(await target.webhook(), second, third)


async def test_the_earlier_secrets_that_sign_are_shown_and_a_rotation_without_grace_ends_all(seller, target):
    began = time.time()
    second = await target.rotate(grace_seconds=3600)
    await target.rotate(grace_seconds=7200)
    retiring = (await seller.get(target.shown_at))["retiring_secrets"]
    assert [each["hint"] for each in retiring] == [each.rstrip("=")[-4:] for each in (second, target.secret)]
    assert [(datetime.fromisoformat(each["signs_until"]).timestamp() - began + 1) // 3600 for each in retiring] == [
        2,
        1,
    ]

    last = await target.rotate(grace_seconds=0)
    request = await target.webhook()
    assert signed_by(request, last)
    assert len(request.headers["webhook-signature"].split()) == 1
    assert (await seller.get(target.shown_at)).get("retiring_secrets", []) == []


@pytest.mark.parametrize(
    "secret", ["whsec_MDEyMzQ1Njc4OWFiY2RlZg== ", "\t0123456789abcdef\n", "whsec_MDEyMzQ1Njc4OWFiY2RlZg"]
)
async def test_a_brought_secret_is_trimmed_and_verifies_with_the_stock_library(target, secret):
    assert await target.rotate(secret=secret, grace_seconds=0) == secret.strip()
    request = await target.webhook()
    assert signed_by(request, secret.strip())
    assert Webhook(secret.strip()).verify(request.body, dict(request.headers)) == request.json


async def test_a_secret_may_be_brought_but_must_be_sound(seller, target):
    assert await target.rotate(secret="from the last sender", grace_seconds=0) == "from the last sender"
    assert_invalid(await refused(seller, "POST", target.path, {"secret": "short"}), "`secret`")
    assert_invalid(await refused(seller, "POST", target.path, {"grace_seconds": -1}), "`grace_seconds`")
    assert signed_by(await target.webhook(), "from the last sender")


@pytest.mark.parametrize(
    ("secret", "standard_key"),
    [
        ("whsec_MDEyMzQ1Njc4OWFiY2RlZg==", b"0123456789abcdef"),
        ("whsec_not-base64-at-all!", b"whsec_not-base64-at-all!"),
        ("segredo da padaria São João", "segredo da padaria São João".encode()),
    ],
)
async def test_an_endpoint_signs_with_the_secret_that_it_came_with(seller, receiver, secret, standard_key):
    assert (await seller.add_endpoint(receiver.url, secret=secret))["secret"] == secret
    await seller.publish()
    [request] = await receiver.received()
    assert signed_by(request, secret)
    assert Webhook(standard_key).verify(request.body, dict(request.headers)) == request.json


async def test_each_mode_has_its_own_postback_secret(seller):
    live = await seller.in_mode("live").get(POSTBACK_SECRET)
    assert await seller.get(POSTBACK_SECRET) != live
    rotated = await seller.post(f"{POSTBACK_SECRET}/rotate")
    assert (await seller.get(POSTBACK_SECRET), await seller.in_mode("live").get(POSTBACK_SECRET)) == (rotated, live)
