"""Reads a list page's filters, which are the same as the API's, from its query string."""

from typing import TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from reenvio.query.dashboard.request_context import RequestContext
from reenvio.query.operations.schemas import PageQuery, WindowQuery
from reenvio.query.query_string import read_query

Q = TypeVar("Q", bound=WindowQuery)


def read_filters(context: RequestContext, shape: type[Q]) -> Q:
    """Times are read in the user's time zone. Unknown parameters, which a link may have gained, are ignored."""
    pairs = context.request.query.items()
    query = read_query([(name, text) for name, text in pairs if name in shape.__struct_encode_fields__], shape)
    return replace(query, since=context.time.typed(query.since, "from"), until=context.time.typed(query.until, "to"))


def in_use(query: WindowQuery) -> dict[str, object]:
    """The filters that are set, keyed by their query parameter names."""
    paging = PageQuery.__struct_fields__
    return {name: value for name, value in to_builtins(query).items() if value is not None and name not in paging}
