"""Browsers for the dashboard's tests. Every page that a test opens is also watched for faults."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import chromium
from tests.browser.steps import sign_in
from tests.support.stack import Stack

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
async def stack(brokers, postgres_url, tmp_path_factory):
    """This folder's own, with a long timeout: a test may hold a POST, and a busy browser delays receivers."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("browser"), delivery_timeout="60s") as own:
        await own.serve()
        yield own


@pytest.fixture(scope="package")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture
async def new_page(browser, stack):
    """`await new_page(seller, locale="pt-BR")`: a page in a browser of its own, signed in if given a seller.

    The test fails if the dashboard asks another host for anything, answers 500, breaks its own content
    security policy or throws in a script. `origin` is the dashboard's, and `others` are those of panels.
    """
    contexts, faults = [], []

    async def open_page(seller=None, *, origin=None, others=(), **options):
        origin = origin or (seller.stack if seller else stack).url
        context = await browser.new_context(base_url=origin, **{"locale": "en-US", "timezone_id": "UTC"} | options)
        contexts.append(context)
        watch(context, [origin, *others], faults)
        if seller:
            await sign_in(context, seller.token)
        return await context.new_page()

    yield open_page
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture
async def page(new_page, seller):
    """Signed in as `seller`, and still blank."""
    return await new_page(seller)


def watch(context, origins, faults):
    def on_request(request):
        if not request.url.startswith(tuple(f"{each}/" for each in origins)) and not request.is_navigation_request():
            faults.append(f"asked for {request.url}")

    def on_response(response):
        if response.status == 500:
            faults.append(f"500 from {response.url}")

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context.on("request", on_request)
    context.on("response", on_response)
    context.on("console", on_console)
    context.on("weberror", lambda thrown: faults.append(thrown.error))
