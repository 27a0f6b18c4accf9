"""A seller is read as databases and scripts export one."""

import json

import pytest

from reenvio.cli.imported_sellers import read_seller
from reenvio.model.errors import Invalid

CLEAN = {"id": 4411, "mode": "live", "url": "https://a.test", "max_attempts": 3, "rate_limit": 2.5, "ordered": True}


def read(**changes):
    return read_seller(json.dumps({"id": "007", "endpoints": [CLEAN | changes]}).encode())


@pytest.mark.parametrize(
    "changes",
    [
        {"id": 4411.0},
        {"max_attempts": "3", "rate_limit": "2.50"},
        {"max_attempts": 3.0},
        {"ordered": 1},
        {"ordered": "1"},
    ],
)
def test_a_number_or_a_boolean_may_have_another_type(changes):
    assert read(**changes) == read()
    assert read(**changes).id == "007"


def test_the_mode_may_be_in_any_case():
    assert read(mode=" LIVE ").endpoints[0].checked_mode() == "live"
    with pytest.raises(Invalid, match="`mode` must be one of live, test, not 'prod'"):
        read(mode="prod").endpoints[0].checked_mode()


@pytest.mark.parametrize(
    "wrong", [{"rate_limit": "2,5"}, {"rate_limit": "nan"}, {"ordered": 2}, {"id": 1.5}, {"id": 1e20}, {"body_id": "x"}]
)
def test_what_is_unclear_is_refused_by_its_own_name(wrong):
    with pytest.raises(Invalid, match=rf"endpoints\[0]\.{next(iter(wrong))}"):
        read(max_attempts="3", **wrong)


def test_a_repeated_field_is_still_refused():
    with pytest.raises(Invalid, match="given twice"):
        read_seller(b'{"id": "a", "send_missed": 1, "id": "b"}')
