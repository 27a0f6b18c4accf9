"""What these commands share: a backend, request bodies, and asking before a step that cannot be undone."""

import json
import signal
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

import typer

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.history.session import open_history
from reenvio.kafka.connection import connect
from reenvio.model.json_input import read_json
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

B = TypeVar("B", bound=RequestSchema)
POLL = 0.5  # seconds
_QUERY_TIMEOUT = 120  # seconds


@asynccontextmanager
async def open_backend(settings: Settings, *, with_accounts: bool) -> AsyncIterator[Backend]:
    """Open a backend. Reading many accounts takes seconds, and Postgres is reached only when a query needs it."""
    async with AsyncExitStack() as opened:
        settings.require("database_url")
        kafka = await opened.enter_async_context(connect(settings))
        directory, controls = Directory(kafka), Controls(kafka)
        history = await opened.enter_async_context(
            open_history(settings, controls.rules, size=2, timeout=_QUERY_TIMEOUT)
        )
        await opened.enter_async_context(controls.following())
        if with_accounts:
            await opened.enter_async_context(directory.following())
        yield Backend(settings, kafka, directory, controls, history)


def body_of(shape: type[B], fields: Mapping[str, object]) -> B:
    """Validate options as a request's body would be. An option that was not given is None."""
    return read_json(json.dumps({name: value for name, value in fields.items() if value is not None}).encode(), shape)


def whose(account: str | None) -> str:
    return account or "every seller"


def confirm(question: str, *, yes: bool) -> None:
    """Ask the question, and raise Fatal unless the answer is yes."""
    asyncio_handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # that one cannot interrupt a prompt
    try:
        is_confirmed = yes or typer.confirm(question)
    except typer.Abort:
        is_confirmed = False
    finally:
        signal.signal(signal.SIGINT, asyncio_handler)
    if not is_confirmed:
        raise Fatal("Nothing was done. Answer y, or give --yes")
