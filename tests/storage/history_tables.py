"""Purging, dumping and emptying the tables that hold history."""

from reenvio.history.sql.bodies import body_of, load_dictionaries
from reenvio.query.projector.purger import Purger
from tests.support.tables import contents, empty

VIEWS = {"events": "event_view", "attempts": "attempt_view", "deliveries": "delivery_view"}
_BOOKKEEPING = {"event_rows", "attempt_rows", "delivery_rows", "streams", "dictionaries", "expiry"}


async def purge(database, moment, kept_for, charges_kept_for=None):
    """Take one step in each table, and return whether there is more to do."""
    parts = await Purger(database.history, kept_for, charges_kept_for).parts(moment)
    return any([await part.step() for part in parts])


async def dump(database, but=()):
    """Every row that holds history, by table. What depends on the order of facts is left out."""
    async with database.connection() as connection:
        tables = {name: rows for name, rows in (await contents(connection)).items() if name not in _BOOKKEEPING}
        for name, view in VIEWS.items():
            rows = await connection.fetch(f"table {view}")
            with_bodies = await load_dictionaries(connection, rows) if name == "events" else ()
            tables[name] = [{**row, "body": body_of(row)} for row in with_bodies] or rows
    blank = dict.fromkeys(["stream", "check_at", *but])
    return {name: sorted(repr({**row, **blank}) for row in rows) for name, rows in tables.items()}


async def start_again(database):
    async with database.connection() as connection:
        await empty(connection)
        for (partition,) in await connection.fetch("select tablename from pg_tables where tablename ~ '_rows_'"):
            await connection.execute(f"drop table {partition}")
