"""Starts a `reenvio` command by forking a process that has already imported it.

Imports are most of what a command costs, and a test run starts several hundred. The result is still a separate
process, with its own environment, pipes, signals and exit status. `reenvio dev`, the sellers' guide, the full-size
scenarios and the benchmarks start a new interpreter.
"""

import asyncio
import gc
import multiprocessing
import os
import pkgutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

import reenvio.cli
from reenvio.cli.local.reenvio_process import REENVIO

_COMMANDS = [each.name for each in pkgutil.walk_packages(reenvio.cli.__path__, "reenvio.cli.") if "__" not in each.name]
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([*_COMMANDS, "uvloop", __name__])
_READ_AT_START = ("SSL_CERT_FILE", "SSL_CERT_DIR", "LANG", "LC_ALL", "PYTHONIOENCODING", "TZ")
_USUAL = {name: os.environ.get(name) for name in _READ_AT_START}


def can_fork(command, env):
    """Say whether the command is this release's, in an environment that a new interpreter would read the same way."""
    return tuple(command[: len(REENVIO)]) == REENVIO and all(env.get(name) == value for name, value in _USUAL.items())


def popen(command, *, env, **options):
    """Start a command as `subprocess.Popen` does, by forking if possible. All its output goes to one file."""
    if not can_fork(command, env):
        return subprocess.Popen(command, env=env, **options)
    log = options["stdout"].fileno()
    return _Forked(command, env, [os.open(os.devnull, os.O_RDONLY), os.dup(log), os.dup(log)])


async def run(command, *, stdin, env, timeout):
    """Fork a command and run it to its end, as `subprocess.run` does."""
    (reads, to_stdin), (from_stdout, writes), (from_stderr, complains) = os.pipe(), os.pipe(), os.pipe()
    child = _Forked(command, env, [reads, writes, complains])
    steps = (_write, to_stdin, stdin), (_read, from_stdout), (_read, from_stderr)
    loop, threads = asyncio.get_running_loop(), ThreadPoolExecutor(len(steps))
    try:
        async with asyncio.timeout(timeout):
            _, *output = await asyncio.gather(*(loop.run_in_executor(threads, *each) for each in steps))
            while child.poll() is None:
                await asyncio.sleep(0.01)
    finally:
        child.send_signal(signal.SIGKILL)
        threads.shutdown(wait=False)
    return subprocess.CompletedProcess(command, child.returncode, *output)


def _write(pipe, data):
    with suppress(BrokenPipeError), os.fdopen(pipe, "wb") as file:
        file.write(data)


def _read(pipe):
    with os.fdopen(pipe, "rb") as file:
        return file.read().decode()


class _Forked:
    """Stands in for `subprocess.Popen`. It closes `streams`, which become the child's standard ones."""

    def __init__(self, command, env, streams):
        arguments, streams = list(map(str, command[len(REENVIO) :])), list(map(Connection, streams))
        ours, theirs = _context.Pipe()
        with ours:
            self._process = _context.Process(target=_run, args=(arguments, env, streams, theirs), daemon=True)
            self._process.start()
            for each in (theirs, *streams):
                each.close()
            ours.recv()  # it has its own process group by now, which is what `Process.kill` signals
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _run(arguments, env, streams, started):
    from reenvio.cli.main import main

    gc.freeze()  # a collection would copy every page that it shares with its parent
    os.setsid()
    for number, stream in enumerate(streams):
        with stream:
            os.dup2(stream.fileno(), number)
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w", buffering=1), os.fdopen(2, "w", buffering=1)
    with started:
        started.send(None)
    os.environ.clear()
    os.environ.update(env)
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    sys.argv = ["reenvio", *arguments]
    main()


def _end_with_the_tests():
    multiprocessing.parent_process().join()
    os._exit(1)
