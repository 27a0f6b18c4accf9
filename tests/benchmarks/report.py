"""Prints figures as they come, and at the end a summary of them with their verdicts."""

import time
import traceback
from contextlib import contextmanager


class Report:
    def __init__(self):
        self.problems = []  # the missed targets and the failed measures
        self._summary = []
        self._lines = []  # of the measure that is running
        self._name = None

    @contextmanager
    def measuring(self, name):
        """Time a measure. If it raises, report it as failed and go on."""
        print(f"\n## {name}", flush=True)
        self._name, self._lines, began = name, [], time.monotonic()
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self._lines.append(f"FAILED  {error!r:.200}")
            self.problems.append(f"FAILED  {name}: {error!r:.200}")
        seconds = time.monotonic() - began
        self.note("took", f"{seconds:.0f} s")
        self._summary += [f"## {name}, {seconds:.0f} s", *self._lines]

    def figure(self, what, figure, *, target=None, met=True):
        verdict, aim = ("", "") if target is None else ("met" if met else "MISSED", f"  (target {target})")
        self._lines.append(f"{verdict:8}{what}: {figure}{aim}")
        print(self._lines[-1], flush=True)
        if not met:
            self.problems.append(f"MISSED  {self._name}: {what}")

    def note(self, what, figure):
        """Print a detail that the summary leaves out."""
        print(f"{'':10}{what}: {figure}", flush=True)

    def print_summary(self):
        legend = "A ratio is followed by its 95% confidence interval, and by the range of single rounds."
        print("\n# Summary", legend, *self._summary, sep="\n", flush=True)
