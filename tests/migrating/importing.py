"""Sellers as `reenvio import` reads them."""

import json

from tests.support.api import Seller, unique


def a_seller(*endpoints, **fields):
    given = {"id": unique("loja"), "name": "Loja", "api_keys": {"live": unique("old_key")}}
    return given | {"endpoints": [{"mode": "live", "secret": "8 chars!"} | each for each in endpoints]} | fields


def as_caller(stack, seller):
    return Seller(stack, seller["id"], seller["api_keys"], "live")


async def imported(stack, sellers, *flags, **options):
    return await stack.cli("import", *flags, "-", stdin=json.dumps(sellers).encode(), **options)
