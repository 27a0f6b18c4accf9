"""Locates the samples of what each release stored, and compares later answers with a release's."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


def holds(later, earlier):
    """Say whether a JSON value equals an earlier one, apart from fields that were added since."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return all(name in later and holds(later[name], value) for name, value in earlier.items())
    if isinstance(earlier, list) and isinstance(later, list):
        return len(later) == len(earlier) and all(map(holds, later, earlier))
    return later == earlier
