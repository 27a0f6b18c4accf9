"""The bound on how fast one seller can make the audit grow."""

import pytest

from reenvio.model.audit import Step
from reenvio.model.errors import RateLimited
from reenvio.query.operations.access.audit_allowance import AuditAllowance


def test_attempts_by_hand_are_refused_past_the_allowance_of_their_account_alone():
    allowance, ping = AuditAllowance(), Step("endpoint.ping", "loja")
    assert all(allowance.admits(f"key_{number % 2}", ping, 0) for number in range(100_000))
    with pytest.raises(RateLimited):
        allowance.admits("key_3", ping, 0)
    assert allowance.admits("key_4", ping._replace(account="other"), 0)
    assert allowance.admits("key_3", ping, 0.11)


def test_a_flood_of_readings_is_never_refused_and_hides_no_other_reader():
    allowance, reading = AuditAllowance(), Step("postback_secret.read", "loja")
    recorded = sum(allowance.admits("key_1", reading, tenths / 10) for tenths in range(36_000))
    assert recorded == 1000 + 59
    assert allowance.admits("key_2", reading, 3600)
