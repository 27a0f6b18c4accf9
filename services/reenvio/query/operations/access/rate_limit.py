"""Token buckets by key, which limit a seller's requests, sign-ins and changes."""

RATE = 200  # requests a second
BURST = 1000


class RateLimiter:
    def __init__(self, rate: float = RATE, burst: float = BURST) -> None:
        self._rate = rate
        self._full_after = burst / rate
        self._full_at: dict[str, float] = {}  # when each key's bucket will be full again
        self._swept_at = 0.0

    def allows(self, key: str, now: float, cost: float = 1) -> bool:
        if now - self._swept_at > 60:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._swept_at = now
        full_at = max(self._full_at.get(key, now), now) + cost / self._rate
        if full_at - now > self._full_after + 1e-6:
            return False
        self._full_at[key] = full_at
        return True
