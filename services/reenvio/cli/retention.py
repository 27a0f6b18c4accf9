"""Keeping a command's retention in line with the one that `reenvio migrate` last gave the topics."""

import os
from dataclasses import fields, replace

from reenvio.kafka.clients import Clients, deadline
from reenvio.kafka.topic_requests import Described, describe
from reenvio.kafka.topics import GRACE, SettingsOnCluster, expiring_topics, longest_kept, longest_segment
from reenvio.model.times import format_duration
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings, variable

_VARIABLE = variable("retention")


async def with_migrated_retention(settings: Settings) -> Settings:
    """Take the topics' retention if none is set, and raise Fatal for one that is set and would do harm.

    With a longer one, Kafka deletes held deliveries and history early. With a much shorter one, it keeps erased data
    beyond the erasure's `kafka_clear_at`. That time also depends on the topics' segments, so the result has those too.
    """
    described = await _describe(settings)
    given = {each.name: getattr(settings, each.name) for each in fields(Settings)}
    settings = SettingsOnCluster(**given, segment=longest_segment(described))
    if (migrated := _migrated(settings, described)) is None:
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
    migrated = None if _is_set() else _migrated(settings, await _describe(settings))
    return replace(settings, retention=max(settings.retention, migrated or 0))


def _is_set() -> bool:
    return bool(os.environ.get(_VARIABLE, "").strip())


async def _describe(settings: Settings) -> dict[str, Described]:
    async with Clients(settings).admin_of_command() as admin, deadline():
        return await describe(admin, expiring_topics(settings))


def _migrated(settings: Settings, described: dict[str, Described]) -> Millis | None:
    """Return None if `history` is missing, an ACL hides its settings, or `migrate` did not choose its retention."""
    kept = int(described[settings.topics.history].values.get("retention.ms", 0))
    return kept - GRACE if kept > GRACE else None
