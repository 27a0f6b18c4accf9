"""A time limit for many tasks at once. An `asyncio.timeout` for each POST would be a twentieth of its cost."""

import asyncio
import time
from collections import OrderedDict
from typing import Any


class Deadlines:
    """`with deadlines:` raises TimeoutError after `seconds`. All tasks get equally long, so one timer serves them."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._running: OrderedDict[asyncio.Task[Any], float] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._running[task] = time.monotonic() + self._seconds
        if self._timer is None:
            self._cancel_overdue()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        task = asyncio.current_task()
        assert task is not None
        if self._running.pop(task, None) is None and task.uncancel() == 0 and kind is asyncio.CancelledError:
            raise TimeoutError

    def _cancel_overdue(self) -> None:
        self._timer = None
        while self._running:
            task, deadline = next(iter(self._running.items()))
            if (left := deadline - time.monotonic()) > 0:
                self._timer = asyncio.get_running_loop().call_later(left + 0.001, self._cancel_overdue)
                return
            del self._running[task]
            task.cancel()
