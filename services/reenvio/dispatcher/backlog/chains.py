"""The local copy of one partition's retry chains."""

import math

from reenvio.dispatcher.backlog.disk import Disk
from reenvio.model.records import Chain
from reenvio.model.types import Millis

_SCHEMA = """
create table chains (code text primary key, until integer, next_number integer, due integer) without rowid;
create index by_until on chains (until);
"""
# A chain only moves forward, even if a former owner of the partition wrote late.
_SAVE = """
insert into chains values (?, ?, ?, ?)
on conflict (code) do update set until = excluded.until, next_number = excluded.next_number, due = excluded.due
where next_number is not null and (excluded.next_number is null or excluded.next_number > next_number)
"""


class Chains:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._database = disk.open(_SCHEMA)
        self._first_until: float = math.inf  # no chain expires before this

    def get(self, code: str) -> Chain | None:
        if self._first_until == math.inf:
            return None
        row = self._database.one("select * from chains where code = ?", code)
        return Chain(*row) if row else None

    def save(self, chain: Chain) -> None:
        self._database.change(_SAVE, (chain.code, chain.until, chain.next_number, chain.due))
        self._first_until = min(self._first_until, chain.until)

    def remove(self, code: str) -> None:
        self._database.change("delete from chains where code = ?", (code,))

    def may_have_expired(self, now: Millis) -> bool:
        return self._first_until <= now

    def remove_expired(self, now: Millis, limit: int) -> list[str]:
        """Remove up to `limit` expired chains, and return their codes."""
        if not self.may_have_expired(now):
            return []
        codes = [code for [code] in self._database.all("select code from chains where until <= ? limit ?", now, limit)]
        for code in codes:
            self.remove(code)
        [first] = self._database.one("select min(until) from chains")
        self._first_until = math.inf if first is None else first
        return codes

    def close(self) -> None:
        self._disk.close(self._database)
