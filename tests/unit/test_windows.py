from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.windows import DeliveryWindow, window_reason
from tests.support.values import account

TIMES = range(12)
ends = st.none() | st.sampled_from(TIMES)


@given(ends, ends, ends, ends, ends)
def test_a_change_takes_in_each_time_that_the_fan_out_passed_over_and_now_would_not_once(a, b, c, d, default):
    def sent(since, until):
        return {at for at in TIMES if not window_reason(account(deliver_from=since, deliver_until=until), at, default)}

    parts = DeliveryWindow.of(c, d, default).without(DeliveryWindow.of(a, b, default))
    assert [at for part in parts for at in TIMES if part.since <= at <= part.until] == sorted(sent(c, d) - sent(a, b))
    assert not any(part.is_empty for part in parts)
