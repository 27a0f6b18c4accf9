"""Languages and time zones."""

from datetime import datetime, timedelta
from string import Formatter
from typing import get_args

import pytest
from playwright.async_api import expect

from reenvio.model.audit import Action
from reenvio.model.types import DisabledReason, Error, NotSentReason
from reenvio.query.operations.history.outlook import PauseKind
from reenvio.query.operations.history.skipped_endpoints import SkipReason
from reenvio.query.operations.history.target_states import Condition
from reenvio.query.web.ui.language import LANGUAGES, preferred_language
from tests.browser.steps import button, dead_attempt, field, follow, link, rows, shows


def placeholders(language):
    return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in language.texts.items()}


@pytest.mark.parametrize("name", sorted(LANGUAGES.keys() - {"en"}))
def test_every_language_has_the_same_keys_and_placeholders(name):
    assert placeholders(LANGUAGES[name]) == placeholders(LANGUAGES["en"])


def test_every_error_reason_and_refusal_has_its_words():
    needed = {
        *(f"cause.{error}" for error in get_args(Error)),
        *(f"check.{error}" for error in get_args(Error) if error != "http_error"),
        *(f"not_sent.{reason}.text" for reason in get_args(NotSentReason)),
        *(f"disabled.{reason}" for reason in get_args(DisabledReason)),
        *(f"action.{action}" for action in get_args(Action)),
        *(f"state.{state}" for state in get_args(Condition)),
        *(f"{table}.{pause}" for pause in get_args(PauseKind) for table in ("hold", "replay_hold.any")),
        *(f"skipped.{reason}" for reason in get_args(SkipReason)),
    }
    assert needed - LANGUAGES["en"].texts.keys() == set()


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("pt-BR,pt;q=0.9,en;q=0.8", "pt-BR"),
        ("en-US,pt;q=0.5", "en"),
        ("es, en;q=0.2, PT-pt;q=0.7", "pt-BR"),
        ("pt;q=0", "en"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_the_language(header, tag):
    assert preferred_language(header).tag == tag


async def test_a_brazilian_browser_gets_portuguese_and_its_own_times(new_page, seller, new_receiver):
    attempt = await dead_attempt(seller, await new_receiver(500))
    local = datetime.fromisoformat(attempt["created_at"]) - timedelta(hours=3)
    page = await new_page(seller, locale="pt-BR", timezone_id="America/Sao_Paulo")

    await page.goto("/dashboard")
    await expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    await expect(page.get_by_role("contentinfo")).to_have_text("Fuso horário: America/Sao Paulo")
    await follow(link(page, "Ver falhas"))
    await expect(rows(page).locator("time")).to_contain_text(f"{local:%H:%M:%S}")

    await page.get_by_text("Filtros").click()
    await field(page, "De").fill(f"{local:%Y-%m-%dT%H:%M}")
    await field(page, "Até").fill(f"{local + timedelta(minutes=1):%Y-%m-%dT%H:%M}")
    await follow(button(page, "Aplicar"))
    await follow(rows(page).get_by_role("link"))
    await shows(page, "Seu servidor respondeu HTTP 500")


async def test_a_network_error_and_a_refusal_are_in_portuguese(new_page, seller, receiver):
    attempt = await dead_attempt(seller, receiver, url=receiver.url.replace("http:", "https:"))
    page = await new_page(seller, locale="pt-BR")
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    assert attempt["error_detail"] == "The server does not speak TLS on this port."
    await expect(page.locator("#detail")).to_have_text("O servidor não usa TLS nesta porta.")

    await page.goto("/dashboard/endpoints/new")
    await field(page, "URL").fill("https://loja.example:70000/")
    await follow(button(page, "Adicionar endpoint"))
    await expect(page.get_by_role("alert")).to_have_text(
        "Essa URL não é válida. A porta da URL deve ficar entre 1 e 65535."
    )
