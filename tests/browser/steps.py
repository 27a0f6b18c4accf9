"""What the dashboard's tests do again and again."""

from playwright.async_api import expect

from reenvio.model.encoding import encode
from reenvio.runtime.clock import now
from tests.support.facts import accepted, finished

MARKUP = "'\"></pre></title></textarea><img id=planted src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"


async def sign_in(context, key):
    """Without drawing the form, which has tests of its own."""
    answer = await context.request.post("/dashboard/sign-in", form={"key": key}, max_redirects=0)
    assert answer.status == 303


async def dead_attempt(seller, receiver, *, url=None, description="Shop", **event):
    """The only attempt of a new event, at a new endpoint whose receiver is scripted to fail."""
    endpoint = await seller.add_endpoint(url or receiver.url, description=description, max_attempts=1)
    await seller.publish(**event)
    [attempt] = await seller.attempts(endpoint_id=endpoint["id"], status="dead")
    return attempt


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def rows(page):
    """Of the table of attempts."""
    return page.locator(".attempts tbody tr")


async def follow(control):
    """Click, and wait until the page that it leads to has loaded."""
    async with control.page.expect_event("load"):
        await control.click()


async def press_enter(page):
    async with page.expect_event("load"):
        await page.keyboard.press("Enter")


async def search(page, text):
    await page.get_by_role("searchbox").fill(text)
    await press_enter(page)


async def shows(page, text):
    await expect(page.get_by_role("main")).to_contain_text(text)


async def csrf_token(page):
    return await page.locator("[name=csrf]").first.input_value()


async def sign_in_again(page, key):
    await field(page, "API key").fill(key)
    await follow(button(page, "Sign in"))


async def portal_link(seller, **options):
    path = f"/v1/admin/accounts/{seller.account}/portal-links"
    return (await seller.stack.admin.post(path, {"mode": seller.mode, **options}))["url"]


async def attempts_at(seller, *times):
    """A live seller's successful postbacks that began at these times. Their events are evt_0, evt_1 and so on."""
    events = [accepted(f"evt_{number}", now(), account=seller.account) for number in range(len(times))]
    facts = [*events, *(finished(event, None, at) for event, at in zip(events, times, strict=True))]
    await seller.stack.produce(*map(encode, facts), topic="history", key=seller.account.encode())
    await seller.attempts(len(times))
