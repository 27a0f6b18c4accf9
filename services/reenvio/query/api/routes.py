"""Every route of the API. An operation's signature says what its route takes and answers.

Besides the names in its path, an operation may ask for `backend`, `scope`, `query`, `body`, `origin`,
`traceparent` and `event_json`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from reenvio.query.operations import (
    accounts,
    attempts,
    authentication,
    deliveries,
    endpoints,
    events,
    manual_attempts,
    publishing,
    replays,
    secrets,
)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation: Callable[..., Awaitable[Any]]
    status: int = 200

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.operation, include_extras=True)

    @property
    def for_operator(self) -> bool:
        return "scope" not in self.hints

    @property
    def takes_a_body(self) -> bool:
        return self.method in ("POST", "PATCH")

    def status_of(self, answer: object) -> int:
        return 200 if answer is replays.DryRun else self.status


def _endpoint_routes(base: str, create: Callable[..., Awaitable[Any]]) -> list[Route]:
    return [
        Route("POST", base, create, 201),
        Route("GET", base, endpoints.list_endpoints),
        Route("GET", base + "/{endpoint_id}", endpoints.get_endpoint),
        Route("PATCH", base + "/{endpoint_id}", endpoints.update_endpoint),
        Route("DELETE", base + "/{endpoint_id}", endpoints.delete_endpoint, 204),
        Route("POST", base + "/{endpoint_id}/ping", manual_attempts.ping, 202),
        Route("POST", base + "/{endpoint_id}/rotate-secret", endpoints.rotate_secret),
    ]


ROUTES = [
    Route("POST", "/v1/admin/accounts", accounts.create_account, 201),
    Route("GET", "/v1/admin/accounts", accounts.list_accounts),
    Route("GET", "/v1/admin/accounts/{account_id}", accounts.get_account),
    Route("POST", "/v1/admin/accounts/{account_id}/keys", accounts.issue_key, 201),
    Route("GET", "/v1/admin/accounts/{account_id}/keys", accounts.list_keys),
    Route("DELETE", "/v1/admin/accounts/{account_id}/keys/{key_id}", accounts.revoke_key, 204),
    Route("POST", "/v1/admin/accounts/{account_id}/portal-links", authentication.create_portal_link, 201),
    Route("POST", "/v1/admin/events", publishing.publish, 202),
    Route("GET", "/v1/admin/events", events.search_events),
    *_endpoint_routes("/v1/me/webhook-endpoints", endpoints.create_endpoint),
    *_endpoint_routes("/v1/webhook-endpoints", endpoints.create_single_attempt_endpoint),
    Route("GET", "/v1/me/postback-secret", secrets.get_postback_secret),
    Route("POST", "/v1/me/postback-secret/rotate", secrets.rotate_postback_secret),
    # These two names are inherited: the first lists attempts, the second deliveries.
    Route("GET", "/v1/webhook-deliveries", attempts.list_attempts),
    Route("GET", "/v1/webhook-deliveries/{attempt_id}", attempts.get_attempt),
    Route("POST", "/v1/webhook-deliveries/{attempt_id}/retry", manual_attempts.retry, 202),
    Route("GET", "/v1/webhook-events", deliveries.list_deliveries),
    Route("POST", "/v1/webhook-events/{code}/resend", manual_attempts.resend),
    Route("GET", "/v1/events", events.list_events),
    Route("GET", "/v1/events/{event_id}", events.get_event),
    Route("GET", "/v1/charges/{charge_id}", events.get_charge),
    Route("POST", "/v1/test/charges/{charge_id}/pay", publishing.pay_test_charge, 202),
    Route("POST", "/v1/replays", replays.create_replay, 202),
    Route("GET", "/v1/replays", replays.list_replays),
    Route("GET", "/v1/replays/{replay_id}", replays.get_replay),
    Route("DELETE", "/v1/replays/{replay_id}", replays.cancel_replay),
]
