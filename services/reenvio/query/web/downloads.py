"""Sends a CSV file while it is being made."""

import asyncio
import socket
import struct
from contextlib import aclosing

import structlog
from aiohttp import web
from aiohttp.abc import AbstractStreamWriter

from reenvio.query.operations.history.exports import CsvFile

log = structlog.get_logger()


class Download(web.StreamResponse):
    """A response that is streamed only once the handler has returned it, so that headers can still be added."""

    def __init__(self, file: CsvFile) -> None:
        headers = {"Content-Disposition": f'attachment; filename="{file.name}"', "Cache-Control": "no-store"}
        super().__init__(headers=headers | {"Content-Type": "text/csv; charset=utf-8"})
        self._file = file

    async def prepare(self, request: web.BaseRequest) -> AbstractStreamWriter | None:
        async with aclosing(self._file.rest) as rest:
            writer = await super().prepare(request)
            if request.method == "HEAD":
                return writer
            try:
                await self.write(self._file.start)
                async for chunk in rest:
                    await self.write(chunk)
            except Exception as failure:
                # The status has been sent, so only a broken connection can tell the client that rows are missing.
                log.warning("an export was cut short", cause=repr(failure.__cause__ or failure))
                if request.transport:
                    _reset(request.transport)
                raise ConnectionResetError from None
        return writer


def _reset(transport: asyncio.Transport) -> None:
    """Reset the connection. A close looks like the file's end to a proxy that speaks HTTP/1.0, as nginx does."""
    if not transport.is_closing():
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()
