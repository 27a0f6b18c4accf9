"""Running a `reenvio` command as a child process."""

import sys

import aiohttp

from reenvio.cli.local.process import Process

# Without -P, a file such as `email.py` in the working directory would be imported in place of Python's module.
REENVIO = (sys.executable, "-P", "-m", "reenvio.cli")


async def wait_until_ready(serve: Process, url: str) -> None:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=5)) as http:

        async def ready() -> bool:
            try:
                async with http.get(f"{url}/readyz") as response:
                    return response.status == 200
            except (aiohttp.ClientError, TimeoutError):
                return False

        await serve.wait_until(ready)
