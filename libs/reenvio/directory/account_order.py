"""Accounts in the order of their creation, in 16 bytes for each, so that a page of them takes no scan."""

from array import array
from bisect import bisect_left, bisect_right

from reenvio.model.records import Position
from reenvio.model.types import Millis


class AccountOrder:
    """A set of account ids, sorted by creation time and then by id."""

    __slots__ = ("_ids", "_times")

    def __init__(self) -> None:
        self._times = array("q")
        self._ids: list[str] = []

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, created_at: Millis, account_id: str) -> None:
        place = self._place(created_at, account_id)
        self._times.insert(place, created_at)
        self._ids.insert(place, account_id)

    def remove(self, created_at: Millis, account_id: str) -> None:
        place = self._place(created_at, account_id)
        del self._times[place], self._ids[place]

    def newest(self, count: int, before: Position | None = None) -> list[str]:
        """Return up to `count` ids from before that position, newest first."""
        end = len(self) if before is None else self._place(*before)
        return self._ids[max(end - count, 0) : end][::-1]

    def _place(self, created_at: Millis, account_id: str) -> int:
        first, end = bisect_left(self._times, created_at), bisect_right(self._times, created_at)
        return bisect_left(self._ids, account_id, first, end)
