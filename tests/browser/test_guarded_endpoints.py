"""Certificates, OAuth 2 and formats in the endpoint's form."""

from datetime import UTC, datetime, timedelta

import trustme
from playwright.async_api import expect

from tests.browser.steps import button, field, follow, link, shows
from tests.support.api import unique
from tests.support.certificates import fields_of, pem_of, serving
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply


async def test_a_guarded_endpoint_is_added_and_saving_it_again_keeps_its_secrets(stack, page, new_receiver):
    authority, name = trustme.CA(), unique("Own")
    await stack.admin.put(f"/v1/admin/formats/{name}", {"headers": {"X-Own": "{type}"}})
    receiver = await new_receiver(ssl_context=serving(authority.issue_cert("127.0.0.1"), clients=authority))
    tokens = await new_receiver(reply(text='{"access_token": "granted"}'))
    own, other = (fields_of(authority.issue_cert("loja.test")) for _ in range(2))
    await page.goto("/dashboard/endpoints/new")
    for section in await page.locator(".optional summary").all():
        await section.click()
    for label, text in {
        "URL": receiver.url,
        "Client certificate": own["cert"],
        "Private key": other["key"],
        "CA certificate": pem_of(authority),
        "Token URL": tokens.url,
        "Client ID": "loja",
        "Client secret": "open-sesame",
    }.items():
        await field(page, label).fill(text)
    await field(page, "Format").select_option(name)
    await follow(button(page, "Add endpoint"))
    await expect(field(page, "Private key")).to_be_focused()
    await field(page, "Private key").fill(own["key"])
    await follow(button(page, "Add endpoint"))
    await expect(page.locator(".certificate")).to_have_count(0)

    await follow(link(page, "Edit"))
    for label in ("Private key", "Client secret"):
        await expect(field(page, label)).to_have_value("***")
    await field(page, "Description").fill("Bank")
    await follow(button(page, "Save changes"))
    await follow(button(page, "Send test ping"))
    await shows(page, "It answered HTTP 200")
    [ping] = receiver.requests
    assert (ping.headers["Authorization"], ping.headers["X-Own"]) == ("Bearer granted", "ping")


async def test_a_certificate_that_expires_within_30_days_is_pointed_out(page, seller, receiver):
    authority = trustme.CA()
    endpoint = await seller.add_endpoint(receiver.url)
    for days, warnings in {31: [], 29: ["certificate expires on"], -1: ["certificate expired on"]}.items():
        issued = authority.issue_cert("loja.test", not_after=datetime.now(UTC) + timedelta(days=days))
        await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"client_certificate": fields_of(issued)})
        for address in ("/dashboard", f"/dashboard/endpoints/{endpoint['id']}"):
            await page.goto(address)
            await expect(page.locator(".certificate")).to_have_count(len(warnings))
            await expect(page.locator(".certificate")).to_contain_text(warnings)
