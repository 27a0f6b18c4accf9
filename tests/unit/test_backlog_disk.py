"""The backlog's local copy when there is too little disk for it."""

import random
import resource
import tempfile
from contextlib import closing, contextmanager

import pytest
from msgspec import Raw
from msgspec.structs import replace

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.held import HeldAttempts
from reenvio.dispatcher.destination import Priority
from reenvio.dispatcher.job import Job
from reenvio.model.encoding import encode
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support.values import NOON, attempt, delivery, endpoint

MB = 1000**2


class Partition:
    """A local copy, and a list for its topic."""

    def __init__(self, disk):
        self.held = HeldAttempts(disk, lambda _: None, lambda: None)
        self.topic, self.reads = [], 0
        self.close = self.held.close

    def hold(self, account, size=0):
        number = len(self.topic)
        to = replace(delivery(endpoint()), account=account, code=f"hook_{number}", accepted_at=NOON + number)
        made = attempt(delivery=to, sequence=number, body=Raw(encode(f"{number:0{size}}")))
        job = Job(0, b"", encode(made), made)
        key = keys.attempt_key(job.destination.name, made)
        self.held.add(job, key, Priority.FRESH)
        self.topic.append((key, job.value))
        self.held.note_written(key, number)
        return job

    def supply(self):
        for waiter, offsets in list(self.held.wanted.items()):
            self.reads += 1
            self.held.supply(waiter, dict(filter(None, (self.topic[offset] for offset in offsets.values()))))

    def take_all(self, destination):
        values = []
        while self.held.counts.get(destination):
            if job := self.held.take(destination, Priority.FRESH):
                values.append(job.value)
            self.supply()
        return values


@contextmanager
def files_of_at_most(size):
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def test_one_account_takes_half_of_the_budget_and_only_its_own_work_is_read_back():
    disk = Disk(10 * MB)
    with closing(Partition(disk)) as partition:
        large = [partition.hold("large", 20_000) for _ in range(1000)]
        small = [partition.hold("small", 20_000) for _ in range(50)]
        disk.tidy()
        assert 5 * MB < disk.used < 8 * MB
        assert list(disk.over_budget()) == ["large"]

        assert partition.take_all(small[0].destination) == [job.value for job in small]
        assert partition.reads == 0
        assert partition.take_all(large[0].destination) == [job.value for job in large]
        assert 10 < partition.reads < 20
        disk.tidy()
        assert (disk.used < MB / 2, disk.over_budget()) == (True, {})
    assert (disk.used, disk.held) == (0, {})


@pytest.mark.parametrize("room", [0, 600_000, 1_500_000])
def test_nothing_is_lost_when_the_disk_has_no_room_even_for_the_index(room):
    disk, chance = Disk(), random.Random(room)
    with closing(Partition(disk)) as partition, files_of_at_most(room):
        jobs = [partition.hold("large", chance.choice([0, 0, 0, 9000])) for _ in range(8000)]
        disk.tidy()
        assert list(disk.over_budget()) == ["large"]
        assert partition.take_all(jobs[0].destination) == [job.value for job in jobs]
        disk.tidy()
        assert disk.used < MB / 2


def test_with_no_temporary_directory_the_index_stays_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    disk = Disk()
    with closing(Partition(disk)) as partition:
        jobs = [partition.hold("large", 1000) for _ in range(3000)]
        assert partition.take_all(jobs[0].destination) == [job.value for job in jobs]
        monkeypatch.undo()
        disk.tidy()
        assert disk.limit > 10 * MB


def test_work_that_is_only_in_kafka_still_expires_and_what_kafka_has_lost_is_dropped():
    with closing(Partition(Disk(1))) as partition:
        jobs = [partition.hold("large") for _ in range(6)]
        partition.topic[4] = None
        assert list(partition.held.take_accepted_before(NOON + 3, 10)) == []
        partition.supply()
        assert {job.value for job in partition.held.take_accepted_before(NOON + 3, 10)} == {j.value for j in jobs[:3]}
        assert partition.take_all(jobs[0].destination) == [jobs[3].value, jobs[5].value]


@pytest.mark.parametrize(("text", "size"), [("500KB", 500_000), ("2gb", 2 * 1000**3), ("4Mi", 4 << 20), ("123", 123)])
def test_the_budget_is_a_size(text, size):
    assert Settings.read({"REENVIO_BACKLOG_DISK": text}).backlog_disk == size


@pytest.mark.parametrize("text", ["0", "1.5GB", "-1MB", "lots"])
def test_any_other_budget_is_refused(text):
    with pytest.raises(Fatal, match="REENVIO_BACKLOG_DISK is wrong: expected a size"):
        Settings.read({"REENVIO_BACKLOG_DISK": text})
