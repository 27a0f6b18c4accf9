"""Reads a page's count, and confirms it as a browser would."""

import re
from html import unescape

from tests.support.pages import text_of
from tests.support.waiting import eventually

BEHIND = "The history is behind"


async def trusted(request):
    """Return the page once it does not say that the history is behind, as it may on a busy machine."""
    return await eventually(request, lambda answer: BEHIND not in text_of(answer))


async def confirm(visitor, counted):
    action, form = re.search(r'id="count"[^>]* action="([^"]+)"(.*?)</form>', counted.body.decode(), re.DOTALL).groups()
    fields = {name: unescape(value) for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', form)}
    return await visitor.request("POST", action, data=fields)


def faulty_fields(answer):
    return re.findall(r'name="(\w+)" aria-invalid', answer.body.decode())
