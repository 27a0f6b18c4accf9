"""The API's route table, with who may call each route.

An operation's signature defines its route's request and response. The handler passes arguments by name: the path
parameters, and any of `backend`, `scope`, `query`, `body`, `origin`, `traceparent` and `event_json`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, get_type_hints

from reenvio.query.operations import (
    accounts,
    attempts,
    authentication,
    cancellations,
    deliveries,
    endpoints,
    erasures,
    events,
    failing,
    formats,
    manual_attempts,
    operator_replays,
    pauses,
    publishing,
    replays,
    secrets,
)
from reenvio.query.operations.schemas import NothingNew


class Access(Enum):
    """Who may call a route."""

    OPERATOR = auto()  # only the operator's token
    SELLER = auto()  # a seller's key, or the operator's token on behalf of the seller that it names


OPERATOR, SELLER = Access.OPERATOR, Access.SELLER


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    access: Access
    operation: Callable[..., Awaitable[Any]]
    status: int = 200

    def __post_init__(self) -> None:
        # A seller's route that ignored the scope would show every seller's data. An operator's route has no scope.
        if (self.access is SELLER) != ("scope" in self.hints):
            raise TypeError(f"{self.method} {self.path}: an operation takes `scope` if and only if sellers may call it")

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.operation, include_extras=True)

    @property
    def takes_a_body(self) -> bool:
        return self.method in ("POST", "PATCH", "PUT")

    def status_of(self, answer: object) -> int:
        """`answer` is a type."""
        return 200 if isinstance(answer, type) and issubclass(answer, NothingNew) else self.status


def _endpoint_routes(base: str, create: Callable[..., Awaitable[Any]]) -> list[Route]:
    return [
        Route("POST", base, SELLER, create, 201),
        Route("GET", base, SELLER, endpoints.list_endpoints),
        Route("GET", base + "/{endpoint_id}", SELLER, endpoints.get_endpoint),
        Route("PATCH", base + "/{endpoint_id}", SELLER, endpoints.update_endpoint),
        Route("DELETE", base + "/{endpoint_id}", SELLER, endpoints.delete_endpoint, 204),
        Route("POST", base + "/{endpoint_id}/ping", SELLER, manual_attempts.ping, 202),
        Route("POST", base + "/{endpoint_id}/rotate-secret", SELLER, endpoints.rotate_secret),
    ]


ROUTES = [
    Route("POST", "/v1/admin/accounts", OPERATOR, accounts.create_account, 201),
    Route("GET", "/v1/admin/accounts", OPERATOR, accounts.list_accounts),
    Route("GET", "/v1/admin/accounts/{account_id}", OPERATOR, accounts.get_account),
    Route("PATCH", "/v1/admin/accounts/{account_id}", OPERATOR, accounts.update_account),
    Route("DELETE", "/v1/admin/accounts/{account_id}", OPERATOR, erasures.close_account, 202),
    Route("POST", "/v1/admin/accounts/{account_id}/keys", OPERATOR, accounts.issue_key, 201),
    Route("GET", "/v1/admin/accounts/{account_id}/keys", OPERATOR, accounts.list_keys),
    Route("DELETE", "/v1/admin/accounts/{account_id}/keys/{key_id}", OPERATOR, accounts.revoke_key, 204),
    Route("POST", "/v1/admin/accounts/{account_id}/portal-links", OPERATOR, authentication.create_portal_link, 201),
    Route("PUT", "/v1/admin/formats/{name}", OPERATOR, formats.save_format, 201),
    Route("GET", "/v1/admin/formats", OPERATOR, formats.list_formats),
    Route("POST", "/v1/admin/events", OPERATOR, publishing.publish, 202),
    Route("GET", "/v1/admin/events", OPERATOR, events.search_events),
    Route("GET", "/v1/admin/failing", OPERATOR, failing.list_failing),
    Route("POST", "/v1/admin/pauses", OPERATOR, pauses.create_pause, 201),
    Route("GET", "/v1/admin/pauses", OPERATOR, pauses.list_pauses),
    Route("DELETE", "/v1/admin/pauses/{pause_id}", OPERATOR, pauses.resume, 204),
    Route("POST", "/v1/admin/cancellations", OPERATOR, cancellations.create_cancellation, 201),
    Route("GET", "/v1/admin/cancellations", OPERATOR, cancellations.list_cancellations),
    Route("GET", "/v1/admin/cancellations/{cancellation_id}", OPERATOR, cancellations.get_cancellation),
    Route("POST", "/v1/admin/erasures", OPERATOR, erasures.create_erasure, 202),
    Route("GET", "/v1/admin/erasures/{erasure_id}", OPERATOR, erasures.get_erasure),
    Route("POST", "/v1/admin/replays", OPERATOR, operator_replays.create_operator_replay, 202),
    Route("GET", "/v1/admin/replays", OPERATOR, operator_replays.list_operator_replays),
    Route("GET", "/v1/admin/replays/{replay_id}", OPERATOR, operator_replays.get_operator_replay),
    Route("DELETE", "/v1/admin/replays/{replay_id}", OPERATOR, operator_replays.cancel_operator_replay),
    *_endpoint_routes("/v1/me/webhook-endpoints", endpoints.create_endpoint),
    *_endpoint_routes("/v1/webhook-endpoints", endpoints.create_single_attempt_endpoint),
    Route("GET", "/v1/me/postback-secret", SELLER, secrets.get_postback_secret),
    Route("POST", "/v1/me/postback-secret/rotate", SELLER, secrets.rotate_postback_secret),
    # These two names are inherited: the first lists attempts, the second deliveries.
    Route("GET", "/v1/webhook-deliveries", SELLER, attempts.list_attempts),
    Route("GET", "/v1/webhook-deliveries/{attempt_id}", SELLER, attempts.get_attempt),
    Route("POST", "/v1/webhook-deliveries/{attempt_id}/retry", SELLER, manual_attempts.retry, 202),
    Route("GET", "/v1/webhook-events", SELLER, deliveries.list_deliveries),
    Route("POST", "/v1/webhook-events/{code}/resend", SELLER, manual_attempts.resend),
    Route("GET", "/v1/events", SELLER, events.list_events),
    Route("GET", "/v1/events/{event_id}", SELLER, events.get_event),
    Route("GET", "/v1/charges/{charge_id}", SELLER, events.get_charge),
    Route("POST", "/v1/test/charges/{charge_id}/pay", SELLER, publishing.pay_test_charge, 202),
    Route("POST", "/v1/replays", SELLER, replays.create_replay, 202),
    Route("GET", "/v1/replays", SELLER, replays.list_replays),
    Route("GET", "/v1/replays/{replay_id}", SELLER, replays.get_replay),
    Route("DELETE", "/v1/replays/{replay_id}", SELLER, replays.cancel_replay),
]
