"""The bytes that a receiver gets. The body is concatenated and never re-encoded, so `data` keeps its bytes."""

from hashlib import sha256
from json.encoder import encode_basestring as _quoted

import msgspec

from reenvio.model.events import InputEvent
from reenvio.model.json_pointer import Finder, Pointer, unwrapped
from reenvio.model.records import Delivery
from reenvio.model.surrogates import hide_halves, restore_halves
from reenvio.model.times import format_time
from reenvio.model.types import BY_ID_ALONE

# The fields before `data` can be found by their names, since a quote within an id or a type follows a backslash.
BEFORE_DATA = b',"data":'
OF_A_COPY = b"{}"  # what is stored as the body of a parent's copy
_LOW_HALF = 2**32 - 1


def event_body(event: InputEvent) -> bytes:
    head = (
        f'{{"id":{_quoted(event.id)},"object":"event","type":{_quoted(event.type)},"mode":"{event.mode}",'
        f'"created_at":"{format_time(event.created_at)}","data":'
    )
    return b"".join((head.encode(), event.data, b"}"))


def about_child(body: bytes, child: str) -> bytes:
    """Return the body as the child's parent gets it."""
    return body.replace(BEFORE_DATA, b',"account":%b%b' % (_quoted(child).encode(), BEFORE_DATA), 1)


def digest(body: bytes, variant: int) -> int:
    """Return the number that tells apart the bodies of one event id. It fits a bigint.

    Its high half is the variant's, so that one event's rows are one range of an index, however many share its id.
    """
    of_body = int.from_bytes(sha256(body).digest()[:8], signed=True)
    return of_body if variant == BY_ID_ALONE else variant & ~_LOW_HALF | of_body & _LOW_HALF


def delivery_body(body: bytes, delivery: Delivery) -> bytes:
    if delivery.body_id == "event":
        return body
    return b'{"id":"%b","event_id"%b' % (delivery.code.encode(), body.removeprefix(b'{"id"'))


def event_type(body: bytes) -> str:
    return msgspec.json.decode(body.partition(b',"type":')[2].partition(b",")[0], type=str)


def event_time(body: bytes) -> bytes:
    return body.partition(b',"created_at":"')[2].partition(b'"')[0]


def event_data(body: bytes) -> bytes:
    return body[body.index(BEFORE_DATA) + len(BEFORE_DATA) : -1]


class _Data(msgspec.Struct):
    object: msgspec.Raw


class _Body(msgspec.Struct):
    data: _Data


def charge_state(body: bytes, pointer: str | None = None) -> msgspec.Raw:
    """Return the charge state that an event holds: at `pointer` within its `data`, or else at `data.object`."""
    if pointer is not None:
        return msgspec.Raw(unwrapped(Finder().find(event_data(body), Pointer.parse(pointer)) or b"{}"))
    return msgspec.Raw(restore_halves(bytes(msgspec.json.decode(hide_halves(body), type=_Body).data.object)))
