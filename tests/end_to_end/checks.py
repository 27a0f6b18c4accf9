"""What the end-to-end tests ask of requests and rows."""

import hmac

from standardwebhooks import Webhook


def assert_signed(request, *secrets):
    """With exactly these secrets, in both schemes."""
    t, *signatures = (part.partition("=")[2] for part in request.headers["X-Signature"].split(","))
    signed = f"{t}.".encode() + request.body
    assert sorted(signatures) == sorted(hmac.new(secret.encode(), signed, "sha256").hexdigest() for secret in secrets)
    if all(secret.startswith("whsec_") for secret in secrets):  # another kind may sign twice
        assert len(request.headers["webhook-signature"].split()) == len(secrets)
    assert request.headers["webhook-id"] == request.json["id"]
    for secret in secrets:
        verifier = Webhook(secret if secret.startswith("whsec_") else secret.encode())
        assert verifier.verify(request.body, dict(request.headers)) == request.json


def outcome(attempt):
    return attempt["status"], attempt["error"], attempt["status_code"]


async def detail(seller, attempt):
    return await seller.get(f"/v1/webhook-deliveries/{attempt['id']}")


async def try_once(seller, urls):
    """Send one event to each of these named URLs at once, and return each name's only attempt, in detail."""
    names = {(await seller.add_endpoint(url, max_attempts=1))["id"]: name for name, url in urls.items()}
    event = await seller.produce()
    attempts = await seller.attempts(len(urls), event_id=event["id"])
    return {names[attempt["endpoint_id"]]: await detail(seller, attempt) for attempt in attempts}
