"""The job that indexes the history by child, once it has the first marketplace's events."""

from reenvio.history.session import History
from reenvio.runtime.jobs import BackgroundJob, Part

EVERY = 5  # seconds


class ChildIndexer:
    def __init__(self, history: History, for_long_work: History) -> None:
        self.job = BackgroundJob("child indexes", EVERY, self._parts)
        self._history = history
        self._for_long_work = for_long_work

    async def _parts(self) -> list[Part]:
        async with self._history.session() as session:
            return [Part("build", self._build_one)] if await session.child_indexes.are_missing() else []

    async def _build_one(self) -> bool:
        async with self._for_long_work.session() as session:
            return await session.child_indexes.build_one()
