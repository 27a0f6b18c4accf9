"""How a cancellation or an erasure selects events: by lists of ids and codes, and by their place in the input."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from reenvio.controls.records import MAX_CODES, InputEnds
from reenvio.kafka.connection import Kafka
from reenvio.model.errors import Invalid
from reenvio.model.events import EVENT_ID, ID_RULE, MAX_NAME
from reenvio.model.types import CONTROL

GivenCodes = Annotated[list[str | int], Meta(max_length=MAX_CODES)]
Unmatched = Annotated[list[str], Meta(description="The codes and ids that match nothing.")]


def checked_ids(given: Sequence[str | int]) -> tuple[str, ...]:
    ids = tuple(dict.fromkeys(str(each).strip() for each in given))
    for each in ids:
        if not EVENT_ID.fullmatch(each):
            raise Invalid(f"`event_ids` holds {each[:40]!r}; an id is {ID_RULE}", field="event_ids")
    return ids


def checked_codes(given: Sequence[str | int], name: str) -> tuple[str, ...]:
    """Check codes, keeping each with and without its outer spaces: they may be pasted, or part of the code."""
    codes = []
    for text in map(str, given):
        code = text.strip()
        if not 0 < len(code) <= MAX_NAME or CONTROL.search(code):
            raise Invalid(f"`{name}` holds {text[:40]!r}; a code is 1 to 128 printable characters", field=name)
        codes += [code] if CONTROL.search(text) or len(text) > MAX_NAME else [code, text]
    return tuple(dict.fromkeys(codes))


async def input_ends(kafka: Kafka) -> InputEnds:
    await kafka.count_partitions()
    partitions = {topic: kafka.partitions(topic) for topic in kafka.topics.inputs}
    ends = await kafka.log_ends([each for own in partitions.values() for each in own])
    return {topic: tuple(ends[each] for each in own) for topic, own in partitions.items()}
