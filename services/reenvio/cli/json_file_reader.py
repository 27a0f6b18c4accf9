"""A streaming reader for a file that holds one JSON object, an array of objects, or JSON Lines."""

import asyncio
import io
import json
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TypeVar

from reenvio.model.errors import Invalid, Refusal
from reenvio.model.json_input import MAX_BYTES, MAX_DEPTH
from reenvio.runtime.errors import Fatal

T = TypeVar("T")

_CHUNK = 2 * MAX_BYTES
_BATCH = 500
# Used only to find where an object ends. The object's original text is what is passed on.
_scan_json = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode
_SEPARATORS = re.compile(r"[\s,\ufeff]*")  # concatenated files keep their byte-order marks


class JsonFile:
    def __init__(self, name: str, text: IO[str]) -> None:
        self._name = name
        self._text = text
        self._buffer, self._at, self._line = "", 0, 1

    @property
    def line(self) -> int:
        """Return the line on which the object that is being read begins."""
        return self._line

    def failure(self, line: int, cause: object) -> Fatal:
        return Fatal(f"{self._name}, line {line}: {cause}")

    async def batches(self, read: Callable[[bytes], T]) -> AsyncIterator[list[T]]:
        """Apply `read` to each object from the start of the file. A Refusal becomes a Fatal that names the line."""
        batch: list[T] = []
        size = 0
        try:
            for raw in self._objects():
                batch.append(read(raw))
                size += len(raw)
                if len(batch) == _BATCH or size > _CHUNK:
                    yield batch
                    batch, size = [], 0
                    await asyncio.sleep(0)  # a long file must not block the event loop, which serves the connections
        except (Refusal, UnicodeError) as error:
            raise self.failure(self._line, error) from None
        if batch:
            yield batch

    def _objects(self) -> Iterator[bytes]:
        self._text.seek(0)
        self._buffer, self._at, self._line = "", 0, 1
        in_array = False
        if not self._peek():
            raise Invalid("The file is empty")
        while first := self._peek():
            if first == ("]" if in_array else "["):
                in_array, end = not in_array, self._at + 1
            elif first == "{":
                end = self._end_of_object()
                yield self._buffer[self._at : end].encode(errors="surrogateescape")
            else:
                raise Invalid(f"Expected a JSON object, which begins with {{, not with {first!r}")
            self._move_to(end)
        if in_array:
            raise Invalid("The file ends before its array does")

    def _peek(self) -> str:
        """Return the next character after any separators, and buffer enough text for the largest valid object."""
        while True:
            self._move_to(_SEPARATORS.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if len(self._buffer) - self._at > _CHUNK or not (more := self._text.read(_CHUNK)):
                return self._buffer[self._at : self._at + 1]
            self._buffer, self._at = self._buffer[self._at :] + more, 0

    def _end_of_object(self) -> int:
        try:
            return _scan_json(self._buffer, self._at)[1]
        except RecursionError:
            raise Invalid(f"The JSON is nested more than {MAX_DEPTH} deep") from None
        except json.JSONDecodeError as error:
            reached = len(self._buffer) if error.msg.startswith("Unterminated") else error.pos
            if reached - self._at > MAX_BYTES:
                raise Invalid("The JSON is over the limit of 256 KiB") from None
            line = self._line + self._buffer.count("\n", self._at, error.pos)
            raise Invalid(f"The JSON is malformed: {error.msg.removesuffix(' at')} at line {line}") from None

    def _move_to(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._at, position)
        self._at = position


@contextmanager
def open_json(path: Path) -> Iterator[JsonFile]:
    """Open a file, or standard input for `-`. The result can be read twice: to validate it, and to act on it."""
    with ExitStack() as opened:
        try:
            source: IO[bytes] = sys.stdin.buffer if str(path) == "-" else opened.enter_context(path.open("rb"))
        except OSError as error:
            raise Fatal(f"Cannot read {path}: {error.strerror}") from None
        if not source.seekable():
            pipe, source = source, opened.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, source)
        source.seek(0)
        encoding = json.detect_encoding(source.read(4))
        # Invalid UTF-8 is preserved here, so that it can be reported later with its line number.
        text = opened.enter_context(io.TextIOWrapper(source, encoding, errors="surrogateescape", newline=""))
        yield JsonFile("Standard input" if str(path) == "-" else str(path), text)
