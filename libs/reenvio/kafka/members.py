"""Asking Kafka who is in a consumer group."""

import asyncio
from contextlib import suppress
from typing import Any

from aiokafka import errors

_NO_COORDINATOR = errors.CoordinatorNotAvailableError, errors.CoordinatorLoadInProgressError, errors.NotCoordinatorError


async def coordinator_and_members(admin: Any, group: str) -> tuple[int, list[str]]:
    """Return the group's coordinator and each member's client id. It waits for a new cluster to choose one."""
    while True:
        with suppress(*_NO_COORDINATOR):
            coordinator = await admin.find_coordinator(group)
            [answer] = await admin.describe_consumer_groups([group], coordinator)
            code, _, _, _, _, members, *_ = answer.groups[0]
            if code:
                raise errors.for_code(code)(group)
            return coordinator, [client_id for _, client_id, *_ in members]
        await asyncio.sleep(0.1)
