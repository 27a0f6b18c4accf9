"""A process's copy of one partition of the backlog, and how complete it is."""

from collections.abc import Callable

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.chains import Chains
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.held import HeldAttempts
from reenvio.dispatcher.backlog.queues import SCHEDULED
from reenvio.dispatcher.backlog.rechecks import Rechecks
from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.job import Job
from reenvio.model import records
from reenvio.model.records import Chain
from reenvio.model.types import Millis


class LocalCopy:
    """One partition's held attempts and chains. Attempts can be added at any time, and taken once it is restored."""

    def __init__(
        self, partition: int, disk: Disk, on_ready: Callable[[Destination], None], on_wanted: Callable[[], None]
    ) -> None:
        self.partition = partition
        self.held = HeldAttempts(disk, self._announce, on_wanted)
        self.chains = Chains(disk)
        self.rechecks = Rechecks(self.held)
        self.is_restored = False
        # An event that the last owner was sending is in `deliveries`, while the later events of its charge are here.
        self._has_reread = False
        self._on_ready = on_ready

    @property
    def knows_order(self) -> bool:
        return self.is_restored and self._has_reread

    def restore(self, key: bytes, value: bytes | None, due: Millis | None, offset: int = 0) -> None:
        """Apply one record of the topic. Raises ValueError or RecursionError if it is not one of ours."""
        if keys.is_attempt_key(key) and value is None:
            self.held.remove(key)
        elif value is None:
            self.chains.remove(key.decode())
        elif keys.is_attempt_key(key):
            job = Job(self.partition, keys.destination_in(key), value, records.attempts.decode(value))
            job.held_as, job.held_at = key, offset
            self.held.add(job, key, SCHEDULED if due else job.priority, due, confirmed=False)
        else:
            self.chains.save(records.chains.decode(value))

    def save_chain(self, chain: Chain) -> None:
        self.chains.save(chain)
        if chain.next_number is None:  # its retry is dropped at once, so that the charge's next event can go
            self.held.make_due(chain.code)

    def begin_assignment(self) -> None:
        self._has_reread = self.is_restored and not self.held.destinations
        self._announce_all()

    def finish_restoring(self) -> None:
        for code in self.held.scheduled_codes():
            if (chain := self.chains.get(code)) and chain.next_number is None:
                self.held.make_due(code)
        self.is_restored = True
        self._has_reread |= not self.held.destinations
        self._announce_all()

    def finish_rereading(self) -> None:
        """Note that all that `deliveries` had when the assignment began has been read."""
        self._has_reread = True
        self._announce_all()

    def close(self) -> None:
        self.held.close()
        self.chains.close()

    def _announce(self, destination: Destination) -> None:
        if self.is_restored:
            self._on_ready(destination)

    def _announce_all(self) -> None:
        for destination in self.held.destinations:
            self._announce(destination)
