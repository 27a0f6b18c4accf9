"""The values of one partition's held attempts, as far as this process has them. Kafka has the others."""

from reenvio.dispatcher.backlog.disk import Disk

_SCHEMA = "create table bodies (id integer primary key, value blob);"


class Bodies:
    """The bodies of held attempts, each found by its row in the index or by its key."""

    def __init__(self, disk: Disk) -> None:
        self.unwritten: dict[bytes, bytes] = {}  # by key. Kafka could not give these back yet
        self._disk = disk
        self._database = disk.open(_SCHEMA, self._discard)

    def keep(self, rowid: int, account: str, value: bytes) -> None:
        """Keep a body on disk if its account has room there."""
        if self._disk.has_room_for(account):
            self._database.change("insert or replace into bodies values (?, ?)", (rowid, value), len(value))

    def get(self, rowid: int, key: bytes) -> bytes | None:
        if value := self.unwritten.get(key) or self._disk.loaded.get(key):
            return value
        row = self._database.one("select value from bodies where id = ?", rowid)
        return row[0] if row else None

    def has(self, rowid: int, key: bytes) -> bool:
        in_memory = key in self.unwritten or self._disk.loaded.get(key)
        return bool(in_memory or self._database.one("select 1 from bodies where id = ?", rowid))

    def remove(self, rowid: int, key: bytes, size: int) -> None:
        self._disk.loaded.remove(key)
        self._database.change("delete from bodies where id = ?", (rowid,), size)

    def close(self) -> None:
        self._disk.close(self._database)

    def _discard(self) -> None:
        self.close()
        self._database = self._disk.open(_SCHEMA, self._discard)
