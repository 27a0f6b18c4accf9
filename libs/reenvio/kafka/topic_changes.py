"""Giving topics as many of their settings as the cluster allows, and stopping if it refuses a required one.

A refusal's words are only passed on. What was refused is found by asking for one setting at a time.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping
from typing import Any

from reenvio.kafka.topic_requests import Described, Refusals, TopicShape, alter, create, defaults, describe
from reenvio.kafka.topic_settings import Shortfall, TopicSetting, is_same
from reenvio.runtime.errors import Fatal

WantedSettings = Mapping[str, Mapping[str, TopicSetting]]  # by topic, and then by name

IN_SYNC = "min.insync.replicas"
# Seconds until an accepted value that does not show counts as ignored. For a required one, that ends the command.
_WAIT_FOR_OPTIONAL, _WAIT_FOR_REQUIRED = 10, 40


async def create_topics(admin: Any, shapes: Mapping[str, TopicShape], wanted: WantedSettings) -> None:
    """Create the topics with all their settings or, failing that, the required ones. `configure` adds the others."""
    left = list(shapes)
    choices: list[Callable[[TopicSetting], bool]] = [
        lambda _: True,
        lambda each: not each.cost or each.name == IN_SYNC,  # a cluster's rules may demand it
        lambda each: not each.cost,
    ]
    for is_chosen in choices:
        configs = {topic: _config(*filter(is_chosen, wanted[topic].values())) for topic in left}
        if not (left := list(await create(admin, shapes, configs))):
            return
    await _create_with_defaults(admin, {topic: shapes[topic] for topic in left}, wanted)


async def _create_with_defaults(admin: Any, shapes: Mapping[str, TopicShape], wanted: WantedSettings) -> None:
    """Leave out the required settings that the cluster's defaults meet, or raise Fatal with what it refuses."""
    given = await defaults(admin, shapes)
    configs = {
        topic: _config(*(it for it in wanted[topic].values() if not (it.cost or it.is_met_by(values.get(it.name)))))
        for topic, values in given.items()
    }
    for topic, words in (await create(admin, shapes, configs)).items():
        if await create(admin, shapes, {topic: {}}, dry_run=True):
            partitions, replicas = shapes[topic]
            raise Fatal(
                f"Kafka refused to create {topic} with {partitions} partition(s) and {replicas} replica(s): {words}"
            )
        for name, value in configs[topic].items():
            if alone := await create(admin, shapes, {topic: {name: value}}, dry_run=True):
                raise _cannot_do_without(topic, wanted[topic][name], alone[topic])
        together = ", ".join(map("=".join, configs[topic].items()))
        raise Fatal(f"Kafka refused to create {topic} with {together}: {words}")


async def read_settings(admin: Any, topics: Collection[str]) -> dict[str, Described]:
    """Describe topics that exist. Raises Fatal if the cluster will not."""
    found = await describe(admin, topics)
    while any(each.is_missing for each in found.values()):  # brokers learn of a new topic a moment later
        await asyncio.sleep(0.05)
        found = await describe(admin, topics)
    for topic, described in found.items():
        if described.error:
            raise Fatal(f"Kafka refused to configure {topic}: {described.error}")
    return found


async def configure(
    admin: Any, wanted: WantedSettings, before: Mapping[str, Described]
) -> tuple[list[str], list[Shortfall]]:
    """Change the settings that differ. Return the topics that changed, and the optional settings that they lack."""
    differing: dict[str, dict[str, TopicSetting]] = {}  # by name, and then by topic
    for topic, settings in wanted.items():
        for name, setting in settings.items():
            # A default that happens to be right is overridden too, since the cluster's defaults may change.
            if not (name in before[topic].overridden and is_same(before[topic].values.get(name), str(setting.value))):
                differing.setdefault(name, {})[topic] = setting
    for name, settings in differing.items():  # so that a refused retention is not left on some of the topics
        if required := {topic: str(each.value) for topic, each in settings.items() if not each.cost}:
            _check(settings, before, await alter(admin, name, required, dry_run=True))
    accepted: dict[tuple[str, str], str] = {}
    for name, settings in differing.items():
        accepted |= {(topic, name): value for topic, value in (await _set(admin, name, settings, before)).items()}
    after = await _once_applied(admin, wanted, accepted) if accepted else before

    shortfalls = []
    for name, settings in differing.items():
        for topic, setting in settings.items():
            actual = after[topic].values.get(name, accepted.get((topic, name)))
            if not setting.can_do_with(actual):
                raise _cannot_do_without(topic, setting, f"the topic still has {actual}")
            if not setting.is_met_by(actual):
                shortfalls.append(Shortfall(topic, setting, actual))
    changed = {topic for topic, name in accepted if before[topic].values.get(name) != after[topic].values.get(name)}
    return [topic for topic in wanted if topic in changed], shortfalls


async def _set(
    admin: Any, name: str, settings: Mapping[str, TopicSetting], before: Mapping[str, Described]
) -> dict[str, str]:
    """Ask for each topic's values in turn, and return the one that was accepted, for the topics that took any."""
    left = {topic: each.values_to_try(before[topic].values.get(name)) for topic, each in settings.items()}
    accepted: dict[str, str] = {}
    while asked := {topic: values.pop(0) for topic, values in left.items()}:
        refusals = await alter(admin, name, asked)
        accepted |= {topic: value for topic, value in asked.items() if topic not in refusals}
        left = {topic: left[topic] for topic in refusals if left[topic]}
        _check(settings, before, {topic: words for topic, words in refusals.items() if topic not in left})
    return accepted


async def _once_applied(
    admin: Any, wanted: WantedSettings, accepted: Mapping[tuple[str, str], str]
) -> dict[str, Described]:
    """Describe the topics once they show these values, so that a process that starts next reads no old one."""
    began, pause = time.monotonic(), 0.05
    while True:
        found = await read_settings(admin, wanted)
        waits = [
            _WAIT_FOR_OPTIONAL if wanted[topic][name].cost else _WAIT_FOR_REQUIRED
            for (topic, name), value in accepted.items()
            if not is_same(found[topic].values.get(name, value), value)
        ]
        if time.monotonic() - began >= max(waits, default=0):
            return found
        await asyncio.sleep(pause)
        pause = min(2 * pause, 1)


def _check(settings: Mapping[str, TopicSetting], before: Mapping[str, Described], refusals: Refusals) -> None:
    for topic, words in refusals.items():
        if not settings[topic].can_do_with(before[topic].values.get(settings[topic].name)):
            raise _cannot_do_without(topic, settings[topic], words)


def _cannot_do_without(topic: str, setting: TopicSetting, words: str) -> Fatal:
    needed = f"at least {setting.worst}" if setting.worst else "it"
    return Fatal(f"Kafka refused {setting.name}={setting.value} for {topic}, and Reenvio needs {needed}: {words}")


def _config(*settings: TopicSetting) -> dict[str, str]:
    return {each.name: str(each.value) for each in settings}
