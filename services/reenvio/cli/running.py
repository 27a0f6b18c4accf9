"""Reading the settings and running a command's coroutine. Imports are deferred, so that `--help` is quick."""

import os
import signal
import sys
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from reenvio.runtime.settings import Settings

T = TypeVar("T")


def read_settings() -> "Settings":
    from reenvio.runtime.settings import Settings

    return Settings.read(os.environ)


def end_on_signal(number: signal.Signals) -> None:
    """Make the signal end the process at once. That is its default action, which a container's PID 1 does not get."""
    signal.signal(number, (lambda *_: os._exit(128 + number)) if os.getpid() == 1 else signal.SIG_DFL)


def run(command: Coroutine[Any, Any, T]) -> T:
    import structlog
    import uvloop

    structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))  # stdout is for the result
    return uvloop.run(command)
