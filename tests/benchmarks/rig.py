"""The servers and the prepared data that the measures share."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.cli.local.reenvio_process import REENVIO
from tests.benchmarks.installation import open_installation
from tests.benchmarks.receivers import NGINX_LOCATIONS
from tests.benchmarks.report import Report
from tests.support.api import unique
from tests.support.nginx import Nginx
from tests.support.release import VERSION
from tests.support.stack import Stack
from tests.support.usage import MOST_MEGABYTES

DEFAULTS = {"partitions": None, "retry_schedule": None, "delivery_timeout": None}
LONGEST_FREEZE = 3  # seconds, which is less than any of a role's timeouts


@dataclass
class Rig:
    folder: Path
    kafka: LocalKafka
    postgres: LocalPostgres
    nginx: Nginx
    cleanup: AsyncExitStack
    scale: float  # of every load
    time: float = 1  # how much longer the comparisons go on
    against: str = VERSION  # the release or commit that some measures compare with
    top_rate: float | None = None
    report: Report = field(default_factory=Report)
    _installations: list = field(default_factory=list)  # the open ones
    _peaks: dict = field(default_factory=dict)  # each role's MB, since they were last reported
    _shared: dict = field(default_factory=dict)

    def sized(self, count):
        return max(1, round(count * self.scale))

    def stack(self, **settings):
        return Stack(self.kafka.brokers, self.postgres.url, self.folder / unique("stack"), **DEFAULTS | settings)

    async def shared(self, prepare):
        """Return a stack that `prepare(rig, stack)` sets up at the first call, and that lasts for the whole run."""
        if prepare not in self._shared:
            stack = await self.cleanup.enter_async_context(self.stack())
            await prepare(self, stack)
            self._shared[prepare] = stack
        return self._shared[prepare]

    @asynccontextmanager
    async def installation(self, *, prepare=None, **settings):
        """`prepare(stack)` runs before the roles start."""
        async with self.stack(**settings) as stack, open_installation(self, stack, prepare) as installation:
            self._installations.append(installation)
            try:
                yield installation
            finally:
                self._installations.remove(installation)
            if stack.program == REENVIO:
                for role, size in installation.memory().items():
                    self._peaks[role] = max(size, self._peaks.get(role, 0))

    @contextmanager
    def only(self, installation):
        """Freeze the other installations, or each side of a comparison would pay for the other's idle timers."""
        others = [role for each in self._installations if each is not installation for role in each.roles.values()]

        def thaw():
            for role in others:
                role.thaw()

        for role in others:
            role.freeze()
        timer = asyncio.get_running_loop().call_later(LONGEST_FREEZE, thaw)
        try:
            yield
        finally:
            timer.cancel()
            thaw()

    async def end_measure(self):
        """Report the memory that the measure's installations took, and end what it ran on a shared stack."""
        peaks, self._peaks = self._peaks, {}
        if peaks:
            figure = ", ".join(f"{role} {size:.0f}" for role, size in peaks.items())
            self.report.figure("peak MB", figure, target=MOST_MEGABYTES, met=max(peaks.values()) < MOST_MEGABYTES)
        await asyncio.gather(*(process.kill() for stack in self._shared.values() for process in stack.processes))


@asynccontextmanager
async def open_rig(folder, scale, **options):
    folder.chmod(0o755)  # for nginx's workers
    async with (
        LocalKafka(folder / "kafka") as kafka,
        LocalPostgres(folder / "postgres") as postgres,
        Nginx(folder, NGINX_LOCATIONS) as nginx,
        AsyncExitStack() as cleanup,
    ):
        yield Rig(folder, kafka, postgres, nginx, cleanup, scale, **options)
