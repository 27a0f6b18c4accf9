"""Applying endpoints' filters to stored events, for the replays that make first attempts."""

from collections.abc import Sequence
from functools import partial

from reenvio.model.accounts import Endpoint
from reenvio.model.filters import Body
from reenvio.postgres import events
from reenvio.postgres.bodies import body_of
from reenvio.postgres.database import Connection, Row

_AT_ONCE = 50  # events; a body may be 256 KiB


async def pass_filters(connection: Connection, wanted: Sequence[tuple[Row, Endpoint | None]]) -> list[bool]:
    """Whether each row's event passes the filter of its endpoint. An event is read only if there is one."""
    passes = [not (endpoint and endpoint.filter) for _, endpoint in wanted]
    to_check = [(index, row, to.filter) for index, (row, to) in enumerate(wanted) if to and to.filter]
    for start in range(0, len(to_check), _AT_ONCE):
        some = to_check[start : start + _AT_ONCE]
        found = await events.for_rows(connection, [row for _, row, _ in some])
        for (index, _, filter), event in zip(some, found, strict=True):
            passes[index] = event is not None and Body(partial(body_of, event)).passes(filter)
    return passes
