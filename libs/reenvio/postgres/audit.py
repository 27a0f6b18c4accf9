"""Storing and listing the audit's entries."""

from collections.abc import Sequence

from msgspec.structs import astuple

from reenvio.model.audit import AuditEntry
from reenvio.model.records import Position
from reenvio.model.times import Window
from reenvio.postgres.database import Connection, Row
from reenvio.postgres.listings import Listing, Table

_AUDIT = Table("audit", "id", newest_first=True)

_INSERT = """
insert into audit (id, created_at, actor, credential, action, account, mode, target, detail)
select * from unnest($1::text[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[],
                     $9::text[])
on conflict (created_at, id) do nothing
"""


async def insert(connection: Connection, entries: Sequence[AuditEntry]) -> None:
    if entries:
        await connection.execute(_INSERT, *zip(*map(astuple, entries), strict=True))


async def find(
    connection: Connection,
    *,
    account: str | None,
    actor: str | None,
    window: Window,
    after: Position | None,
    limit: int,
) -> list[Row]:
    listing = Listing(_AUDIT)
    listing.rows("account = {}", account)
    listing.rows("actor = {}" if account is None else "actor || '' = {}", actor)  # the account's index is the narrower
    listing.within(window)
    listing.after(after)
    return await connection.fetch(listing.first(limit), *listing.values)
