"""Reading a receiver's answer. Whatever follows a final status line, that status stands.

aiohttp's parser refuses a whole answer for a malformed header, and the receiver would then get the webhook again. Here
a malformed answer only keeps its connection from being used again.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

MAX_HEAD_BYTES = 300 * 1024  # as in curl; it includes any 1xx answers
_MOST_CHUNKS = 200  # each costs a turn of a loop
_SMALL_HEAD = 2048  # bytes. What a larger head means is not cached

_STATUS_LINE = re.compile(rb"HTTP/(\d(?:\.\d)?)[ \t]+([1-9]\d\d)(?!\d)[^\n]*+(?=\n)", re.IGNORECASE)
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_HEADER = re.compile(  # with the flag on all of it, the search for a line's start would be slow
    rb"\n(?i:(content-length|transfer-encoding|connection|content-type|location|retry-after"
    rb"|reenvio-verification|sg-captcha|x-amzn-waf-action|cf-mitigated|proxy-authenticate))[ \t]*:([^\r\n]*)"
)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,15})(?:[ ;][^\n]*|\r)?\n")


class NotHttp(Exception):
    pass


class _Head(Struct, frozen=True, gc=False):
    status: int
    headers: Mapping[bytes, Sequence[bytes]]
    keeps_connection: bool
    length: int | None  # of the body; None if the connection's end is the body's, and 0 if it is chunked
    is_chunked: bool = False


def _interpret(version: bytes, code: bytes, *fields: tuple[bytes, bytes]) -> _Head:
    status = int(code)
    headers: dict[bytes, list[bytes]] = {}
    for name, value in fields:
        headers.setdefault(name.lower(), []).append(value.strip())
    lengths, codings = headers.get(b"content-length", []), headers.get(b"transfer-encoding")
    connection = b",".join(headers.get(b"connection", ())).lower()
    keeps = b"close" not in connection and (version == b"1.1" or b"keep-alive" in connection)
    if status in (101, 204, 304):
        # If it declares a body all the same, that may still come.
        return _Head(status, headers, keeps and status != 101 and not codings and lengths in ([], [b"0"]), 0)
    if codings and b"chunked" in b",".join(codings).lower():
        return _Head(status, headers, keeps and not lengths, 0, is_chunked=True)
    if len(set(lengths)) == 1 and lengths[0].isdigit() and len(lengths[0]) < 19:
        return _Head(status, headers, keeps, int(lengths[0]))
    return _Head(status, headers, False, None)


# The headers that matter here are mostly the same in all of a receiver's answers.
_interpret_cached = lru_cache(maxsize=256)(_interpret)


def _head_in(data: bytes | bytearray, status_line: re.Match[bytes], end: re.Match[bytes]) -> _Head:
    size = end.start()
    interpret = _interpret_cached if size < _SMALL_HEAD else _interpret
    return interpret(status_line[1], status_line[2], *_HEADER.findall(data, status_line.end(), size))


class Response:
    """An incremental parser of one HTTP response. It keeps the first `keep` bytes of the body."""

    __slots__ = (
        *("_buffer", "_chunks", "_is_reused", "_keep", "_left", "_searched", "_skipped"),
        *("body", "headers", "is_complete", "keeps_connection", "status"),
    )

    def __init__(self, keep: int, *, is_reused: bool) -> None:
        """Start a response. If the connection `is_reused`, late bytes of the previous answer may come first."""
        self.status = 0  # until the head has ended
        self.headers: Mapping[bytes, Sequence[bytes]] = {}  # only those that matter here, by their names in lower case
        self.body = b""
        self.is_complete = False  # or nothing more can be read of it
        self.keeps_connection = False
        self._keep, self._is_reused = keep, is_reused
        self._buffer = bytearray()
        self._searched = self._skipped = 0
        self._left: int | None = None  # of the body or of the chunk; None if the connection's end is the body's
        self._chunks: int | None = None  # how many have begun, if the body is chunked

    def feed(self, data: bytes) -> None:
        """Parse more bytes. Raises NotHttp, but only while there is no status."""
        if not (self.status or self._buffer) and self._read_whole(data):
            return
        self._buffer += data
        if not self.status:
            self._read_head()
        if self.status and not self.is_complete:
            self._read_body()
        if self.is_complete and self._buffer:
            self.keeps_connection = False
            self._buffer.clear()

    def end(self) -> None:
        """Note that the connection has closed. A head that was cut short still counts. Raises NotHttp."""
        if not self.status and self._buffer.strip():
            self.feed(b"\n\n")
        self.is_complete, self.keeps_connection = True, False

    def _read_whole(self, data: bytes) -> bool:
        """Parse `data` if it is exactly one answer of a known length, as most are. Return whether it is."""
        line, end = _STATUS_LINE.match(data), _END_OF_HEAD.search(data)
        if line is None or end is None:
            return False
        head, body = _head_in(data, line, end), data[end.end() :]
        if head.length != len(body) or head.is_chunked or head.status < 200:
            return False
        self.status, self.headers, self.keeps_connection = head.status, head.headers, head.keeps_connection
        self.body, self.is_complete = body[: self._keep], True
        return True

    def _read_head(self) -> None:
        buffer = self._buffer
        while end := _END_OF_HEAD.search(buffer, self._searched):
            line = self._status_line(end.end())
            if line and (line[2] >= b"200" or line[2] == b"101"):
                head = _head_in(buffer, line, end)
                self.status, self.headers, self.keeps_connection = head.status, head.headers, head.keeps_connection
                self._left, self._chunks = head.length, 0 if head.is_chunked else None
            del buffer[: end.end()]
            self._searched, self._skipped = 0, self._skipped + end.end()
            if self.status:
                return
        if self._skipped + len(buffer) > MAX_HEAD_BYTES:
            raise NotHttp
        if self._searched < 256 and b"\n" in buffer:
            self._status_line(len(buffer))  # to fail at once on another protocol
        self._searched = max(len(buffer) - 2, 0)

    def _status_line(self, end: int) -> re.Match[bytes] | None:
        """Find the status line before `end`. Return None if those bytes can be skipped, or raise NotHttp."""
        line = _STATUS_LINE.search(self._buffer, 0, end)
        before = self._buffer[: line.start() if line else self._buffer.rfind(b"\n", 0, end)]
        if before.strip() and not self._is_reused:
            raise NotHttp
        return line

    def _read_body(self) -> None:
        buffer = self._buffer
        while True:
            size = len(buffer) if self._left is None else min(self._left, len(buffer))
            self.body += buffer[: min(size, self._keep - len(self.body))]
            del buffer[:size]
            if self._left is None:
                return
            self._left -= size
            if self._left or self._chunks is None:
                self.is_complete = not self._left
                return
            if not self._begin_chunk(self._chunks):
                return

    def _begin_chunk(self, begun: int) -> bool:
        """Read the next chunk's size, and return whether a chunk has begun."""
        buffer = self._buffer
        line = _CHUNK_SIZE.match(buffer)
        size = int(line[1], 16) if line else None
        if line and size and begun < _MOST_CHUNKS:
            self._left, self._chunks = size, begun + 1
            del buffer[: line.end()]
            return True
        if line and size == 0 and (end := _END_OF_HEAD.search(buffer, line.end() - 1)):
            self.is_complete = True
            del buffer[: end.end()]
        elif size or len(buffer) > 4096 or (not line and b"\n" in buffer[2:]):  # too many, or malformed
            self.is_complete, self.keeps_connection = True, False
        return False
