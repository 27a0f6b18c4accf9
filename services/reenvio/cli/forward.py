"""`reenvio listen --forward-to`: follows a seller's test events through the API, and POSTs each to a local URL."""

import asyncio
import hmac
import os
import time
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from importlib.metadata import version
from typing import TypeVar

import aiohttp
from msgspec import Struct
from msgspec.structs import asdict
from yarl import URL

from reenvio.cli.listen import printable
from reenvio.cli.office_network import NetworkRoute, is_this_machine
from reenvio.cli.server_lifecycle import cancel_on_signal
from reenvio.client import Format as FormatAnswer
from reenvio.client import ReenvioError
from reenvio.client.transport import Transport
from reenvio.model.encoding import encode
from reenvio.model.formats import Format
from reenvio.model.json_input import convert
from reenvio.model.records import Delivery
from reenvio.model.rendering import Content, render
from reenvio.model.signing import signing_keys
from reenvio.model.templates import FormatFailed
from reenvio.model.types import derived_id
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal

POLL = 0.25  # seconds between requests to the API, when it has nothing new
API_TIMEOUT, ANSWER_TIMEOUT = 15, 30  # seconds
LONGEST_WAIT = 2  # seconds between tries
_USER_AGENT = f"Reenvio/{version('reenvio')}"
_SHOWN = 200  # bytes of an answer
_PASSING = ("unavailable", "rate_limited", "internal_error")  # errors of the API that are worth another try

T = TypeVar("T")


class _Event(Struct):
    id: str
    type: str
    payload_raw: str
    charge_code: str | None = None
    order_code: str | None = None
    account: str | None = None  # a child's


class _Page(Struct):
    data: list[_Event]
    has_more: bool
    next_cursor: str
    account: str
    format: FormatAnswer | None


class _Away(Exception):
    """A server gave no answer, and may give one later."""


class _Api(Transport):
    def __init__(self, url: str, key: str) -> None:
        self.route = NetworkRoute(URL(url))
        super().__init__(url, {"Authorization": f"Bearer {key}"}, API_TIMEOUT, **self.route.options)


async def forward(to: str, secret: str | None, *, skip_verify: bool) -> None:
    url, key = _local_url(to), _setting("REENVIO_API_KEY", "your sk_test_ key")
    # What never leaves this machine needs no certificate, and a local server's is usually self-signed.
    route = NetworkRoute(url, verify=not (skip_verify or is_this_machine(url)))
    cancel_on_signal()
    async with AsyncExitStack() as stack:
        stack.enter_context(suppress(asyncio.CancelledError))
        stack.push_async_callback((api := _api(key)).close)
        # A new connection each time, and no cookies, so that no state outlives a restart of the local server.
        connector, no_cookies = aiohttp.TCPConnector(force_close=True), aiohttp.DummyCookieJar()
        http = await stack.enter_async_context(aiohttp.ClientSession(connector=connector, cookie_jar=no_cookies))
        try:
            start = await _page_after(api, None)
        except _Away as away:
            raise Fatal(f"Check REENVIO_URL. {away}") from None
        derived = _derived_secret(key, in_hex=start.format is not None and start.format.key == "hex")
        local = _LocalServer(http, url, route, start.account, secret or derived)
        signed = "your secret" if secret else derived
        where = f"{url.with_user(None)}{route.through}"
        _say(f"Forwarding new test events to {where} until Ctrl-C. They are signed with {signed}")
        async for event, format in _events_after(api, start.next_cursor):
            await local.send(event, format)


async def _events_after(api: _Api, cursor: str) -> AsyncIterator[tuple[_Event, Format | None]]:
    while True:
        page = await _until_answered("Waiting for the API", lambda _: _page_after(api, cursor))  # noqa: B023
        for event in page.data:
            yield event, _format(page.format) if page.format else None
        cursor = page.next_cursor
        await asyncio.sleep(0 if page.has_more else POLL)


async def _page_after(api: _Api, cursor: str | None) -> _Page:
    try:
        return await api.call("GET", ["test", "events"], _Page, {"cursor": cursor})
    except ReenvioError as error:
        if isinstance(error.__cause__, aiohttp.ClientError | TimeoutError):
            raise _Away(api.route.explain(error.__cause__)) from None
        if error.code in _PASSING:
            raise _Away(f"{error}{api.route.through}") from None
        raise Fatal(f"The API refused: {error}") from None


class _LocalServer:
    def __init__(self, http: aiohttp.ClientSession, url: URL, route: NetworkRoute, account: str, secret: str) -> None:
        self._http = http
        self._url = url
        self._route = route
        self._account = account
        self._keys = signing_keys(secret)

    async def send(self, event: _Event, format: Format | None) -> None:
        """POST an event until the server answers, with any status."""
        name = f"{event.type} {event.id}" + (f" of {event.account}" if event.account else "")
        try:
            answer = await _until_answered(f"Holding {name}", lambda number: self._post(event, format, number))
        except FormatFailed as failure:
            answer = f"not sent. {failure.cause.text()}"
        _say(f"{time.strftime('%X')} {name} -> {answer}")

    async def _post(self, event: _Event, format: Format | None, number: int) -> str:
        code = derived_id("hook", event.account or self._account, event.id)
        delivery = Delivery(code, self._account, "test", event.id, event.type, 0, 0, 0, 0, child=event.account)
        made = render(
            format,
            Content(delivery, event.payload_raw.encode(), event.charge_code, event.order_code),
            number=number,
            at=now(),
            user_agent=_USER_AGENT,
            own_headers={},
            secrets=[self._keys],
        )
        url = URL(made.url(str(self._url)), encoded=True)
        began, timeout = time.monotonic(), aiohttp.ClientTimeout(ANSWER_TIMEOUT)
        try:
            sending = self._http.post(
                url, data=made.body, headers=made.headers, allow_redirects=False, timeout=timeout, **self._route.options
            )
            async with sending as response:
                outcome = f"{response.status} in {(time.monotonic() - began) * 1000:.0f} ms"
                with suppress(aiohttp.ClientError, TimeoutError):  # the status is the answer
                    outcome += f" {(await response.content.read(_SHOWN)).decode(errors='replace')}"
                return " ".join(outcome.split())
        except aiohttp.ClientConnectorCertificateError as error:
            raise _Away(f"{self._route.explain(error)} --skip-verify accepts any certificate.") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise _Away(self._route.explain(error)) from None


async def _until_answered(what: str, call: Callable[[int], Awaitable[T]]) -> T:
    """Repeat `call`, which gets the number of the try, until it is answered. A repeated failure is printed once."""
    number, said = 1, set()
    while True:
        try:
            return await call(number)
        except _Away as away:
            if str(away) not in said:
                said.add(str(away))
                _say(f"{time.strftime('%X')} {what}, and trying again. {away}")
        await asyncio.sleep(min(number * POLL, LONGEST_WAIT))
        number += 1


def _api(key: str) -> _Api:
    try:
        return _Api(_setting("REENVIO_URL", "the API's address"), key)
    except ValueError as error:
        raise Fatal(f"REENVIO_URL is wrong: {error}") from None


def _setting(name: str, meaning: str) -> str:
    if not (value := os.environ.get(name, "").strip()) or not value.isprintable():
        raise Fatal(f"Set {name} to {meaning}")
    return value


def _local_url(text: str) -> URL:
    with suppress(ValueError):
        url = URL(text.strip() if "://" in text else f"http://{text.strip()}")
        if url.scheme in ("http", "https") and url.host and not url.host.isdigit() and url.port:
            return url
    raise Fatal(f"--forward-to takes a URL such as http://localhost:3000/webhooks, not {text!r}")


def _derived_secret(key: str, *, in_hex: bool) -> str:
    """Derive a secret that is the same on every run with this key, so that the local server is set up only once."""
    derived = hmac.digest(key.encode(), b"reenvio listen", "sha256")[:24]
    return derived.hex() if in_hex else f"whsec_{b64encode(derived).decode()}"


def _format(given: FormatAnswer) -> Format:
    pairs = {"headers": list(given.headers.items()), "query": list(given.query.items())}
    template = encode(given.template).decode() if given.body == "template" else None
    return convert({**asdict(given), **pairs, "template": template, "created_at": 0}, Format)


def _say(line: str) -> None:
    print(printable(line), flush=True)
