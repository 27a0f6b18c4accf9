"""The runner of background jobs reports every failure, and keeps one part from holding up the others."""

import asyncio
from collections import Counter

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from reenvio.model.errors import Unavailable
from reenvio.runtime import jobs
from reenvio.runtime.errors import Fatal
from reenvio.runtime.jobs import BackgroundJob, Part, Postponed
from reenvio.runtime.tasks import background
from tests.support.api import unique
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for name, seconds in {"PATIENCE": 0.01, "SHORTEST_REST": 0.001, "LONGEST_REST": 0.004}.items():
        monkeypatch.setattr(jobs, name, seconds)


def job_of(step, **options):
    return BackgroundJob(unique("job"), 0.001, step, **options)


def job_with(*parts, **options):
    async def step():
        return parts

    return job_of(step, **options)


def failures(job):
    return REGISTRY.get_sample_value("reenvio_job_failures_total", {"name": job.name})


def last_success(job):
    return REGISTRY.get_sample_value("reenvio_job_last_success_seconds", {"name": job.name})


def raising(error):
    async def step():
        raise error

    return step


def counting(runs, name, then=lambda: asyncio.sleep(0)):
    async def step():
        runs[name] += 1
        return await then()

    return step


def outage(cause):
    error = Unavailable("The database is not available")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "cause"),
    [(KeyError("x"), "KeyError: 'x'"), (outage(OSError("no table\nDETAIL: Beatriz")), "OSError: no table")],
)
async def test_a_failed_step_is_logged_and_counted_and_the_job_goes_on(error, cause):
    left, mended = [error] * 3, asyncio.Event()

    async def step():
        if left:
            raise left.pop()
        await mended.wait()

    job = job_of(step)
    with capture_logs() as lines:
        async with background(job.run()):
            await asyncio.sleep(0)
            began = last_success(job)
            await eventually(lambda: failures(job) == 3)
            assert last_success(job) == began
            mended.set()
            await eventually(lambda: last_success(job) > began)
    assert [(line["job"], line["cause"]) for line in lines if line.get("job") == job.name] == [(job.name, cause)] * 3
    assert "Beatriz" not in str(lines)
    assert last_success(job) is None


async def test_a_part_that_fails_is_named_and_the_others_go_on_but_the_job_has_no_success():
    runs = Counter()
    job = job_with(Part("bad", raising(ValueError("wrong"))), Part("good", counting(runs, "good")))
    with capture_logs() as lines:
        async with background(job.run()):
            await eventually(lambda: failures(job))
            before, failed = last_success(job), failures(job)
            await eventually(lambda: failures(job) > failed + 3 and runs["good"] > 20)
            assert last_success(job) == before
    assert {line["part"] for line in lines if line.get("job") == job.name} == {"bad"}


async def test_parts_that_hang_after_a_failure_take_one_place_between_them():
    runs = Counter()

    def fails_then_hangs(name):
        return counting(runs, name, lambda: asyncio.Event().wait() if runs[name] > 1 else raising(TimeoutError())())

    job = job_with(*(Part(name, fails_then_hangs(name)) for name in "abc"), Part("good", counting(runs, "good")))
    async with background(job.run()):
        await eventually(lambda: runs["good"] > 50)
    assert sorted(runs[name] for name in "abc") == [1, 1, 2]


async def test_a_part_that_hangs_holds_up_only_its_own_group():
    runs = Counter()
    job = job_with(
        Part("hangs", counting(runs, "hangs", asyncio.Event().wait), group="ana"),
        Part("same", counting(runs, "same"), group="ana"),
        Part("other", counting(runs, "other"), group="bia"),
        at_once=2,
    )
    async with background(job.run()):
        await eventually(lambda: runs["other"] > 20)
    assert (runs["hangs"], runs["same"]) == (1, 0)


async def test_parts_with_more_to_do_take_turns():
    order = []

    def part(name):
        async def step():
            await asyncio.sleep(0)
            order.append(name)
            return True

        return Part(name, step)

    async with background(job_with(part("a"), part("b")).run()):
        await eventually(lambda: len(order) > 6)
    assert order[:6] == list("ababab")


async def test_a_failing_part_rests_longer_each_time(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_REST", 60)
    runs = Counter()
    job = job_with(Part("bad", raising(ValueError())), Part("good", counting(runs, "good")))
    async with background(job.run()):
        await eventually(lambda: runs["good"] > 200)
    assert 3 < failures(job) < 20


async def test_postponed_work_is_logged_and_is_neither_a_failure_nor_a_success():
    job = job_with(Part("drop", raising(Postponed("a backup"))))
    with capture_logs() as lines:
        async with background(job.run()):
            await asyncio.sleep(0)
            began = last_success(job)
            await eventually(lambda: sum(line.get("cause") == "a backup" for line in lines) > 2)
            assert (failures(job), last_success(job)) == (0, began)


@pytest.mark.parametrize("job", [job_of(raising(Fatal("stop"))), job_with(Part("a", raising(Fatal("stop"))))])
async def test_a_fatal_error_ends_the_job(job):
    with pytest.raises(Fatal, match="stop"):
        await job.run()
