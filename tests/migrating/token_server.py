"""The answers of a seller's OAuth 2 token server."""

import asyncio
from itertools import count

from aiohttp import web

CLIENT = {"client_id": "loja", "client_secret": "s3cret+of/the client"}


def granting(*, after=0, **fields):
    numbers = count(1)

    async def grant(_request):
        await asyncio.sleep(after)
        return web.json_response({"access_token": f"token-number-{next(numbers)}", "token_type": "Bearer", **fields})

    return grant
