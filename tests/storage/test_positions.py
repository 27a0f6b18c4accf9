"""The positions that projectors store beside the rows."""

import asyncio

import pytest

from reenvio.history.sql.database import end_frozen_sessions
from reenvio.model.errors import Unavailable
from tests.support.histories import session_on

# As `reenvio rebuild` may do at any moment, from another connection.
_FORGET_AFTER_THE_NEXT_INSERT = """
create temporary sequence inserts;
create function pg_temp.forget() returns trigger language plpgsql as $$
begin
    if nextval('inserts') = 1 then delete from positions; end if;
    return null;
end $$;
create trigger forget after insert on positions execute function pg_temp.forget();
"""


async def test_a_position_that_is_forgotten_while_it_is_read_starts_again(database):
    async with database.connection() as connection:
        positions = session_on(connection).positions
        await positions.start("controls", {0: 7})
        await connection.execute(_FORGET_AFTER_THE_NEXT_INSERT)
        try:
            offset, version = await positions.read_versioned("controls")
        finally:
            await connection.execute("discard temp")
        assert offset == 0
        assert await positions.advance_versioned("controls", version, 1)


@pytest.mark.parametrize("is_copying", [False, True])
async def test_a_projector_that_froze_within_a_statement_loses_its_lock(database, is_copying):
    thawed, is_frozen = asyncio.Event(), asyncio.Event()

    async def frozen_rows():
        is_frozen.set()
        await thawed.wait()
        yield b""

    async def freeze_while_advancing():
        async with database.connection() as connection:
            await connection.execute("begin; set local idle_in_transaction_session_timeout = '500ms'")
            await session_on(connection).positions.advance("history", {0: 0}, {0: 5})
            if is_copying:
                await connection.copy_to_table("event_rows", source=frozen_rows())
            await connection.prepare("select 1 from positions")
            is_frozen.set()
            await thawed.wait()
            await connection.execute("commit")

    async with database.connection() as other, database.connection() as job:
        await session_on(other).positions.start("history", {0: 0})
        frozen = asyncio.create_task(freeze_while_advancing())
        await is_frozen.wait()
        waiting = asyncio.create_task(session_on(other).positions.advance("history", {0: 0}, {0: 9}))
        await end_frozen_sessions(job)
        await asyncio.wait([waiting], timeout=1)
        assert not waiting.done()
        await end_frozen_sessions(job, after=0.5)
        assert await waiting
    thawed.set()
    with pytest.raises(Unavailable):
        await frozen
