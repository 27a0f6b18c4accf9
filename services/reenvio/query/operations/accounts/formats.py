"""The operator's operations on formats."""

from typing import Annotated

from msgspec import Meta, Raw, Struct, field
from msgspec.structs import asdict, replace

from reenvio.directory.changes import NO_ACCOUNT, SaveFormat
from reenvio.model.audit import Actor
from reenvio.model.errors import Conflict, Invalid
from reenvio.model.formats import (
    BUILT_IN,
    MAX_FORMATS,
    Algorithm,
    BodyKind,
    Encoding,
    Format,
    KeyEncoding,
    check_format,
)
from reenvio.model.templates import compact_json
from reenvio.model.times import format_time
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import NothingNew, RequestSchema, Time
from reenvio.runtime.clock import now

_Texts = Annotated[dict[str, Annotated[str, Meta(max_length=4096)]], Meta(max_length=20)]


class GivenFormat(RequestSchema, kw_only=True):
    """A format. Its texts may hold placeholders such as {type}, and JSON Pointers into `data` such as {/object/id}."""

    body: Annotated[BodyKind, Meta(description="`data` and `form` send the event's `data` alone.")] = "envelope"
    template: Annotated[Raw, Meta(description="Any JSON, if `body` is `template`.")] = field(default_factory=Raw)
    signed: Annotated[str, Meta(max_length=2048, description="What the HMAC covers. It may hold {body}.")] = "{body}"
    algorithm: Algorithm = "sha256"
    encoding: Encoding = "hex"
    key: Annotated[KeyEncoding, Meta(description="How the secret becomes the HMAC's key.")] = "text"
    headers: Annotated[dict[str, str], Meta(max_length=20, description="Values may hold {signature} and {secret}.")]
    url_suffix: Annotated[str, Meta(max_length=1024, description="Added to the URL's path.")] | None = None
    query: Annotated[_Texts, Meta(description="Added to the URL's query. Values may hold {signature}.")] | None = None

    def checked(self, name: str) -> Format:
        """Return the format as it is stored, or raise Invalid."""
        template = bytes(self.template)
        format = Format(
            name,
            now(),
            tuple((header.strip(" "), text.strip(" ")) for header, text in self.headers.items()),
            self.body,
            self.signed,
            self.algorithm,
            self.encoding,
            self.key,
            None if template in (b"", b"null") else compact_json(template),
            (self.url_suffix or "").strip(),
            tuple((self.query or {}).items()),
        )
        check_format(format)
        return format


class FormatView(Struct):
    name: str
    body: BodyKind
    template: Raw
    signed: str
    algorithm: Algorithm
    encoding: Encoding
    key: KeyEncoding
    headers: dict[str, str]
    url_suffix: str
    query: dict[str, str]
    created_at: Time


class ExistingFormat(FormatView, NothingNew):
    pass


async def save_format(
    accounts: AccountStore, actor: Actor, name: str, body: GivenFormat
) -> FormatView | ExistingFormat:
    """Save a format. It cannot be changed afterwards, since past attempts are shown with it."""
    wanted = body.checked(name)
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
    fields = asdict(format)
    fields |= {"headers": dict(format.headers), "query": dict(format.query), "template": Raw(format.template or "null")}
    fields["created_at"] = format_time(format.created_at)
    return FormatView(**fields)
