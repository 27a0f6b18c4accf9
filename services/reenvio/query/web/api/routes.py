"""The API's route table, with the roles that may call each route.

An operation's signature defines its route's request and response. The handler passes arguments by name: the path
parameters, and `backend` or any of its parts, and any of `actor`, `scope`, `query`, `body`, `origin`, `traceparent` and
`idempotency_key`. `event_json` and `batch_json` are the body's bytes.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_type_hints

from reenvio.query.operations.access import audit, portal_links, tokens
from reenvio.query.operations.access.roles import ADMIN, PUBLISHER, SELLER, SELLER_OR_SUPPORT, SUPPORT, Roles
from reenvio.query.operations.accounts import accounts, formats, keys, notifications
from reenvio.query.operations.controls import cancellations, erasures, pauses
from reenvio.query.operations.endpoints import endpoints, secrets
from reenvio.query.operations.history import attempts, deliveries, events, exports, failing, following
from reenvio.query.operations.publishing import event_types, publishing
from reenvio.query.operations.recovery import manual_attempts, operator_replays, replay_previews, replays
from reenvio.query.operations.schemas import NothingNew


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    roles: Roles
    operation: Callable[..., Awaitable[Any]]
    status: int = 200
    is_same_for_all: bool = False  # its answer holds no seller's data
    dry_run: Callable[..., Awaitable[Any]] | None = None  # it answers, with 200, a body that has `dry_run`

    def __post_init__(self) -> None:
        # A seller's route that ignored the scope would show every seller's data. An operator's route has no scope.
        if self.is_scoped != ("scope" in self.hints):
            raise TypeError(f"{self.method} {self.path}: an operation takes `scope` if and only if sellers may call it")

    @property
    def is_scoped(self) -> bool:
        """Say whether it acts for one seller. An operator's token must then name her."""
        return "seller" in self.roles and not self.is_same_for_all

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.operation, include_extras=True)

    @cached_property
    def counting(self) -> "Route | None":
        """Return the route that a dry run takes."""
        return self.dry_run and replace(self, operation=self.dry_run, status=200, dry_run=None)

    @property
    def takes_a_body(self) -> bool:
        return self.method in ("POST", "PATCH", "PUT")

    def status_of(self, answer: object) -> int:
        """Return the status of an answer of this type."""
        return 200 if isinstance(answer, type) and issubclass(answer, NothingNew) else self.status


def _endpoint_routes(base: str, create: Callable[..., Awaitable[Any]]) -> list[Route]:
    return [
        Route("POST", base, SELLER, create, 201),
        Route("GET", base, SELLER_OR_SUPPORT, endpoints.list_endpoints),
        Route("GET", base + "/{endpoint_id}", SELLER_OR_SUPPORT, endpoints.get_endpoint),
        Route("PATCH", base + "/{endpoint_id}", SELLER, endpoints.update_endpoint),
        Route("DELETE", base + "/{endpoint_id}", SELLER, endpoints.delete_endpoint, 204),
        Route("POST", base + "/{endpoint_id}/ping", SELLER_OR_SUPPORT, manual_attempts.ping, 202),
        Route("POST", base + "/{endpoint_id}/rotate-secret", SELLER, endpoints.rotate_secret),
    ]


ROUTES = [
    Route("POST", "/v1/admin/accounts", ADMIN, accounts.create_account, 201),
    Route("GET", "/v1/admin/accounts", SUPPORT, accounts.list_accounts),
    Route("GET", "/v1/admin/accounts/{account_id}", SUPPORT, accounts.get_account),
    Route("PATCH", "/v1/admin/accounts/{account_id}", ADMIN, accounts.update_account),
    Route("DELETE", "/v1/admin/accounts/{account_id}", ADMIN, erasures.close_account, 202),
    Route("POST", "/v1/admin/accounts/{account_id}/keys", ADMIN, keys.issue_key, 201),
    Route("GET", "/v1/admin/accounts/{account_id}/keys", ADMIN, keys.list_keys),
    Route("DELETE", "/v1/admin/accounts/{account_id}/keys/{key_id}", ADMIN, keys.revoke_key, 204),
    Route("POST", "/v1/admin/accounts/{account_id}/portal-links", SUPPORT, portal_links.create_portal_link, 201),
    Route("POST", "/v1/admin/tokens", ADMIN, tokens.issue_token, 201),
    Route("GET", "/v1/admin/tokens", ADMIN, tokens.list_tokens),
    Route("DELETE", "/v1/admin/tokens/{token_id}", ADMIN, tokens.revoke_token, 204),
    Route("GET", "/v1/admin/audit", SUPPORT, audit.list_audit),
    Route("PUT", "/v1/admin/formats/{name}", ADMIN, formats.save_format, 201),
    Route("GET", "/v1/admin/formats", SUPPORT, formats.list_formats),
    Route("PUT", "/v1/admin/event-types/{type}", ADMIN, event_types.save_event_type, 201),
    Route("DELETE", "/v1/admin/event-types/{type}", ADMIN, event_types.delete_event_type, 204),
    Route("POST", "/v1/admin/events", PUBLISHER, publishing.publish, 202),
    Route("POST", "/v1/admin/events/batch", PUBLISHER, publishing.publish_batch, 202),
    Route("GET", "/v1/admin/events", SUPPORT, events.search_events),
    Route("GET", "/v1/admin/failing", SUPPORT, failing.list_failing),
    Route("POST", "/v1/admin/pauses", ADMIN, pauses.create_pause, 201),
    Route("GET", "/v1/admin/pauses", SUPPORT, pauses.list_pauses),
    Route("DELETE", "/v1/admin/pauses/{pause_id}", ADMIN, pauses.resume, 204),
    Route(
        "POST",
        "/v1/admin/cancellations",
        ADMIN,
        cancellations.create_cancellation,
        201,
        dry_run=cancellations.count_cancellation,
    ),
    Route("GET", "/v1/admin/cancellations", SUPPORT, cancellations.list_cancellations),
    Route("GET", "/v1/admin/cancellations/{cancellation_id}", SUPPORT, cancellations.get_cancellation),
    Route("POST", "/v1/admin/erasures", ADMIN, erasures.create_erasure, 202, dry_run=erasures.count_erasure),
    Route("GET", "/v1/admin/erasures/{erasure_id}", SUPPORT, erasures.get_erasure),
    Route(
        "POST",
        "/v1/admin/replays",
        SUPPORT,
        operator_replays.create_operator_replay,
        202,
        dry_run=operator_replays.count_operator_replay,
    ),
    Route("GET", "/v1/admin/replays", SUPPORT, operator_replays.list_operator_replays),
    Route("GET", "/v1/admin/replays/{replay_id}", SUPPORT, operator_replays.get_operator_replay),
    Route("DELETE", "/v1/admin/replays/{replay_id}", ADMIN, operator_replays.cancel_operator_replay),
    Route("GET", "/v1/event-types", SELLER_OR_SUPPORT, event_types.list_event_types, is_same_for_all=True),
    *_endpoint_routes("/v1/me/webhook-endpoints", endpoints.create_endpoint),
    *_endpoint_routes("/v1/webhook-endpoints", endpoints.create_single_attempt_endpoint),
    Route("GET", "/v1/me/postback-secret", SELLER, secrets.get_postback_secret),
    Route("POST", "/v1/me/postback-secret/rotate", SELLER, secrets.rotate_postback_secret),
    Route("GET", "/v1/me/notifications", SELLER_OR_SUPPORT, notifications.get_notifications),
    Route("PATCH", "/v1/me/notifications", SELLER, notifications.update_notifications),
    Route("POST", "/v1/me/notifications/test", SELLER, notifications.send_test_mail, 202),
    # These two names are inherited: the first lists attempts, the second deliveries.
    Route("GET", "/v1/webhook-deliveries", SELLER_OR_SUPPORT, attempts.list_attempts),
    Route("GET", "/v1/webhook-deliveries/{attempt_id}", SELLER_OR_SUPPORT, attempts.get_attempt),
    Route("POST", "/v1/webhook-deliveries/{attempt_id}/retry", SELLER_OR_SUPPORT, manual_attempts.retry, 202),
    Route("GET", "/v1/exports/attempts.csv", SELLER_OR_SUPPORT, exports.export_attempts),
    Route("GET", "/v1/webhook-events", SELLER_OR_SUPPORT, deliveries.list_deliveries),
    Route("POST", "/v1/webhook-events/{code}/resend", SELLER_OR_SUPPORT, manual_attempts.resend),
    Route("GET", "/v1/events", SELLER_OR_SUPPORT, events.list_events),
    Route("GET", "/v1/events/{event_id}", SELLER_OR_SUPPORT, events.get_event),
    Route("GET", "/v1/charges/{charge_id}", SELLER_OR_SUPPORT, events.get_charge),
    Route("POST", "/v1/test/charges/{charge_id}/pay", SELLER, publishing.pay_test_charge, 202),
    Route("POST", "/v1/test/events", SELLER, publishing.publish_example, 202),
    Route("GET", "/v1/test/events", SELLER_OR_SUPPORT, following.follow_test_events),
    Route("POST", "/v1/replays", SELLER_OR_SUPPORT, replays.create_replay, 202, dry_run=replay_previews.count_replay),
    Route("GET", "/v1/replays", SELLER_OR_SUPPORT, replays.list_replays),
    Route("GET", "/v1/replays/{replay_id}", SELLER_OR_SUPPORT, replays.get_replay),
    Route("DELETE", "/v1/replays/{replay_id}", SELLER, replays.cancel_replay),
]
