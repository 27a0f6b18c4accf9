"""Requests that create topics, and read or change their settings. Each covers many topics, since clusters ration them.

aiokafka lacks two. Its AlterConfigs sends all of a topic's settings again, which fails where one of them may be given
only at creation. Its CreateTopics does not say which settings a topic would get.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from aiokafka import errors
from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.protocol.admin import AlterConfigsResponse_v0
from aiokafka.protocol.api import Request, RequestStruct, Response
from aiokafka.protocol.types import Array, Boolean, CompactArray, CompactString, Int8, Int16, Int32, Schema, String

from reenvio.runtime.errors import Fatal

_SET_ON_THE_TOPIC = 1  # Kafka's code for the source of a config value
_SET = 0  # its code for the operation that gives a setting a value
_TIMEOUT_MS = 20_000
# Clusters refuse a setting or a value with any of these, and their words need not name it.
_REFUSED = (errors.PolicyViolationError, errors.InvalidConfigurationError, errors.InvalidRequestError)
_UNSUPPORTED = (errors.IncompatibleBrokerVersion, NotImplementedError)  # aiokafka's, for a request that a broker lacks

Refusals = dict[str, str]  # the broker's words, by topic


class TopicShape(NamedTuple):
    partitions: int
    replicas: int


class Described(NamedTuple):
    values: dict[str, str]  # those in force, the cluster's defaults included
    overridden: frozenset[str] = frozenset()  # the names of those that are set on the topic
    error: str = ""  # why there are none
    is_missing: bool = False


async def describe(admin: Any, topics: Iterable[str]) -> dict[str, Described]:
    [answer] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic) for topic in topics])
    return {
        topic: Described(
            {name: value for name, value, *_ in entries if value is not None},
            frozenset(name for name, _, _, source, *_ in entries if source == _SET_ON_THE_TOPIC),
            _words(code, message) if code else "",
            errors.for_code(code) is errors.UnknownTopicOrPartitionError,
        )
        for code, message, _, topic, entries in answer.resources
    }


async def create(
    admin: Any, shapes: Mapping[str, TopicShape], configs: Mapping[str, dict[str, str]], *, dry_run: bool = False
) -> Refusals:
    """Create the topics of `configs`, and return those that the cluster's rules refuse. Other errors raise Fatal."""
    new = [NewTopic(topic, *shapes[topic], topic_configs=config) for topic, config in configs.items()]
    answer = await admin.create_topics(new, validate_only=dry_run)
    return _refusals("create", answer.topic_errors)


async def alter(admin: Any, name: str, values: Mapping[str, str], *, dry_run: bool = False) -> Refusals:
    """Give one setting a value on each topic, and return those that refuse it. Other errors raise Fatal."""
    try:
        answer = await admin._send_request(_Alter(name, values, dry_run=dry_run))
    except _UNSUPPORTED:
        return dict.fromkeys(values, "the cluster does not support IncrementalAlterConfigs")
    return _refusals("configure", ((topic, code, message) for code, message, _, topic in answer.resources))


async def defaults(admin: Any, shapes: Mapping[str, TopicShape]) -> dict[str, dict[str, str]]:
    """Return the values that each topic would have if it were created with no settings, as far as the cluster says."""
    try:
        answer = await admin._send_to_controller(_Preview(shapes))
    except _UNSUPPORTED:
        return {topic: {} for topic in shapes}
    return {topic: {name: value for name, value, *_ in entries or ()} for topic, *_, entries in answer.topics}


def _refusals(action: str, results: Iterable[tuple[str, int, str | None]]) -> Refusals:
    refusals = {}
    for topic, code, message in results:
        if errors.for_code(code) in _REFUSED:
            refusals[topic] = _words(code, message)
        elif code and errors.for_code(code) is not errors.TopicAlreadyExistsError:
            raise Fatal(f"Kafka refused to {action} {topic}: {_words(code, message)}")
    return refusals


def _words(code: int, message: str | None) -> str:
    return " ".join((message or "").split()) or f"error {code} ({errors.for_code(code).message})"


_TEXT, _COMPACT_TEXT = String("utf-8"), CompactString("utf-8")


class _AlterAnswer(Response):  # type: ignore[misc]
    API_KEY, API_VERSION, SCHEMA = 44, 0, AlterConfigsResponse_v0.SCHEMA


class _AlterFields(RequestStruct):  # type: ignore[misc]
    """IncrementalAlterConfigs."""

    API_KEY, API_VERSION, RESPONSE_TYPE = 44, 0, _AlterAnswer
    _CONFIGS = Array(("name", _TEXT), ("operation", Int8), ("value", _TEXT))
    SCHEMA = Schema(
        ("resources", Array(("type", Int8), ("name", _TEXT), ("configs", _CONFIGS))), ("validate_only", Boolean)
    )


class _PreviewAnswer(Response):  # type: ignore[misc]
    API_KEY, API_VERSION = 19, 5
    _CONFIGS = CompactArray(
        ("name", _COMPACT_TEXT),
        ("value", _COMPACT_TEXT),
        ("read_only", Boolean),
        ("source", Int8),
        ("is_sensitive", Boolean),
        tagged_fields=(),
    )
    _TOPICS = CompactArray(
        ("name", _COMPACT_TEXT),
        ("error_code", Int16),
        ("error_message", _COMPACT_TEXT),
        ("partitions", Int32),
        ("replicas", Int16),
        ("configs", _CONFIGS),
        tagged_fields=(),
    )
    SCHEMA = Schema(("throttle_time_ms", Int32), ("topics", _TOPICS), tagged_fields=())


class _PreviewFields(RequestStruct):  # type: ignore[misc]
    """CreateTopics, in the first version that answers with the settings. Its assignments and configs stay empty."""

    API_KEY, API_VERSION, RESPONSE_TYPE = 19, 5, _PreviewAnswer
    _TOPICS = CompactArray(
        ("name", _COMPACT_TEXT),
        ("partitions", Int32),
        ("replicas", Int16),
        ("assignments", CompactArray(Int32)),
        ("configs", CompactArray(Int32)),
        tagged_fields=(),
    )
    SCHEMA = Schema(("topics", _TOPICS), ("timeout_ms", Int32), ("validate_only", Boolean), tagged_fields=())


class _Alter(Request[_AlterFields]):  # type: ignore[misc]
    API_KEY = 44

    def __init__(self, name: str, values: Mapping[str, str], *, dry_run: bool) -> None:
        self._resources = [(ConfigResourceType.TOPIC, topic, [(name, _SET, value)]) for topic, value in values.items()]
        self._dry_run = dry_run

    def build(self, version: type[_AlterFields]) -> _AlterFields:
        return version(self._resources, self._dry_run)


class _Preview(Request[_PreviewFields]):  # type: ignore[misc]
    API_KEY = 19

    def __init__(self, shapes: Mapping[str, TopicShape]) -> None:
        self._shapes = shapes

    def build(self, version: type[_PreviewFields]) -> _PreviewFields:
        topics: list[object] = [(topic, *shape, [], []) for topic, shape in self._shapes.items()]
        return version(topics=topics, timeout_ms=_TIMEOUT_MS, validate_only=True)
