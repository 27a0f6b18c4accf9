"""What the commands show while they work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

Report = Callable[[int, int | None], None]  # how many are done, and of how many if that is known


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """On standard error: a bar at a terminal, and a line every few seconds in a log."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task, said_at = bar.add_task(label, total=None), time.monotonic()

        def report(done: int, total: int | None) -> None:
            nonlocal said_at
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and time.monotonic() - said_at > 5:
                said_at = time.monotonic()
                print(f"{label}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

        yield report
