"""Remembering how far `reenvio publish` got with a file, so that running it again after a failure repeats no event."""

from itertools import count
from typing import Self

from reenvio.model.types import Scope, Sealed
from reenvio.query.operations.idempotency_keys import IdempotencyKeys

_NOBODY = Scope("", "live")  # a file may have the events of many accounts
_NO_PLAN = Sealed("")
_MARK_EVERY = 20  # batches of at most 500 events, so that the fan-out still remembers those after the last mark


class PublishingRun:
    """One publication of a file, over all the commands that it takes. Its marks are idempotency keys, and last a day.

    Every method may raise Unavailable.
    """

    def __init__(self, keys: IdempotencyKeys, key: str) -> None:
        self.key = key  # from which its events' default ids follow
        self.batches_done = 0  # by earlier commands, for certain
        self._keys = keys

    @classmethod
    async def of_file(cls, keys: IdempotencyKeys, digest: str) -> Self:
        """Take up the unfinished run of the file that has this digest, or else start one."""
        for number in count():
            name = f"{digest} {number}"
            start = await keys.find(_NOBODY, name) or await keys.use(_NOBODY, name, _NO_PLAN)
            run = cls(keys, f"{name} {start.expires_at}")
            if not await run._has_mark("end"):
                break
        while await run._has_mark(run.batches_done + _MARK_EVERY):
            run.batches_done += _MARK_EVERY
        return run

    async def note_published(self, batches: int) -> None:
        if batches % _MARK_EVERY == 0:
            await self._keys.use(_NOBODY, f"{self.key} {batches}", _NO_PLAN)

    async def finish(self) -> None:
        await self._keys.use(_NOBODY, f"{self.key} end", _NO_PLAN)

    async def _has_mark(self, mark: int | str) -> bool:
        return await self._keys.find(_NOBODY, f"{self.key} {mark}") is not None
