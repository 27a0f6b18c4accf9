"""Visits the dashboard and the console without a browser."""

import html
import re
from urllib.parse import urlsplit

from tests.support.api import Caller


class Visitor(Caller):
    """Requests pages with the cookie of one sign-in."""

    @classmethod
    async def signed_in(cls, stack, method, path, **options):
        answer = await Caller(stack).request(method, path, **options)
        assert answer.status == 303, answer
        cookies = "; ".join(cookie.partition(";")[0] for cookie in answer.headers.getall("Set-Cookie"))
        visitor = cls(stack, headers={"Cookie": cookies})
        visitor.root = "/" + path.split("/")[1]
        return visitor

    @classmethod
    async def by_link(cls, seller, maker=None, **options):
        path = f"/v1/admin/accounts/{seller.account}/portal-links"
        link = await (maker or seller.stack.admin).post(path, {"mode": seller.mode, **options}, expect=201)
        return await cls.signed_in(seller.stack, "POST", urlsplit(link["url"]).path)

    @classmethod
    async def by_key(cls, seller):
        return await cls.signed_in(seller.stack, "POST", "/dashboard/sign-in", data={"key": seller.token})

    @classmethod
    async def by_token(cls, operator):
        return await cls.signed_in(operator.stack, "POST", "/console/sign-in", data={"token": operator.token})

    async def is_signed_in(self):
        return (await self.request("GET", self.root)).status == 200

    async def csrf(self):
        return re.search(rb'name="csrf" value="([^"]+)', (await self.request("GET", self.root)).body)[1].decode()

    async def submit(self, path, **fields):
        return await self.request("POST", self.root + path, data={"csrf": await self.csrf(), **fields})


def text_of(page):
    """Return the words of an answer, or of some markup."""
    markup = page if isinstance(page, str) else page.body.decode()
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
