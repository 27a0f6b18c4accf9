import pytest

from reenvio.fanout.pace import PAUSE, Pace


@pytest.mark.parametrize(("batch", "every", "pause"), [(3, 0.004, 0), (200, 0.09, PAUSE), (2000, 0.2, 0), (400, 1, 0)])
def test_only_small_batches_at_a_high_rate_are_followed_by_a_pause(batch, every, pause):
    pace = Pace()
    assert [pace.pause_after(batch, number * every) for number in range(500)][-100:] == [pause] * 100


def test_pausing_ends_once_the_rate_has_fallen():
    pace = Pace()
    pauses = [pace.pause_after(200 if number < 20 else 60, number * 0.09) for number in range(40)]
    assert (pauses[19], set(pauses[32:])) == (PAUSE, {0})
