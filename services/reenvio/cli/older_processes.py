"""Refusing an upgrade while an older release is running. Only an API process that has long been idle goes unseen."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from reenvio.kafka.clients import Clients, Refused, deadline, started
from reenvio.kafka.members import coordinator_and_members
from reenvio.model.errors import Unavailable
from reenvio.model.times import SECOND
from reenvio.model.topics import Topics
from reenvio.postgres.database import Database
from reenvio.postgres.schema import older_connections
from reenvio.runtime.errors import Fatal
from reenvio.runtime.release import RELEASE
from reenvio.runtime.settings import Settings

_LEAVING = 2  # seconds for a server to notice that a client has gone


async def require_stopped(settings: Settings, database: Database) -> None:
    """Raise Fatal if Postgres or a consumer group still knows a process of another release."""
    await _until_none(partial(_in_postgres, database), _LEAVING)
    clients = Clients(settings)
    try:
        async with started(clients.admin()) as admin:
            # A process that was killed stays in its group until its session ends.
            await _until_none(partial(_in_groups, admin, settings.topics), clients.session_timeout / SECOND + _LEAVING)
    except Refused as refusal:
        raise Fatal(str(refusal)) from None
    except Unavailable:
        raise clients.unreachable() from None


async def _until_none(find: Callable[[], Awaitable[list[str]]], seconds: float) -> None:
    gives_up_at = time.monotonic() + seconds
    while signs := await find():
        if time.monotonic() > gives_up_at:
            raise Fatal(f"An older release is still running, with {', '.join(signs)}: stop it, and then migrate")
        await asyncio.sleep(0.25)


async def _in_postgres(database: Database) -> list[str]:
    count = await older_connections(database)
    return [f"{count} connection(s) to the database"] if count else []


async def _in_groups(admin: Any, topics: Topics) -> list[str]:
    signs = []
    for group in map(topics.group, topics.read_by):
        async with deadline(30):
            _, members = await coordinator_and_members(admin, group)
        if count := len(members) - members.count(RELEASE):
            signs.append(f"{count} member(s) of the group {group}")
    return signs
