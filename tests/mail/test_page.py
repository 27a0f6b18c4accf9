"""The dashboard's page Notifications. The shared stack has no mail server."""

import html

import pytest

from tests.support.pages import Visitor

pytestmark = pytest.mark.slow

PATH, PAGE = "/v1/me/notifications", "/dashboard/notifications"


@pytest.fixture
def live(seller):
    return seller.in_mode("live")


def text_of(answer):
    return html.unescape(answer.body.decode())


async def test_addresses_are_saved_as_people_type_and_paste_them(live):
    typed = " ana@example.com ;Bia Lima <bia@Example.com>, ANA@example.com\r\n\r\nti@loja.test  ti@ação.com.br\r\n"
    answer = await (await Visitor.by_key(live)).submit("/notifications", notify_emails=typed, language="pt-BR")
    assert answer.status == 303
    saved = ["ana@example.com", "bia@example.com", "ti@loja.test", "ti@ação.com.br"]
    assert await live.get(PATH) == {"notify_emails": saved, "language": "pt-BR"}


async def test_every_mistake_is_shown_at_once_with_what_was_typed(live):
    typed = "\n".join(["<b>ana", "joão@example.com", *(f"{number}@example.com" for number in range(6))])
    answer = await (await Visitor.by_key(live)).submit("/notifications", notify_emails=typed, language="es")
    assert (answer.status, b"<b>ana" in answer.body) == (400, False)
    for expected in ("“<b>ana” is not", "“joão@example.com” has an accent", "at most 5", "Choose one of the", typed):
        assert expected in text_of(answer)
    assert (await live.get(PATH))["notify_emails"] == []


async def test_with_no_mail_server_it_says_so_and_offers_no_test(live):
    page = text_of(await (await Visitor.by_key(live)).request("GET", PAGE))
    assert "has not set up mail" in page
    assert "Get one mail" not in page
    assert "test mail" not in page


async def test_a_read_only_sign_in_only_reads_and_one_in_test_mode_does_neither(seller, live):
    await live.patch(PATH, {"notify_emails": ["bia@example.com"]})
    for visitor, reads in ((await Visitor.by_link(live, read_only=True), True), (await Visitor.by_key(seller), False)):
        page = await visitor.request("GET", PAGE)
        assert (page.status, b"bia@example.com" in page.body, b"<textarea" in page.body) == (200, reads, False)
        assert (await visitor.submit("/notifications", notify_emails="", language="en")).status == 403
    assert (await live.get(PATH))["notify_emails"] == ["bia@example.com"]
