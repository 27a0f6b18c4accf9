"""One JSON object per line on standard output, from Reenvio and from its libraries alike."""

import asyncio
import logging
import sys
from threading import get_ident
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict

from reenvio.model.times import format_time
from reenvio.runtime.clock import now

_encode = msgspec.json.Encoder(enc_hook=str).encode


class _Lines:
    """A log sink that writes once per turn of the event loop, since a busy dispatcher logs many lines in each."""

    def __init__(self) -> None:
        self.has_info = False
        self.thread = get_ident()  # the event loop's. Only it may touch the waiting lines
        self._waiting: list[bytes] = []

    def write(self, line: bytes) -> None:
        if get_ident() != self.thread:
            _print([line])
            return
        self._waiting.append(line)
        if len(self._waiting) == 1:
            try:
                asyncio.get_running_loop().call_soon(self._flush)
            except RuntimeError:  # no loop is running
                self._flush()

    debug = info = warning = error = critical = write

    def _flush(self) -> None:
        lines, self._waiting = self._waiting, []
        _print(lines)


def _print(lines: list[bytes]) -> None:
    sys.stdout.buffer.write(b"\n".join(lines) + b"\n")
    sys.stdout.buffer.flush()


_lines = _Lines()


def _render(_logger: object, level: str, entry: EventDict) -> bytes:
    if "exc_info" in entry:
        entry = structlog.processors.format_exc_info(None, level, entry)
    return _encode({"time": format_time(now()), "level": level, "event": entry["event"], **entry})


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        extra: dict[str, Any] = {"exc_info": record.exc_info} if record.exc_info else {}
        structlog.get_logger().log(record.levelno, record.getMessage(), logger=record.name, **extra)


def info_quickly(event: str, fields: dict[str, object]) -> None:
    """Log the line that `log.info` would, at a third of the cost. Use it for a line that every attempt has."""
    if _lines.has_info:
        _lines.write(_encode({"time": format_time(now()), "level": "info", "event": event, **fields}))


def configure_logs(level: str) -> None:
    _lines.has_info, _lines.thread = level in ("DEBUG", "INFO"), get_ident()
    structlog.configure(
        processors=[_render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _lines,
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryHandler()], force=True)
    # aiokafka logs every try at a dead broker; Reenvio logs which step is waiting. aiohttp's server
    # logs malformed requests in full, API keys included.
    for name in ("aiokafka", "aiohttp.server"):
        logging.getLogger(name).setLevel(logging.WARNING if level == "DEBUG" else logging.CRITICAL)
