"""A platform with an outbox table: its writes, its old sender and its Debezium connector, as the guide sets them up."""

import asyncio
import json
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from reenvio.cli.local.ports import LOOPBACK
from tests.support.guide import EXAMPLES
from tests.support.waiting import PATIENCE, eventually

OLD_SENDER = "Old/1"
CHARGES = 20  # of each seller, which is enough for all six partitions


@dataclass(frozen=True)
class Row:
    number: int  # rises with each row
    seller: str
    charge: str
    created_at: datetime


class Shop:
    def __init__(self, pool):
        self.pool = pool
        self.rows = []
        self.trading, self.polling = asyncio.Lock(), asyncio.Lock()  # a test holds one to delay `trade` or `send`
        self._numbers = count()

    async def write(self, seller, charge, *, by=None, **columns):
        """Insert a row, on the connection `by` if one is given."""
        number = next(self._numbers)
        payload = json.dumps({"id": charge, "seller_id": seller, "number": number})
        row = {
            "aggregatetype": "payment",
            "aggregateid": charge,
            "type": "charge.updated",
            "payload": payload,
        } | columns
        places = ", ".join(f"${place + 1}" for place in range(len(row)))
        insert = f"insert into outbox ({', '.join(row)}) values ({places}) returning created_at"
        self.rows.append(Row(number, seller, charge, await (by or self.pool).fetchval(insert, *row.values())))
        return self.rows[-1]

    async def trade(self, sellers, until):
        """Write bursts of rows for each seller's charges in turn, until the event is set."""
        for turn in count():
            if until.is_set():
                return
            for seller in sellers:
                async with self.trading, self.pool.acquire() as connection, connection.transaction():
                    for _ in range(3):
                        await self.write(seller, f"ch_{turn % CHARGES}", by=connection)
            await asyncio.sleep(0.15)

    async def send(self, http, url):
        """Run the old sender."""
        while True:
            async with self.polling:
                for row in await self.pool.fetch("select id, payload from unsent order by created_at"):
                    async with http.post(url, data=row["payload"], headers={"User-Agent": OLD_SENDER}) as answer:
                        assert answer.status == 200
                    await self.pool.execute("update outbox set sent_at = now() where id = $1", row["id"])
            await asyncio.sleep(0.1)


class Connector:
    def __init__(self, connect, recipe, postgres, pool):
        self._connect, self._pool = connect, pool
        self._properties = EXAMPLES["debezium connector"] + EXAMPLES[f"debezium {recipe} connector"]
        self._place = {"database.hostname": LOOPBACK, "database.port": postgres.port, "database.dbname": "postgres"}

    async def start(self, snapshot_mode=None):
        """Start with the guide's properties, and wait until it is past any snapshot and reads the slot."""
        properties = self._properties
        for name, value in (self._place | ({"snapshot.mode": snapshot_mode} if snapshot_mode else {})).items():
            properties = re.sub(f"(?m)^{name}=.*", f"{name}={value}", properties)
        await self._connect.start(properties)
        await self._connect.process.wait_until(self._is_streaming, timeout=PATIENCE)

    async def stop(self, *, kill=False):
        process = self._connect.process
        await (process.kill() if kill else process.stop(grace=PATIENCE))
        await eventually(
            lambda: self._pool.fetch("select from pg_replication_slots where active"), lambda left: not left
        )

    async def lose_slot(self):
        await self._pool.execute("select pg_drop_replication_slot('outbox')")
        self._connect.offsets.unlink()

    async def _is_streaming(self):
        return await self._pool.fetchval("select true from pg_stat_replication where state = 'streaming'")
