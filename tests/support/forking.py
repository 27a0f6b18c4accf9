"""Starting `reenvio serve` by forking a process that has already imported it.

Imports are most of what a start costs, and a test run makes over a hundred starts. The result is still a separate
process, with its own environment, signals and exit status. Other commands, `reenvio dev`'s roles, the full-size
scenarios and the benchmarks start a new interpreter.
"""

import gc
import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path

from reenvio.cli.local.reenvio_process import REENVIO

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["reenvio.cli.main", "reenvio.cli.serve", "uvloop", __name__])
_READ_AT_IMPORT = ("SSL_CERT_FILE", "SSL_CERT_DIR")  # by aiohttp
_USUAL = {name: os.environ.get(name) for name in _READ_AT_IMPORT}


def popen(command, *, env, **options):
    """Like `subprocess.Popen`, which it falls back on for another release or other trusted certificates."""
    if tuple(command[: len(REENVIO)]) != REENVIO or any(env.get(name) != value for name, value in _USUAL.items()):
        return subprocess.Popen(command, env=env, **options)
    return _Forked(command[len(REENVIO) :], env, options["stdout"].name)


class _Forked:
    """The part of `subprocess.Popen` that `Process` uses."""

    def __init__(self, arguments, env, log):
        ours, theirs = _context.Pipe()
        with ours:
            with theirs:
                self._process = _context.Process(target=_run, args=(arguments, env, log, theirs), daemon=True)
                self._process.start()
            ours.recv()  # it has its own process group by now, which is what `Process.kill` signals
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _run(arguments, env, log, started):
    from reenvio.cli.main import main

    gc.freeze()  # a collection would copy every page that it shares with its parent
    os.setsid()
    with started, Path(log).open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
        started.send(None)
    os.environ.clear()
    os.environ.update(env)
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    sys.argv = ["reenvio", *arguments]
    main()


def _end_with_the_tests():
    multiprocessing.parent_process().join()
    os._exit(1)
