"""Paths, and steps that many of these tests take."""

import csv
import hmac
import io
import json

from tests.support.waiting import eventually

ACCOUNTS = "/v1/admin/accounts"
ATTEMPTS = "/v1/webhook-deliveries"
DELIVERIES = "/v1/webhook-events"
ENDPOINTS = "/v1/me/webhook-endpoints"
EVENTS = "/v1/events"
EXPORT = "/v1/exports/attempts.csv"


async def refused(caller, method, path, body=None, /, *, headers=None, data=None, **params):
    """The error of a call that must fail in the one shape, with its `status` added."""
    answer = await caller.request(method, path, json=body, data=data, params=params or None, headers=headers)
    assert answer.status >= 400, answer.body
    assert answer.headers["Content-Type"] == "application/json"
    [error] = answer.json.values()
    assert error.keys() - {"reason", "field"} == {"code", "message", "request_id"}
    assert error["request_id"] == answer.headers["X-Request-Id"]
    return error | {"status": answer.status}


def assert_invalid(error, cause):
    assert (error["status"], error["code"]) == (400, "invalid_request")
    assert cause in error["message"]


async def finished(seller, accepted):
    """The attempt that a 202 named, once it has ended."""
    path = f"{ATTEMPTS}/{accepted['delivery_id']}"
    return await eventually(lambda: seller.get(path), lambda attempt: attempt["status"] != "pending")


async def in_the_feed(seller, event):
    return await eventually(lambda: seller.get(f"{EVENTS}/{event['id']}"))


async def produce_in_order(seller, *events):
    """On one partition, so that when the last is handled the others have been."""
    await seller.stack.produce(*(json.dumps(event).encode() for event in events), key=b"one")
    for event in events:
        await in_the_feed(seller, event)


async def failed_once(seller, receiver, **fields):
    """A new endpoint and its first attempt, which got a 500. It is `dead`, unless `fields` allow more."""
    receiver.answer(500)
    endpoint = await seller.add_endpoint(receiver.url, **{"max_attempts": 1} | fields)
    await seller.publish()
    return endpoint, (await seller.attempts(endpoint_id=endpoint["id"]))[0]


async def walk(caller, path, **params):
    """The pages of a cursor list."""
    pages = [await caller.get(path, **params)]
    while pages[-1]["has_more"]:
        pages.append(await caller.get(path, cursor=pages[-1]["next_cursor"], **params))
    assert pages[-1]["next_cursor"] is None
    return [page["data"] for page in pages]


def signed_by(request, *secrets):
    """Whether X-Signature has one signature for each of these secrets, and no other."""
    t, *signatures = (part.partition("=")[2] for part in request.headers["X-Signature"].split(","))
    expected = [hmac.new(secret.encode(), f"{t}.".encode() + request.body, "sha256").hexdigest() for secret in secrets]
    return sorted(signatures) == sorted(expected)


def rows_of(export):
    return list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"), newline=""), delimiter=";"))
