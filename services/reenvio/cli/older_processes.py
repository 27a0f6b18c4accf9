"""Refusing an upgrade while an older release is running. Only an API process that has long been idle goes unseen."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from reenvio.history.session import History
from reenvio.kafka.clients import Clients, deadline
from reenvio.kafka.members import coordinator_and_members
from reenvio.model.times import SECOND
from reenvio.model.topics import Topics
from reenvio.runtime.errors import Fatal
from reenvio.runtime.release import RELEASE
from reenvio.runtime.settings import Settings

_LEAVING = 2  # seconds for a server to notice that a client has gone


async def require_stopped(settings: Settings, history: History) -> None:
    """Raise Fatal if an upgrade is due, and Postgres or a consumer group still knows a process of another release."""
    if not await history.schema.needs_upgrade():
        return
    await _until_none(partial(_in_postgres, history), _LEAVING)
    clients = Clients(settings)
    async with clients.admin_of_command() as admin:
        # A process that was killed stays in its group until its session ends.
        await _until_none(partial(_in_groups, admin, settings.topics), clients.session_timeout / SECOND + _LEAVING)


async def _until_none(find: Callable[[], Awaitable[list[str]]], seconds: float) -> None:
    gives_up_at = time.monotonic() + seconds
    while signs := await find():
        if time.monotonic() > gives_up_at:
            raise Fatal(f"An older release is still running, with {', '.join(signs)}: stop it, and then migrate")
        await asyncio.sleep(0.25)


async def _in_postgres(history: History) -> list[str]:
    count = await history.schema.older_connections()
    return [f"{count} connection(s) to the database"] if count else []


async def _in_groups(admin: Any, topics: Topics) -> list[str]:
    signs = []
    for group in map(topics.group, topics.read_by):
        async with deadline(30):
            _, members = await coordinator_and_members(admin, group)
        if count := len(members) - members.count(RELEASE):
            signs.append(f"{count} member(s) of the group {group}")
    return signs
