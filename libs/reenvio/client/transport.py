"""The client's HTTP layer: encodes a request, and decodes the response or raises ReenvioError."""

import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from types import NoneType
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import aiohttp
import msgspec
from msgspec import Struct
from yarl import URL

from reenvio.client.errors import ReenvioError
from reenvio.model.route_segments import segment
from reenvio.runtime.tls import for_https

T = TypeVar("T")

_ON_THE_WIRE = {"since": "from", "until": "to"}  # `from` cannot be a keyword argument
_encode = msgspec.json.Encoder(decimal_format="number").encode


class Page(Struct, Generic[T]):
    data: list[T]
    has_more: bool
    next_cursor: str | None = None


class _Problem(Struct):
    code: str
    message: str
    request_id: str
    reason: str | None = None
    field: str | None = None


class _Failure(Struct):
    error: _Problem


class Transport:
    def __init__(self, url: str, headers: dict[str, str], timeout: float, **options: Any) -> None:
        """Open a session. `options` are for each of aiohttp's requests."""
        if URL(url).scheme not in ("http", "https"):
            raise ValueError(f"The URL must begin with https:// or http://, not {url!r}")
        self._base = str(URL(url)).rstrip("/")
        self._timeout = timeout
        self._headers = headers | {"Content-Type": "application/json"}  # aiohttp shows a session's own to a proxy
        self._options = {"ssl": for_https(), **options} if URL(url).scheme == "https" else options
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(timeout))

    async def close(self) -> None:
        await self._session.close()

    async def call(
        self,
        method: str,
        path: Sequence[str],
        shape: type[T],
        given: Mapping[str, Any] | bytes = b"",
        *,
        renamed: Mapping[str, str] = _ON_THE_WIRE,
        idempotency_key: str | None = None,
    ) -> T:
        """Make a request. `path` is the segments after /v1, and `given` is a GET's query or any other method's body."""
        headers = self._headers | ({"Idempotency-Key": idempotency_key} if idempotency_key else {})
        async with self._request(method, path, given, renamed, headers=headers) as response:
            return _read(response.status, await response.read(), shape)

    async def download(self, path: Sequence[str], query: Mapping[str, Any]) -> AsyncIterator[bytes]:
        """Yield a response's body in pieces. The timeout applies to each piece, and not to the whole."""
        timeout = aiohttp.ClientTimeout(connect=self._timeout, sock_read=self._timeout)
        async with self._request("GET", path, query, _ON_THE_WIRE, headers=self._headers, timeout=timeout) as response:
            if response.status != 200:
                _read(response.status, await response.read(), NoneType)
            async for piece in response.content.iter_any():
                yield piece

    @asynccontextmanager
    async def _request(
        self,
        method: str,
        path: Sequence[str],
        given: Mapping[str, Any] | bytes,
        renamed: Mapping[str, str],
        **options: Any,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        url = "/".join([self._base, "v1", *map(segment, path)])
        if not isinstance(given, bytes):
            fields = {renamed.get(name, name): value for name, value in given.items()}
            if method == "GET":
                present = {name: value for name, value in msgspec.to_builtins(fields).items() if value is not None}
                url, given = f"{url}?{urlencode(present, doseq=True)}", b""
            else:
                given = _encode(fields)
        try:
            async with self._session.request(
                method, URL(url, encoded=True), data=given or None, allow_redirects=False, **self._options, **options
            ) as response:
                yield response
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ReenvioError(f"Reenvio did not answer: {str(error) or 'it took too long'}") from error

    async def every(
        self,
        path: Sequence[str],
        shape: type[Page[T]],
        filters: Mapping[str, Any],
        *,
        renamed: Mapping[str, str] = _ON_THE_WIRE,
    ) -> AsyncIterator[T]:
        """Yield the items of a list, fetching a page at a time."""
        query = {**filters, "limit": 100}
        while True:
            page = await self.call("GET", path, shape, query, renamed=renamed)
            for item in page.data:
                yield item
            if not page.has_more:
                return
            query["cursor"] = page.next_cursor


def _read(status: int, body: bytes, shape: type[T]) -> T:
    try:
        if status < 300:
            # A payload may hold a number beyond a float's range, or half of an emoji. msgspec would refuse both.
            return msgspec.convert(json.loads(body or b"null"), shape)
        problem = msgspec.json.decode(body, type=_Failure).error
    except ValueError as error:  # such as a proxy's error page
        raise ReenvioError(f"The answer, of status {status}, is not Reenvio's") from error
    raise ReenvioError(problem.message, problem.code, problem.reason, problem.request_id, problem.field)
