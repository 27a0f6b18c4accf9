"""The token bucket that limits requests per key, for the API and the dashboard."""

RATE = 200  # requests a second
BURST = 1000
_FULL_AFTER = BURST / RATE


class RateLimiter:
    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}  # when each key's bucket will be full again
        self._swept_at = 0.0

    def allows(self, key: str, now: float) -> bool:
        if now - self._swept_at > 60:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._swept_at = now
        full_at = max(self._full_at.get(key, now), now) + 1 / RATE
        if full_at - now > _FULL_AFTER + 1e-6:
            return False
        self._full_at[key] = full_at
        return True
