"""What people type into the pages, and how times, charts and causes are shown."""

import re
from datetime import UTC, datetime
from string import Formatter
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.encoding import encode
from reenvio.model.error_details import DETAILS, ErrorDetail, as_written, detail
from reenvio.model.times import HOUR, parse_time
from reenvio.query.web.dashboard.activity_chart import Chart
from reenvio.query.web.dashboard.endpoint_form import from_form
from reenvio.query.web.ui.language import LANGUAGES
from reenvio.query.web.ui.list_filters import pasted
from reenvio.query.web.ui.local_time import LocalTime

ZONES = ["America/Sao_Paulo", "America/New_York", "Asia/Kolkata", "Australia/Lord_Howe", "America/Santiago", "UTC"]


def in_zone(name):
    return LocalTime(ZoneInfo(name), LANGUAGES["en"])


def at(text):
    return parse_time(text, UTC, name="")


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        *(("rate_limit", text, 0.5) for text in (".5", "0,5", " 00.50", "0.500")),
        ("rate_limit", "2.", 2),
        ("max_attempts", "06", 6),
        *(("max_concurrency", text, 2000) for text in ("2000", "2,000", "2.000")),
        *(("events", text, ["a.b", "c.*"]) for text in ("a.b c.*", "a.b,c.*,", "a.b; c.*")),
        *(("retry_schedule", text, ["30s", "2h"]) for text in ("30s 2h", "30s,2h,")),
        ("events", "a;b, c;, LOJA:PAGA", ["a;b", "c;", "LOJA:PAGA"]),
        ("retry_schedule", "30 s, 1h, 5m", ["30 s", "1h", "5m"]),
        # These could mean two things, so they reach the operations as they are, and are refused there.
        ("rate_limit", "1,500", "1,500"),
        ("events", "charge paid", ["charge paid"]),
        ("retry_schedule", "1h 30m", ["1h 30m"]),
    ],
)
def test_a_form_reads_what_is_plain_and_guesses_at_nothing(field, typed, meant):
    assert from_form({field: typed})[field] == meant


@given(*[st.text(" \t\n\xa0\u2009\u200b\u200e\u202a\u202f\u2060\u3000\ufeff")] * 2)
def test_what_is_pasted_around_an_id_is_dropped(before, after):
    assert pasted(f"{before}pedido 5{after}") == "pedido 5"


CHANGES_OF_CLOCK = [
    at(each) for each in ("2026-03-08T07:00", "2026-11-01T06:00", "2026-04-04T15:00", "2026-04-05T03:00")
]


@given(st.sampled_from(ZONES), st.sampled_from(CHANGES_OF_CLOCK), st.integers(-2 * HOUR, 2 * HOUR))
def test_from_and_to_set_to_a_shown_time_include_it(zone, change, offset):
    time, moment = in_zone(zone), change + offset
    since, until = (time.typed(time.for_input(moment), name) for name in ("from", "to"))
    assert since <= moment <= until
    assert until - since == 999 or "UTC" in time.full(moment)


@pytest.mark.parametrize(
    ("zone", "now", "hours_of_days", "days_start_at"),
    [
        ("America/New_York", "2026-03-10T04:30", [24, 24, 24, 24, 23, 24, 1], []),
        ("America/New_York", "2026-11-03T05:30", [24, 24, 24, 24, 25, 24, 1], []),
        ("Asia/Kolkata", "2026-11-03T19:10", [24] * 6 + [1], ["00:30"]),
    ],
)
def test_a_chart_s_days_follow_the_clock(zone, now, hours_of_days, days_start_at):
    chart = Chart("7d", in_zone(zone), at(now))
    hours = [SimpleNamespace(hour=hour, succeeded=1, failed=0) for hour in range(chart.since, at(now), HOUR)]
    assert [bar.succeeded for bar in chart.bars(SimpleNamespace(hours=hours))] == hours_of_days
    assert chart.days_start_at == days_start_at
    assert datetime.fromtimestamp(chart.since / 1000, ZoneInfo(zone)).hour == 0


@pytest.mark.parametrize("code", DETAILS)
def test_every_detail_is_stored_as_its_code_and_worded_with_its_values_in_each_language(code):
    names = {name for _, name, _, _ in Formatter().parse(DETAILS[code]) if name}
    made = detail(code, as_written("<cause>"), **{name: f"<{name}>" for name in names - {"cause"}})
    stored = msgspec.json.decode(encode(made), type=ErrorDetail)
    for language in LANGUAGES.values():
        assert set(re.findall(r"<(\w+)>", stored.text(language.details))) == names
        assert code in language.details


def test_a_detail_is_translated_with_its_cause_and_an_older_release_s_sentence_is_kept():
    stored, in_portuguese = detail("no_token", detail("certificate", detail("certificate_expired"))), LANGUAGES["pt"]
    assert stored.text().endswith("The certificate was refused: certificate has expired.")
    assert stored.text(in_portuguese.details).endswith("O certificado foi recusado: ele está vencido.")
    assert as_written("Of an {older} release.").text(in_portuguese.details) == "Of an {older} release."
