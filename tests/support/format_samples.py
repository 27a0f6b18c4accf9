"""Where the samples of each release are, and how a later answer may differ from theirs."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


def holds(later, earlier):
    """Whether a JSON value is an earlier one, but for fields added since."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return all(name in later and holds(later[name], value) for name, value in earlier.items())
    if isinstance(earlier, list) and isinstance(later, list):
        return len(later) == len(earlier) and all(map(holds, later, earlier))
    return later == earlier
