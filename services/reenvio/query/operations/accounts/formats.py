"""The operator's operations on formats."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from reenvio.directory.changes import NO_ACCOUNT, SaveFormat
from reenvio.model.audit import Actor
from reenvio.model.errors import Conflict, Invalid
from reenvio.model.formats import BUILT_IN, MAX_FORMATS, Algorithm, BodyKind, Encoding, Format, check_format
from reenvio.model.times import format_time
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import NothingNew, RequestSchema, Time
from reenvio.runtime.clock import now


class GivenFormat(RequestSchema, kw_only=True):
    """A format. It may hold {timestamp}, {timestamp_ms}, {event_id}, {delivery_code}, {type} and {attempt}."""

    body: Annotated[BodyKind, Meta(description="`data` sends the event's `data` alone.")] = "envelope"
    signed: Annotated[str, Meta(max_length=256, description="What the HMAC covers. It may hold {body}.")] = "{body}"
    algorithm: Algorithm = "sha256"
    encoding: Encoding = "hex"
    headers: Annotated[dict[str, str], Meta(max_length=20, description="Values may hold {signature} and {secret}.")]


class FormatView(Struct):
    name: str
    body: BodyKind
    signed: str
    algorithm: Algorithm
    encoding: Encoding
    headers: dict[str, str]
    created_at: Time


class ExistingFormat(FormatView, NothingNew):
    pass


async def save_format(
    accounts: AccountStore, actor: Actor, name: str, body: GivenFormat
) -> FormatView | ExistingFormat:
    """Save a format. It cannot be changed afterwards, since past attempts are shown with it."""
    headers = tuple((header.strip(" "), template.strip(" ")) for header, template in body.headers.items())
    check_format(wanted := Format(name, now(), headers, body.body, body.signed, body.algorithm, body.encoding))
    if name == BUILT_IN:
        raise Conflict(f"{BUILT_IN!r} is the name of the built-in format")
    is_new = False

    def decide() -> list[SaveFormat]:
        nonlocal is_new
        is_new = name not in accounts.formats
        if is_new and len(accounts.formats) >= MAX_FORMATS:
            raise Invalid(f"An installation may have {MAX_FORMATS} formats")
        return [SaveFormat(wanted)] if is_new else []

    await accounts.directory.change(actor, NO_ACCOUNT, decide)
    saved = accounts.formats[name]
    if format_view(saved) != format_view(replace(wanted, created_at=saved.created_at)):
        raise Conflict(f"The format {name!r} exists and differs; save this one under a new name")
    return format_view(saved) if is_new else ExistingFormat(**asdict(format_view(saved)))


async def list_formats(accounts: AccountStore, query: PageQuery) -> Page[FormatView]:
    """List formats, but for the built-in one."""
    await accounts.directory.catch_up()
    return page_in_memory(accounts.formats.values(), query, format_view)


def format_view(format: Format) -> FormatView:
    how = format.body, format.signed, format.algorithm, format.encoding
    return FormatView(format.name, *how, dict(format.headers), format_time(format.created_at))
