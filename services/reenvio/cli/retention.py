"""Keeping a command's retention in line with the one that `reenvio migrate` last gave the topics."""

import os
from dataclasses import replace

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from reenvio.kafka.clients import Clients, deadline
from reenvio.kafka.topics import GRACE, longest_kept
from reenvio.model.times import format_duration
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings, variable

_VARIABLE = variable("retention")


async def with_migrated_retention(settings: Settings) -> Settings:
    """Take the topics' retention if none is set, and raise Fatal for one that is set and would do harm.

    With a longer one, Kafka deletes held deliveries and history early. With a much shorter one, it keeps erased data
    beyond the erasure's `kafka_clear_at`.
    """
    if (migrated := await _migrated(settings)) is None:
        return settings
    agreed = replace(settings, retention=migrated)
    if not _is_set():
        return agreed
    if settings.retention > migrated or longest_kept(settings) < longest_kept(agreed):
        raise Fatal(
            f"{_VARIABLE} is {format_duration(settings.retention)}, but the topics are set for "
            f"{format_duration(migrated)}: run `reenvio migrate` with it first"
        )
    return settings


async def without_shortening_retention(settings: Settings) -> Settings:
    """Keep a longer retention unless one is set, since shortening it deletes history."""
    migrated = None if _is_set() else await _migrated(settings)
    return replace(settings, retention=max(settings.retention, migrated or 0))


def _is_set() -> bool:
    return bool(os.environ.get(_VARIABLE, "").strip())


async def _migrated(settings: Settings) -> Millis | None:
    """Return None if `history` is missing, an ACL hides its settings, or `migrate` did not choose its retention."""
    clients = Clients(settings)
    async with clients.admin_of_command() as admin, deadline():
        history = ConfigResource(ConfigResourceType.TOPIC, settings.topics.history, {"retention.ms": None})
        [described] = await admin.describe_configs([history])
    return next((int(kept) - GRACE for _, kept, *_ in described.resources[0][4] if int(kept) > GRACE), None)
