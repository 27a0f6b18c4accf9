from reenvio.query.operations.access.rate_limit import RateLimiter


def allowed(throttle, key, now):
    return sum(throttle.allows(key, now) for _ in range(1500))


def test_a_key_gets_a_burst_of_1000_and_then_200_a_second_whatever_was_refused():
    throttle = RateLimiter()
    assert [allowed(throttle, "a", 86_400 + now) for now in (0, 0, 1, 1.5, 3600)] == [1000, 0, 200, 100, 1000]


def test_keys_do_not_share_a_bucket():
    throttle = RateLimiter()
    assert [allowed(throttle, key, 0) for key in "aab"] == [1000, 0, 1000]


def test_forgetting_idle_keys_refills_no_busy_one():
    throttle = RateLimiter()
    assert [allowed(throttle, "a", now) for now in (60, 61)] == [1000, 200]


def test_a_cost_takes_that_much_of_the_bucket():
    budget = RateLimiter(rate=10, burst=100)
    asked = [(0, 60), (0, 60), (0, 40), (1, 11), (1, 10)]
    assert [budget.allows("a", now, cost) for now, cost in asked] == [True, False, True, False, True]
