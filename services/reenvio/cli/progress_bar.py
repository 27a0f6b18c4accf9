"""The progress bar of long-running commands."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

ReportProgress = Callable[[int, int | None], None]  # takes the number done, and the total if it is known


@contextmanager
def progress_bar(label: str) -> Iterator[ReportProgress]:
    """Report progress on standard error: as a bar on a terminal, otherwise as a line every few seconds."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task, printed_at = bar.add_task(label, total=None), time.monotonic()

        def report(done: int, total: int | None) -> None:
            nonlocal printed_at
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and time.monotonic() - printed_at > 5:
                printed_at = time.monotonic()
                print(f"{label}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

        yield report
