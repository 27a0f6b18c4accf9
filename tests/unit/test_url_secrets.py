"""Which parts of a URL are masked, wherever it is quoted."""

import json
import string
from random import Random
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.audit import Actor
from reenvio.model.error_details import detail
from reenvio.model.url_secrets import json_without_secrets, text_without_secrets, without_secrets
from reenvio.query.operations.access.masking import shown_to
from reenvio.query.operations.history.attempts import AttemptDetail

URLS = st.lists(st.sampled_from([*"/?#&=@:*\\\"' é", "https://", "a.example", "pix", "9f8e7d6c", "%2F"])).map("".join)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("/hook?token=abc&loja=7", "/hook?token=***&loja=***"),
        ("?a=1 2;b=3&&items[0]=x", "?a=***&&items[0]=***"),
        ("/hook?abc", "/hook?***"),
        ("/hook?YWJj==&9f8e7d6c5b4a=1", "/hook?***&***"),
        ("/hook#access=abc", "/hook#***"),
        ("/hook;t=a/x&t=a", "/***/***"),
        ("/services/T01ABCD2E/B09ZYXW8V/XXXXXXXXXXXXXXXXXXXXXXXX", "/services/***/***/***"),
        ("/hooks/catch/123456/bq7x2ke/", "/hooks/catch/123456/***/"),
        ("/bot123456:ABC-DEF/sendMessage", "/***/sendMessage"),
        ("/token/abc/api_key/plain/pix", "/token/***/api_key/***/pix"),
        ("/p/SECRETTOKEN123/abcdef123456/123456789012", "/p/***/***/***"),
    ],
)
def test_values_and_tokens_are_masked(given, shown):
    assert without_secrets(f"https://ana:***@a.example:8443{given}") == f"https://ana:***@a.example:8443{shown}"


@pytest.mark.parametrize(
    "path",
    [
        "",
        "/api/v2/webhooks/pix/",
        "/notificacoes-de-pagamento/loja42/index.php",
        "/wc-api/WC_Gateway_Credit_Card",
        "/notifica%C3%A7%C3%B5es/b2b-orders/20261234",
        "/oauth2/v2.0/token",
        "/PaymentNotificationHandler.ashx",
    ],
)
def test_words_stay(path):
    assert without_secrets(f"https://a.example{path}") == f"https://a.example{path}"


def test_random_tokens_of_the_usual_kinds_are_masked():
    random, base62 = Random(3), string.ascii_letters + string.digits
    alphabets = [string.digits, "0123456789abcdef", string.ascii_lowercase, base62, f"{base62}-_", base62[26:]]
    tokens = ["".join(random.choices(each, k=size)) for each in alphabets for size in (16, 20, 32, 64) * 100]
    tokens += [str(UUID(int=random.getrandbits(128))) for _ in range(100)]
    assert [each for each in tokens if without_secrets(f"https://a.example/{each}") != "https://a.example/***"] == []


@pytest.mark.parametrize(
    "text",
    [
        "see https://a.example/hook?t=s3cr3t, twice: HTTP://a.example/s3cr3t9f8e",
        r'{"to":"https:\/\/a.example\/s3cr3t9f8e\/x?a=1\u0026t=s3cr3t"}',
        '<a href="https://a.example/hook?a=1&amp;t=s3cr3t">',
        "The receiver answered 301; redirects are not followed. Location: /hook/?to=a@b.example&t=s3cr3t",
        "The receiver answered 301; redirects are not followed. Location: s3cr3t9f8e/",
    ],
)
def test_a_url_is_found_in_text(text):
    assert "s3cr3t" not in text_without_secrets(text) + json_without_secrets(json.dumps([text]).encode()).decode()


@pytest.mark.parametrize(
    "url", ["a.example/?t=s3cr3t", 'ftp://a.example/?a=" "&t=s3cr3t', "https://***@b.example&t=s3cr3t"]
)
def test_a_field_that_is_named_as_a_url_need_not_be_a_valid_one(url):
    assert b"s3cr3t" not in json_without_secrets(json.dumps({"n": 1, "postback_url": url}).encode())


def test_json_keeps_its_bytes_but_for_the_secrets():
    raw = rb'{"url" : 1.10, "a":"why?not=this", "b": ["cut \ud83d", "https:\/\/a.example\/pix"], "url": "%b"}'
    assert json_without_secrets(raw % b"/hook?t=1") == raw % b"/hook?t=***"


@given(URLS)
def test_any_text_can_be_masked_and_json_stays_json(url):
    body = json.loads(json_without_secrets(json.dumps({"url": url, url + ".": url}).encode()))
    assert body["url"] == without_secrets(url)


def test_an_answer_that_is_cut_in_a_token_does_not_show_its_start():
    fields = dict.fromkeys(AttemptDetail.__struct_fields__) | {"url": "https://a.example/?t=s3cr3t9f8e7d"}
    attempt = AttemptDetail(**fields | {"response_body_excerpt": ("no route " * 200)[:1018] + "s3cr3t"})
    shown = shown_to(Actor("Ana", "support"), attempt).response_body_excerpt
    assert ("s3cr3t" in shown, shown.count("no route") > 100) == (False, True)


def test_a_redirect_s_relative_location_is_masked_before_it_is_worded():
    shown = shown_to(Actor("Ana", "support"), detail("redirect_to", status=301, url="/hook?t=s3cr3t"))
    assert shown.text() == "The receiver answered 301; redirects are not followed. Location: /hook?t=***"
