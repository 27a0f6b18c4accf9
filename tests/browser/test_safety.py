"""Strangers' text stays text, strangers' things stay theirs, and other sites get nothing done."""

from playwright.async_api import expect

from tests.browser.steps import MARKUP, button, csrf_token, dead_attempt, follow, search, shows
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply


async def test_markup_in_a_payload_a_url_or_a_response_stays_text(new_page, stack, new_receiver):
    seller = await stack.seller(name=MARKUP)
    receiver = await new_receiver(reply(500, text=MARKUP, content_type="text/html"))
    url = f"{receiver.url}/'\"><i/id=planted>"
    attempt = await dead_attempt(
        seller, receiver, url=url, description=MARKUP, order_code=MARKUP, data={MARKUP: MARKUP}
    )
    page = await new_page(seller)

    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await expect(page.locator("#response pre")).to_have_text(MARKUP)
    await expect(page.locator("#payload pre")).to_contain_text(MARKUP.replace('"', '\\"'))
    await shows(page, url)
    await expect(page.locator("#planted")).to_have_count(0)

    await search(page, MARKUP)
    await expect(page.get_by_role("searchbox")).to_have_value(MARKUP)
    await expect(page.locator("#planted")).to_have_count(0)

    endpoint = f"/endpoints/{attempt['endpoint_id']}"
    for path in ["", endpoint, f"{endpoint}/edit", f"/events/{attempt['event_id']}", "/recover"]:
        await page.goto(f"/dashboard{path}")
        await expect(page.locator(".account")).to_have_text(MARKUP)
        await expect(page.locator("#planted")).to_have_count(0)


async def test_the_things_of_another_seller_or_mode_are_not_found(new_page, stack, seller, new_receiver):
    receiver = await new_receiver(500)
    attempt = await dead_attempt(seller, receiver)
    replay = await seller.post("/v1/replays", {"from": "2020-01-01", "to": "2020-01-02"})
    endpoints = await seller.every(ENDPOINTS)
    of_attempt, of_endpoint = f"attempts/{attempt['id']}", f"endpoints/{attempt['endpoint_id']}"
    reads = [f"{of_attempt}/payload", of_endpoint, f"{of_endpoint}/edit", f"events/{attempt['event_id']}"]
    writes = [f"{of_endpoint}/{action}" for action in ["edit", "enable", "disable", "delete", "ping", "rotate"]]

    for stranger in [await stack.seller(), seller.in_mode("live")]:
        page = await new_page(stranger)
        assert (await page.goto(f"/dashboard/{of_attempt}")).status == 404
        await shows(page, "Page not found")
        form = {"csrf": await csrf_token(page)}
        for path in [*reads, f"recover/{replay['id']}"]:
            assert (await page.request.get(f"/dashboard/{path}")).status == 404, path
        for path in [*writes, f"{of_attempt}/retry", f"recover/{replay['id']}/cancel"]:
            assert (await page.request.post(f"/dashboard/{path}", form=form)).status == 404, path
        await search(page, attempt["id"])
        await shows(page, "Nothing found for that ID")

    assert (await seller.every(ENDPOINTS), len(receiver.requests)) == (endpoints, 1)


async def test_a_form_needs_our_origin_and_this_sign_ins_token(page, new_page, stack, seller, new_receiver):
    endpoint = await seller.add_endpoint((await new_receiver()).url)
    address = f"{stack.url}/dashboard/endpoints/{endpoint['id']}/delete"
    other_sign_in = await new_page(seller)
    await other_sign_in.goto("/dashboard")
    for form in [{"none": ""}, {"csrf": "é"}, {"csrf": await csrf_token(other_sign_in)}]:
        assert (await page.request.post(address, form=form)).status == 403

    # Another port of the same host is the same site, so SameSite lets the cookie through.
    await page.goto("/dashboard")
    token = await csrf_token(page)
    html = f'<form method="post" action="{address}"><input name="csrf" value="{token}"><button>Win</button></form>'
    neighbour = await new_receiver(reply(text=html, content_type="text/html"))
    await page.goto(neighbour.url)
    await follow(button(page, "Win"))
    await shows(page, "That form was refused")

    # Over plain HTTP a browser sends no Sec-Fetch-Site, only an Origin.
    answer = await page.request.post(
        "/dashboard/sign-in", form={"key": seller.token}, headers={"Origin": neighbour.url}
    )
    assert answer.status == 403
    assert len(await seller.every(ENDPOINTS)) == 1


async def test_every_answer_has_a_strict_policy_and_is_never_cached(page):
    statuses = {"": 200, "/sign-in": 200, "/nowhere": 404, "/attempts/%00": 404, "/attempts?cursor=x": 400}
    for path, status in statuses.items():
        answer = await page.request.get(f"/dashboard{path}")
        policy = dict(rule.split(" ", 1) for rule in answer.headers["content-security-policy"].split("; "))
        assert answer.status == status, path
        assert set(policy.values()) == {"'none'", "'self'"}
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert (answer.headers["cache-control"], answer.headers["x-content-type-options"]) == ("no-store", "nosniff")


async def test_the_cookie_is_kept_from_scripts_other_sites_and_the_api(page, seller):
    [cookie] = await page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["path"]) == (True, "Lax", "/dashboard")
    assert seller.token not in cookie["value"]
    assert (await page.request.get(ENDPOINTS, headers={"Cookie": f"reenvio_session={cookie['value']}"})).status == 401

    behind_tls = {"X-Forwarded-Proto": "https"}
    answer = await seller.request("POST", "/dashboard/sign-in", data={"key": seller.token}, headers=behind_tls)
    assert "; Secure" in answer.headers["Set-Cookie"]
