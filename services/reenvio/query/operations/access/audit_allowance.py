"""The bound on how fast one seller can make the audit grow."""

from reenvio.model.audit import Step
from reenvio.model.errors import RateLimited
from reenvio.query.operations.access.rate_limit import RateLimiter

ACTIONS_A_SECOND, ACTIONS_AT_ONCE = 10, 100_000
READINGS_A_SECOND, READINGS_AT_ONCE = 1 / 60, 1000


class AuditAllowance:
    """An allowance for actions and readings. Changes to endpoints and secrets have their own, in bytes."""

    def __init__(self) -> None:
        self._actions = RateLimiter(ACTIONS_A_SECOND, ACTIONS_AT_ONCE)
        self._readings = RateLimiter(READINGS_A_SECOND, READINGS_AT_ONCE)

    def admits(self, credential: str | None, step: Step, now: float) -> bool:
        """Say whether to write an entry. Past the allowance, a reading gets none, and any other step is refused.

        A receiver may read its secret for every webhook, and must not be refused.
        """
        if step.action == "postback_secret.read":
            return self._readings.allows(credential or f"{step.account}", now)
        if not self._actions.allows(f"{step.account}", now):
            raise RateLimited(f"An account may start {ACTIONS_A_SECOND} pings, retries, resends or replays a second")
        return True
