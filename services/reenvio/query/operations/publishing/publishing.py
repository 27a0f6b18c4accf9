"""Operations that publish over HTTP: the platform's events, and a seller's examples and test payments."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from reenvio.directory.vault import Unreadable, Vault
from reenvio.history.rows import Charge
from reenvio.model.encoding import encode
from reenvio.model.errors import Forbidden, Invalid, TooLarge
from reenvio.model.events import Publication
from reenvio.model.json_input import read_items
from reenvio.model.surrogates import replace_halves
from reenvio.model.times import format_time
from reenvio.model.topics import OVER_HTTP, OWN_HEADER, POSTBACK_HEADER, Headers
from reenvio.model.types import Scope
from reenvio.model.urls import Url, credentials, with_credentials
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.publishing.event_types import example_of
from reenvio.query.operations.publishing.input_records import InputRecord, input_record
from reenvio.query.operations.publishing.publish_spans import publish_span
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.clock import new_id, now

MAX_BATCH_EVENTS, MAX_BATCH_BYTES = 1000, 4 * 1024 * 1024


class Batch(RequestSchema):
    events: Annotated[list[Publication], Meta(max_length=MAX_BATCH_EVENTS)]


class _GivenBatch(RequestSchema):
    events: Raw


class Published(Struct):
    id: str


class PublishedBatch(Struct):
    ids: Annotated[list[str], Meta(description="In the order of `events`.")]


class Payment(RequestSchema, kw_only=True):
    deliver: Annotated[bool, Meta(description="False pays it with no webhook.")] = True


class Example(RequestSchema, kw_only=True):
    type: Annotated[str, Meta(description="One of `/v1/event-types`.")]


async def publish(backend: Backend, event_json: bytes, traceparent: str = "", idempotency_key: str = "") -> Published:
    """Publish an event. The answer comes once Kafka has it.

    If it has no `id`, an `Idempotency-Key` gives it one, so that a repeat makes no second event.
    """
    with publish_span(backend, traceparent) as (headers, attributes):
        published = await _publish(backend, event_json, headers, idempotency_key)
        attributes["reenvio.event.id"] = published.id
    return published


async def publish_batch(
    backend: Backend, batch_json: bytes, traceparent: str = "", idempotency_key: str = ""
) -> PublishedBatch:
    """Publish up to 1,000 events, in 4 MiB at most. One bad event refuses them all, and is named by its index.

    An `Idempotency-Key` gives ids to those that have none, so that a repeat makes no second events.
    """
    with publish_span(backend, traceparent) as (headers, attributes):
        published = await _publish_batch(backend, batch_json, headers, idempotency_key)
        attributes["messaging.batch.message_count"] = len(published.ids)
    return published


async def _publish_batch(backend: Backend, batch_json: bytes, headers: Headers, key: str) -> PublishedBatch:
    events = read_items(batch_json, _GivenBatch, "events")
    if len(events) > MAX_BATCH_EVENTS:
        raise Invalid(f"`events` has {len(events):,} events, over the limit of {MAX_BATCH_EVENTS:,}", field="events")
    checked = []
    for index, event_json in enumerate(events):
        try:
            checked.append(await _checked(backend, event_json, headers, key, index))
        except (Invalid, TooLarge) as refusal:
            raise refusal.of_item(f"events[{index}]") from None
    await backend.kafka.writer.write_now(each.record for each in checked)
    return PublishedBatch([each.event_id for each in checked])


async def _publish(backend: Backend, event_json: bytes, headers: Headers, key: str = "") -> Published:
    checked = await _checked(backend, event_json, headers, key, 0)
    await backend.kafka.writer.write_now([checked.record])
    return Published(checked.event_id)


async def _checked(backend: Backend, event_json: bytes, headers: Headers, key: str, index: int) -> InputRecord:
    checked = input_record(backend.settings, event_json, OVER_HTTP, key=key, index=index, headers=headers)
    await backend.accounts.named(checked.account)
    return checked


async def publish_example(backend: Backend, scope: Scope, body: Example) -> Published:
    """Publish a type's example as a test-mode event. It goes wherever any other would."""
    if scope.mode != "test":
        raise Forbidden("An example can be published only in test mode", reason="test_mode_only")
    example = Publication(*scope, body.type.strip(), Raw(await example_of(backend.catalogue, body.type)))
    return await _publish(backend, encode(example), [OWN_HEADER])


async def pay_test_charge(backend: Backend, scope: Scope, charge_id: str, body: Payment) -> Published:
    """Publish `charge.paid` for a test-mode charge, known or new."""
    if scope.mode != "test":
        raise Forbidden("Charges can be paid this way only in test mode")
    await backend.history.require_current(scope)  # or a known charge could look new, and lose its postback URL
    async with backend.history.session(scope) as session:
        charge = await session.charges.get(scope, charge_id) or Charge(None, None, False, None, None)
    known = replace_halves(bytes(charge.state)) if charge.state else encode({"id": charge_id})
    url, headers = _postback(charge.postback, backend.accounts.vault)
    paid = Publication(
        account=scope.account,
        mode=scope.mode,
        type="charge.paid",
        data=Raw(encode({"object": msgspec.json.decode(known, type=dict[str, Raw]) | {"status": "paid"}})),
        id=new_id("evt"),
        created_at=format_time(max(now(), charge.happened_at or 0)),  # on a tie, the later publication wins
        postback_url=Raw(encode(url)),
        charge_code=charge_id,
        order_code=charge.order_code,
        deliver=body.deliver,
    )
    return await _publish(backend, encode(paid), [OWN_HEADER, *headers])


def _postback(url: Url | None, vault: Vault) -> tuple[str | None, Headers]:
    """Return the URL for the event, without credentials, and the header that has them encrypted."""
    if url is None or url.invalid_because:
        return None, []
    try:
        basic = credentials(url, vault.open)
    except Unreadable:  # their key has been dropped
        basic = None
    sealed = [(POSTBACK_HEADER, vault.seal(with_credentials(url, basic), POSTBACK_HEADER).encode())] if basic else []
    return with_credentials(url, None), sealed
