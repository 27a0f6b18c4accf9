"""A time limit for many things at once. All get equally long, so one timer serves them, which costs far less."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Deadlines(Generic[T]):
    """A timer that calls `on_expiry` with each item that is not removed within `seconds`."""

    def __init__(self, seconds: float, on_expiry: Callable[[T], object]) -> None:
        self._seconds = seconds
        self._on_expiry = on_expiry
        self._running: OrderedDict[T, float] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None

    def add(self, item: T) -> None:
        self._running[item] = time.monotonic() + self._seconds
        if self._timer is None:
            self._expire()

    def remove(self, item: T) -> None:
        del self._running[item]

    def remove_all(self) -> list[T]:
        removed, self._running = list(self._running), OrderedDict()
        return removed

    def _expire(self) -> None:
        self._timer = None
        while self._running:
            item, deadline = next(iter(self._running.items()))
            if (left := deadline - time.monotonic()) > 0:
                self._timer = asyncio.get_running_loop().call_later(left + 0.001, self._expire)
                return
            del self._running[item]
            self._on_expiry(item)
