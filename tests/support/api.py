"""Calls Reenvio's HTTP API as a seller or an operator does."""

import json
import secrets
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import partialmethod

from tests.support.waiting import eventually


class ServerError(Exception):
    """Reenvio answered 500. This is no AssertionError, so that nothing that waits takes it for "not yet"."""


async def raise_for_500(response):
    """Raise ServerError for a 500, which is always a bug. An outage gives a 503, which passes."""
    if response.status == 500:
        raise ServerError(f"{response.method} {response.url} answered 500: {await response.read()!r}")


def unique(prefix):
    return f"{prefix}_{secrets.token_hex(6)}"


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body) if self.body else None


class Caller:
    """Calls the stack's API with one bearer token, or with none.

    `get`, `post`, `put`, `patch` and `delete` take a path, a JSON body and query parameters by keyword. They
    return the answer's JSON, and fail unless its status is `expect` (by default any 2xx).
    """

    def __init__(self, stack, token=None, headers=None):
        self.stack = stack
        self.token = token
        self.headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})

    async def request(self, method, path, *, headers=None, **options):
        """Return the whole answer, whatever its status but 500. `options` are aiohttp's: `json`, `data`, `params`."""
        async with self.stack.http.request(
            method,
            self.stack.url + path,
            headers=self.headers | (headers or {}),
            allow_redirects=False,
            **options,
        ) as response:
            return Answer(response.status, response.headers, await response.read())

    async def _call(self, method, path, body=None, /, *, expect=None, **params):
        answer = await self.request(method, path, json=body, params=params)
        as_expected = answer.status == expect if expect else 200 <= answer.status < 300
        assert as_expected, f"{method} {path} answered {answer.status}: {answer.body!r}"
        return answer.json

    get = partialmethod(_call, "GET")
    post = partialmethod(_call, "POST")
    put = partialmethod(_call, "PUT")
    patch = partialmethod(_call, "PATCH")
    delete = partialmethod(_call, "DELETE")

    async def every(self, path, **filters):
        """Return all items of a cursor-paged list, newest first."""
        page = await self.get(path, limit=100, **filters)
        items = page["data"]
        while page["has_more"]:
            page = await self.get(path, limit=100, cursor=page["next_cursor"], **filters)
            items += page["data"]
        return items


class Seller(Caller):
    """Calls the API as one account in one mode. `Stack.seller` makes a fresh one."""

    def __init__(self, stack, account, keys, mode):
        super().__init__(stack, keys[mode])
        self.account = account
        self.keys = keys
        self.mode = mode

    def in_mode(self, mode):
        return Seller(self.stack, self.account, self.keys, mode)

    async def add_endpoint(self, url, **fields):
        return await self.post("/v1/me/webhook-endpoints", {"url": url, **fields}, expect=201)

    def event(self, **fields):
        """Return a valid event of a new charge, with these fields added or replaced."""
        return {
            "id": unique("evt"),
            "account": self.account,
            "mode": self.mode,
            "type": "charge.paid",
            "data": {"object": {"id": unique("ch"), "status": "paid", "amount": 1990}},
        } | fields

    async def publish(self, **fields):
        """Publish an event over HTTP, and return it."""
        event = self.event(**fields)
        await self.stack.admin.post("/v1/admin/events", event, expect=202)
        return event

    async def produce(self, *, compression=None, **fields):
        """Write an event straight to Kafka, keyed by its charge, and return it."""
        event = self.event(**fields)
        charge = event["data"].get("object", {}).get("id", "")
        await self.stack.produce(json.dumps(event).encode(), key=charge.encode(), compression=compression)
        return event

    async def attempts(self, count=1, *, timeout=30, **filters):
        """Wait until at least `count` attempts match, and return them all, oldest first."""
        newest_first = await eventually(
            lambda: self.every("/v1/webhook-deliveries", **filters),
            lambda attempts: len(attempts) >= count,
            timeout=timeout,
            what=f"{count} attempt(s) matching {filters}",
        )
        return newest_first[::-1]


async def walk(caller, path, **params):
    """Return the items of a cursor-paged list, page by page."""
    pages = [await caller.get(path, **params)]
    while pages[-1]["has_more"]:
        pages.append(await caller.get(path, cursor=pages[-1]["next_cursor"], **params))
    assert pages[-1]["next_cursor"] is None
    return [page["data"] for page in pages]


def as_admin(seller):
    """Return a caller of the same seller's routes that uses the admin's token."""
    admin = copy(seller)
    admin.headers = seller.stack.admin.headers | {"account": seller.account, "mode": seller.mode}
    return admin
