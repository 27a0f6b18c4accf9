from contextlib import suppress
from datetime import UTC
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.errors import Invalid
from reenvio.model.times import HOUR, LAST_TIME, format_duration, format_time, parse_duration, parse_time, parse_window
from tests.unit.strategies import spliced

SAO_PAULO = ZoneInfo("America/Sao_Paulo")


@pytest.mark.parametrize(
    ("text", "in_utc"),
    [
        ("2026-03-01T12:00:00-03:00", "2026-03-01T15:00:00.000Z"),
        ("2026-03-01t12:00:00z", "2026-03-01T12:00:00.000Z"),
        (" 2026-03-01 12:00:00 ", "2026-03-01T15:00:00.000Z"),
        ("2026-03-01T12:00:00 05:30", "2026-03-01T06:30:00.000Z"),
        ("2026-03-01 12:00:00 -0300", "2026-03-01T15:00:00.000Z"),
        ("2026-03-01T12:00:00.123999999Z", "2026-03-01T12:00:00.123Z"),
        ("2026-03-01T12:00", "2026-03-01T15:00:00.000Z"),
        ("2026-03-01", "2026-03-01T03:00:00.000Z"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59.999Z"),
        ("0001-01-01T00:00:00Z", "0001-01-01T00:00:00.000Z"),
    ],
)
def test_a_time_is_read_as_people_write_it(text, in_utc):
    assert format_time(parse_time(text, SAO_PAULO, name="from")) == in_utc


@pytest.mark.parametrize(
    "text",
    ["", "today", "1772366400", "01/03/2026", "2026-02-30", "2026-03-01T25:00", "9999-12-31T23:59:59", "٢٠٢٦-03-01"],
)
def test_what_is_no_time_is_refused_by_name(text):
    with pytest.raises(Invalid, match="`from`"):
        parse_time(text, SAO_PAULO, name="from")


@pytest.mark.parametrize(("day", "hours"), [("2026-03-01", 24), ("2018-02-17", 25), ("2018-11-04", 23)])
def test_a_bare_date_is_its_whole_day_even_when_the_clocks_change(day, hours):
    start, end = parse_window(day, day, SAO_PAULO, ("from", "to"))
    assert end - start + 1 == hours * HOUR


@given(st.integers(-62_135_596_800_000, LAST_TIME))
def test_a_printed_time_finds_its_own_millisecond(moment):
    assert parse_window(format_time(moment), format_time(moment), SAO_PAULO, ("from", "to")) == (moment, moment)


@given(st.sampled_from(["0001-01-01", "2026-03-01", "9999-12-31"]), spliced("T23:59", ":60", ".5", "Z", "+23", "-99"))
def test_any_text_is_a_printable_time_or_is_refused(day, rest):
    with suppress(Invalid):
        moment = parse_time(day + rest, SAO_PAULO, name="from")
        assert parse_time(format_time(moment), UTC, name="from") == moment


@pytest.mark.parametrize(("text", "seconds"), [("90s", 90), (" 5 M ", 300), ("2h", 7200), ("30d", 2_592_000)])
def test_a_duration_is_a_number_and_a_unit(text, seconds):
    assert parse_duration(text) == seconds * 1000


@pytest.mark.parametrize("text", ["", "5", "0s", "-1s", "1.5s", "1h30m", "5\N{LATIN SMALL LETTER LONG S}", "9" * 5000])
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(Invalid, match="not a duration"):
        parse_duration(text)


@given(st.integers(1, 10**8))
def test_a_printed_duration_reads_back(seconds):
    assert parse_duration(format_duration(seconds * 1000)) == seconds * 1000
