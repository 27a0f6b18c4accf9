"""Imports more accounts than the API could open in the time of a benchmark."""

import json

_PATIENCE = 600  # seconds


async def import_sellers(stack, sellers):
    await stack.cli("import", "-", stdin="\n".join(map(json.dumps, sellers)).encode(), timeout=_PATIENCE)


def numbered(prefix, count, **fields):
    """Return sellers for the import, whose ids end in their numbers."""
    return [{"id": f"{prefix}_{number}", "name": f"Loja {number}", **fields} for number in range(count)]
