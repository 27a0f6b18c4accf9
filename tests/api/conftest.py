"""A second API process, for what must hold across processes and for the settings that only the API reads."""

from copy import copy
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
async def via_other_api(stack):
    """`via_other_api(seller)` calls a process that is in São Paulo, and allows neither loopback nor live http://."""
    process = await stack.serve("api", timezone="America/Sao_Paulo", allow_networks=None, allow_http=None)

    def moved(caller):
        caller = copy(caller)
        caller.stack = SimpleNamespace(url=process.url, http=stack.http)
        return caller

    yield moved
    await process.stop()
