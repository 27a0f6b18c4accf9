"""Shares one Kafka and one Postgres among all of pytest's workers.

They belong to pytest's main process, which outlives every worker. A thread there listens on a Unix socket, and
starts a server when a worker first asks for its address.
"""

import asyncio
import json
import shutil
import tempfile
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack, closing
from pathlib import Path

from reenvio.runtime.errors import Fatal
from tests.support import servers


class ServerHost:
    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="reenvio-servers-"))
        self.socket = str(self._folder / "socket")
        self._starts = {}  # by the name of the function that provides the server
        self._listening = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        self._ask_to_stop = self._listening.result(timeout=30)

    def stop(self):
        self._ask_to_stop()
        self._thread.join()
        shutil.rmtree(self._folder)

    async def _run(self):
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        async with AsyncExitStack() as self._running:
            with closing(await asyncio.start_unix_server(self._answer, self.socket)):
                self._listening.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
                await stopping.wait()
            for start in self._starts.values():
                start.cancel()
            await asyncio.gather(*self._starts.values(), return_exceptions=True)

    async def _answer(self, reader, writer):
        with closing(writer):
            name = (await reader.readline()).decode().strip()
            if name not in self._starts:
                server = getattr(servers, name)(self._folder / name)
                self._starts[name] = asyncio.create_task(self._running.enter_async_context(server))
            try:
                answer = {"address": await self._starts[name]}
            except Exception as failure:
                answer = {"failure": f"{type(failure).__name__}: {failure}"}
            writer.write(json.dumps(answer).encode())


async def shared_address(socket, provider):
    """Return the address of the host's server from `provider`, a function in `servers`."""
    reader, writer = await asyncio.open_unix_connection(socket)
    with closing(writer):
        writer.write(f"{provider.__name__}\n".encode())
        answer = json.loads(await reader.read())
    if "failure" in answer:
        raise Fatal(f"{provider.__name__} did not start. {answer['failure']}")
    return answer["address"]
