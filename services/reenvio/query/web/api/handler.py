"""The API's request handler. Every request is authenticated, scoped, rate-limited, parsed and masked only here."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web

from reenvio.model.errors import Forbidden, Invalid, NotFound, RateLimited, Refusal, TooLarge, Unauthorized
from reenvio.model.json_input import read_json
from reenvio.model.route_segments import parameters, route_pattern
from reenvio.model.types import CONTROL, Scope
from reenvio.query.operations.access.authentication import Caller, identify
from reenvio.query.operations.access.masking import shown_to
from reenvio.query.operations.access.rate_limit import RATE, RateLimiter
from reenvio.query.operations.access.roles import MONITOR, require_role
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.exports import CsvFile
from reenvio.query.operations.idempotency import checked_key
from reenvio.query.operations.publishing.publishing import MAX_BATCH_BYTES
from reenvio.query.operations.schemas import RequestSchema
from reenvio.query.web.api.error_responses import json_response
from reenvio.query.web.api.openapi import document
from reenvio.query.web.api.routes import ROUTES, Route
from reenvio.query.web.downloads import Download
from reenvio.query.web.query_string import read_query


class ApiHandler:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._rate_limiter = RateLimiter()

    def routes(self) -> list[web.RouteDef]:
        api = [web.route(each.method, route_pattern(each.path), partial(self._serve, each)) for each in ROUTES]
        return [*api, web.get("/openapi.json", _openapi)]

    async def admit_to_metrics(self, request: web.Request) -> None:
        """Refuse all but operators, since the API's port is public and the metrics tell the platform's volume."""
        actor, _ = await identify(self._backend, _bearer_token(request))
        require_role(actor, MONITOR, "This route")

    async def _serve(self, route: Route, request: web.Request) -> web.StreamResponse:
        actor, scope = await self._authorize(route, request)
        if any(map(CONTROL.search, request.match_info.values())):
            raise NotFound("No id holds a control character")
        arguments: dict[str, Any] = {
            **vars(self._backend),
            "backend": self._backend,
            "actor": actor,
            "scope": scope,
            "traceparent": request.headers.get("traceparent", ""),
            **parameters(request.match_info),
        }
        if request.query_string or "query" in route.hints:
            arguments["query"] = read_query(request.query.items(), route.hints.get("query", RequestSchema))
        if "origin" in route.hints:
            arguments["origin"] = self._backend.settings.public_url.rstrip("/") or _origin(request)
        if "idempotency_key" in route.hints:
            arguments["idempotency_key"] = checked_key(request.headers.get("Idempotency-Key", ""))
        if "event_json" in route.hints:
            arguments["event_json"] = await request.read()
        elif "batch_json" in route.hints:
            arguments["batch_json"] = await _read_batch(request)
        elif route.takes_a_body:
            raw = await request.read()
            arguments["body"] = read_json(raw if raw.strip() else b"{}", route.hints.get("body", RequestSchema))
            route = route.counting if route.counting and arguments["body"].dry_run else route
        try:
            answer = await route.operation(**{name: arguments[name] for name in route.hints if name != "return"})
        except Refusal as refusal:
            refusal.args = shown_to(actor, refusal.args)  # a resend's quotes the receiver
            raise
        if answer is None:
            return web.Response(status=route.status)
        if isinstance(answer, CsvFile):
            return Download(answer)
        return json_response(shown_to(actor, answer), route.status_of(type(answer)), {"Cache-Control": "no-store"})

    async def _authorize(self, route: Route, request: web.Request) -> Caller:
        account, mode = request.headers.get("account", ""), request.headers.get("mode", "").lower()
        actor, scope = await identify(self._backend, _bearer_token(request))
        if scope and not self._rate_limiter.allows(actor.name, time.monotonic()):
            raise RateLimited(f"A key may make {RATE} requests a second")
        require_role(actor, route.roles, "This route")
        if scope is None:
            return actor, await self._named_scope(account, mode) if route.is_scoped else None
        for name, named, own in (("account", account, scope.account), ("mode", mode, scope.mode)):
            if named and named != own:
                raise Forbidden(f"The `{name}` header does not match the key")
        return actor, scope

    async def _named_scope(self, account: str, mode: str) -> Scope:
        if not account:
            raise Invalid("With an operator's token, name the seller in an `account` header")
        if mode not in ("", "live", "test"):
            raise Invalid("The `mode` header must be live or test")
        return Scope((await self._backend.accounts.find(account)).id, "test" if mode == "test" else "live")


def _bearer_token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("Send your key in the header `Authorization: Bearer <key>`")
    return token.strip()


async def _read_batch(request: web.Request) -> bytes:
    with suppress(web.HTTPRequestEntityTooLarge):
        if len(raw := await request.clone(client_max_size=MAX_BATCH_BYTES + 1).read()) <= MAX_BATCH_BYTES:
            return raw
    raise TooLarge("The batch is over the limit of 4 MiB")


def _origin(request: web.Request) -> str:
    if not request.host.isprintable():
        raise Invalid("The `Host` header is not readable")
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    return f"{scheme}://{request.host}"


async def _openapi(_request: web.Request) -> web.Response:
    return json_response(document(), 200)
