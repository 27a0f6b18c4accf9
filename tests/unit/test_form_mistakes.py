"""How the mistakes of one form are collected and worded."""

import re
from datetime import UTC
from importlib.resources import files

import pytest

from reenvio.model.errors import Invalid, Mistakes, Unavailable
from reenvio.model.json_input import convert_each
from reenvio.query.operations.controls.cancellations import NewCancellation
from reenvio.query.operations.endpoints.fields import EndpointChanges
from reenvio.query.web.dashboard.context import SITE
from reenvio.query.web.ui.error_messages import Problems
from reenvio.query.web.ui.language import LANGUAGES
from reenvio.query.web.ui.local_time import LocalTime


def fields_at_fault(raised):
    return [each.field for each in (raised.value, *raised.value.others)]


def refuse(*fields):
    with Mistakes() as mistakes:
        for field in fields:
            with mistakes.noted():
                raise Invalid("wrong", field=field)


def test_every_check_runs_and_the_first_refusal_carries_the_others_in_order():
    def check():
        with Mistakes() as mistakes:
            with mistakes.noted():
                refuse("a", "b")
            with mistakes.noted():
                refuse()
            refuse("c", "d")

    with pytest.raises(Invalid) as raised:
        check()
    assert fields_at_fault(raised) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(("failure", "raised"), [(Unavailable("down"), Invalid), (KeyError(), KeyError)])
def test_a_mistake_comes_before_an_outage_and_never_hides_a_bug(failure, raised):
    def check():
        with Mistakes() as mistakes:
            mistakes.note(Invalid("wrong"))
            raise failure

    with pytest.raises(raised):
        check()


@pytest.mark.parametrize(
    ("shape", "fields", "at_fault", "kept"),
    [
        (
            NewCancellation,
            {"reason": "x" * 1001, "mode": "both", "from": "2026-01-01"},
            ["reason", "mode"],
            {"reason": "", "mode": None, "since": "2026-01-01"},
        ),
        (
            EndpointChanges,
            {"url": "u", "max_attempts": 0, "oauth2": {"scope": "x" * 2049, "audience": "x" * 2049}},
            ["max_attempts", "oauth2.scope", "oauth2.audience"],
            {"url": "u"},
        ),
    ],
)
def test_each_field_that_does_not_fit_is_noted_and_the_others_are_kept(shape, fields, at_fault, kept):
    with pytest.raises(Invalid) as raised, Mistakes() as mistakes:
        body = convert_each(fields, shape, mistakes)
    assert fields_at_fault(raised) == at_fault
    assert {name: getattr(body, name) for name in kept} == kept


def test_both_ends_of_a_window_are_checked():
    with pytest.raises(Invalid) as raised:
        LocalTime(UTC, LANGUAGES["en"]).window({"from": "ontem", "to": "hoje"})
    assert fields_at_fault(raised) == ["from", "to"]


def test_a_control_gets_each_of_its_messages_once():
    first = Invalid("one", field="a")
    first.others = (Invalid("other", field="b"), Invalid("two", field="a"), Invalid("one", field="a"))
    problems = Problems([first], LANGUAGES["en"])
    assert (problems.take("a"), problems.take_rest()) == (["one", "two"], ["other"])


@pytest.mark.parametrize("site", ["ui", "dashboard", "console"])
def test_no_form_is_sent_to_the_page_s_own_address_with_its_fragment(site):
    templates = files(f"reenvio.query.web.{site}").joinpath("templates").iterdir()
    forms = [tag for each in templates for tag in re.findall(r"<form\b[^>]*", each.read_text(encoding="utf-8"))]
    assert forms
    assert [tag for tag in forms if " action=" not in tag] == []


def test_what_a_macro_prints_is_escaped_once_after_it_is_cut_or_put_in_a_text():
    source = (
        "{% macro name() %}{{ text }}{% endmacro %}{{ name() | shortened(6) }} {{ t('filter.unmet', paths=name()) }}"
    )
    page = SITE.templates.from_string(source).render(text="<a&b'c>", t=LANGUAGES["en"].text)
    assert page == "&lt;a&amp;…c&gt; Not met: &lt;a&amp;b&#39;c&gt;"
