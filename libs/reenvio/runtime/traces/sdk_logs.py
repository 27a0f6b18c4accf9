"""Limits what OpenTelemetry's SDK logs. It warns of each retry and drop, and quotes URLs, headers and answers."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from http import HTTPStatus

import structlog

log = structlog.get_logger()

QUIET_FOR = 60  # seconds, for each of the SDK's loggers
_LIBRARIES = ("opentelemetry", "urllib3", "grpc")
_HARMLESS = {"span", "spans", "traces", *(status.phrase.lower() for status in HTTPStatus)}


class _SeldomHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._quiet_until: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if (moment := time.monotonic()) >= self._quiet_until.get(record.name, moment):
            self._quiet_until[record.name] = moment + QUIET_FOR
            arguments = record.args if isinstance(record.args, tuple) else ()
            cause = str(record.msg) % tuple(map(_shown, arguments)) if arguments else str(record.msg)
            log.warning("spans may be lost", cause=cause)


def _shown(argument: object) -> object:
    if isinstance(argument, BaseException):
        return type(argument).__name__
    if argument is None or isinstance(argument, (int, float, Enum)) or str(argument).lower() in _HARMLESS:
        return argument
    return "***"


@contextmanager
def quieted() -> Iterator[None]:
    """Log at most a line a minute from each logger. After the block, a thread that is still exporting logs nothing."""
    handler = _SeldomHandler()
    for library in map(logging.getLogger, _LIBRARIES):
        library.handlers, library.propagate = [handler], False
    try:
        yield
    finally:
        handler.setLevel(logging.CRITICAL + 1)
