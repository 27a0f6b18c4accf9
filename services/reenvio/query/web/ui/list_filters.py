"""Reads a list page's filters, which are the same as the API's, and what was typed into a search box."""

import unicodedata
from typing import TypeVar

from msgspec import to_builtins

from reenvio.model.types import CONTROL
from reenvio.query.operations.paging import PageQuery, WindowQuery
from reenvio.query.operations.schemas import RequestSchema
from reenvio.query.web.query_string import read_query
from reenvio.query.web.ui.request_context import RequestContext

Q = TypeVar("Q", bound=RequestSchema)


def read_filters(context: RequestContext, shape: type[Q], **read_as: str) -> Q:
    """Read filters, with times in the user's zone. Unknown parameters, which a link may have gained, are ignored."""
    names = set(shape.__struct_encode_fields__)
    given = [(read_as.get(name, name), text) for name, text in context.request.query.items()]
    pairs = [
        (name, pasted(text) if name == "account" else text) for name, text in given if name in names - {"from", "to"}
    ]
    if "from" in names:
        pairs += context.time.window(context.form).items()
    return read_query(pairs, shape)


def pasted(text: str) -> str:
    """Remove the spaces and invisible characters that come with an id from a chat or a spreadsheet."""
    text = CONTROL.sub("", text)
    return text.strip("".join(each for each in set(text) if unicodedata.category(each) in ("Zs", "Cf")))


def in_use(query: WindowQuery) -> dict[str, object]:
    """Return the filters that are set, keyed by their query parameter names."""
    paging = PageQuery.__struct_fields__
    return {name: value for name, value in to_builtins(query).items() if value is not None and name not in paging}
