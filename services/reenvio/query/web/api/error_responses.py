"""The middleware that turns any exception into the API's JSON error response."""

from collections.abc import Awaitable, Callable
from functools import cache

import structlog
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from msgspec import Struct

from reenvio.model.encoding import encode
from reenvio.model.errors import Bug, Invalid, MethodNotAllowed, NotFound, Refusal, TooLarge
from reenvio.runtime import metrics
from reenvio.runtime.clock import new_guessable_id

log = structlog.get_logger()

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "5"}}
_requests_with = cache(metrics.REQUESTS.labels)


class Problem(Struct, omit_defaults=True):
    code: str
    message: str
    request_id: str
    reason: str | None = None
    field: str | None = None


class Failure(Struct):
    error: Problem


def json_response(answer: object, status: int, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(body=encode(answer), status=status, content_type="application/json", headers=headers)


@web.middleware
async def error_responses(request: web.Request, handler: Handler) -> web.StreamResponse:
    request_id = new_guessable_id("req")
    try:
        response = await handler(request)
    except web.HTTPRedirection:
        raise
    except Exception as failure:
        refusal = _as_refusal(failure, request)
        if refusal.status >= 500:
            route = request.match_info.route.resource  # not the path, which may hold a sign-in link
            cause = {"exc_info": failure} if isinstance(refusal, Bug) else {"cause": str(failure.__cause__ or failure)}
            log.error("request failed", request_id=request_id, route=route.canonical if route else None, **cause)
        problem = Problem(refusal.code, str(refusal), request_id, refusal.reason, refusal.field)
        response = json_response(Failure(problem), refusal.status, _HEADERS.get(refusal.status))
        if isinstance(failure, web.HTTPMethodNotAllowed):
            response.headers["Allow"] = failure.headers["Allow"]
    response.headers["X-Request-Id"] = request_id
    _requests_with(response.status).inc()
    return response


def _as_refusal(failure: Exception, request: web.Request) -> Refusal:
    match failure:
        case Refusal():
            return failure
        case web.HTTPNotFound():
            return NotFound("There is no such route; /openapi.json lists them")
        case web.HTTPMethodNotAllowed():
            return MethodNotAllowed(
                f"This route takes {', '.join(sorted(failure.allowed_methods))}, not {request.method}"
            )
        case web.HTTPRequestEntityTooLarge():
            return TooLarge("The request's body is over the limit of 256 KiB")
        case web.HTTPClientError() | web.RequestPayloadError() | HttpProcessingError() | ConnectionError():
            return Invalid("The request's body could not be read")
    return Bug("Reenvio failed; its log has the cause under this request_id")
