"""Runs `reenvio dev`."""

import signal
from contextlib import asynccontextmanager, suppress

import psutil

from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from tests.support.stack import environment
from tests.support.waiting import eventually


@asynccontextmanager
async def dev(folder, *options, by=signal.SIGINT, until="Ctrl-C stops everything"):
    """Yields what it printed and its env file. It must then stop cleanly, leaving no process."""
    command = [*REENVIO, "dev", "--dir", folder, *options]
    folder.with_name("email.py").write_text("raise SystemExit('A file of the working directory was imported')")
    log, env = folder.with_name("dev.log"), environment(partitions=2)
    process = Process("dev", command, log=log, env=env, cwd=folder.parent)
    try:
        await process.wait_until_logged(until)
        yield process.output(), dict(line.split("=", 1) for line in (folder / "env").read_text().splitlines())
        children = psutil.Process(process.pid).children(recursive=True)
    finally:
        status = await process.stop(grace=90, by=by)
    assert status == 0, process.output()
    assert children
    await eventually(lambda: not any(map(alive, children)), what="every child to end")
    assert not (folder / "env").exists()


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
