"""Generates /openapi.json from the route table and the type hints of the operations."""

import inspect
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType, UnionType
from typing import Any, get_args

import msgspec

from reenvio.model.events import Publication
from reenvio.query.operations.history.events import EventBody
from reenvio.query.operations.history.exports import CsvFile
from reenvio.query.operations.idempotency import MAX_KEY_LENGTH
from reenvio.query.operations.publishing.publishing import Batch
from reenvio.query.web.api.error_responses import Failure
from reenvio.query.web.api.routes import ROUTES, Route

Json = dict[str, Any]

_ABOUT = """\
Register endpoints, see what was sent to them, send it again, and reconcile without webhooks.

A *delivery* (`hook_…`, its `code`) is one event on its way to one endpoint or postback URL. An *attempt* (`att_…`) \
is one POST of it. Despite their names, `/v1/webhook-deliveries` lists attempts and `/v1/webhook-events` deliveries.
"""
_TAGS = {
    "Endpoints": ("webhook-endpoints|postback-secret", "Where webhooks go, and the secrets that sign them."),
    "Attempts": ("webhook-deliveries|exports", "Each POST, and what came back."),
    "Deliveries": ("webhook-events", "One event to one target, over all of its attempts."),
    "Replays": ("/v1/replays", "Sending a whole window of missed deliveries."),
    "Developing": ("/v1/event-types|/v1/test/events", "The types of events, and trying a receiver in test mode."),
    "Operator": ("/admin/", "Accounts, keys, tokens, publishing, incidents and the audit."),
    "Reconciling": ("/v1/events|charges", "What happened, whether or not a webhook told of it."),
}
_FAILURES = {
    400: "`invalid_request`: `field` says which is wrong. A resend adds `delivery_failed`, `endpoint_disabled` and "
    "`endpoint_deleted`.",
    401: "`unauthorized`: the key is missing, unknown or revoked.",
    403: "`forbidden`: the caller may not use this route, account or mode, or the account is suspended.",
    404: "`not_found`: no such id in this account and mode.",
    409: "`invalid_state`: not as things stand. Retries, resends and replays say why in `reason`.",
    413: "`payload_too_large`: the body or an event is over 256 KiB, or a batch over 4 MiB.",
    429: "`rate_limited`: wait for the seconds in `Retry-After`.",
    503: "`unavailable`: Kafka or Postgres is away, or the history is behind. Try again.",
}
_RAW_BODIES: dict[str, type[msgspec.Struct]] = {"event_json": Publication, "batch_json": Batch}
_ONLY_WITH_A_BODY = 409, 413
_IN_PATH = "Percent-encoded, slashes too."
_SCOPE_HEADERS: dict[str, tuple[str, Json]] = {
    "account": ("The seller for whom the operator's token acts. With a key, optional and checked.", {}),
    "mode": ("The mode in which the operator's token acts; `live` unless told.", {"enum": ["live", "test"]}),
}
_KEY_ABOUT = (
    "The same key and body get the first answer, and make nothing twice. For an endpoint or a replay that holds for "
    "24 hours, and another body is a 409. An event without an `id` gets one that follows from the key."
)
_HEADERS = _SCOPE_HEADERS | {"Idempotency-Key": (_KEY_ABOUT, {"maxLength": MAX_KEY_LENGTH})}


@cache
def document() -> Json:
    schemas: Json = {}
    paths: Json = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Reenvio", "version": version("reenvio"), "description": _ABOUT},
        "tags": [{"name": name, "description": about} for name, (_, about) in _TAGS.items()],
        "paths": paths,
        "webhooks": {"event": {"post": _webhook(schemas)}},
        "security": [{"bearer": []}],
        "components": {
            "schemas": schemas,
            "parameters": {
                name: {"name": name, "in": "header", "description": about, "schema": {"type": "string", **more}}
                for name, (about, more) in _HEADERS.items()
            },
            "responses": {
                str(status): {"description": about, "content": _content(Failure, schemas)}
                for status, about in _FAILURES.items()
            },
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "A seller's key or an operator's token."}
            },
        },
    }


def _operation(route: Route, schemas: Json) -> Json:
    name, about = route.operation.__name__, inspect.getdoc(route.operation) or ""
    in_path = [
        {"name": part, "in": "path", "required": True, "description": _IN_PATH, "schema": {"type": "string"}}
        for part in re.findall(r"{(\w+)}", route.path)
    ]
    in_headers = [{"$ref": f"#/components/parameters/{each}"} for each in _SCOPE_HEADERS if route.is_scoped]
    in_headers += [{"$ref": "#/components/parameters/Idempotency-Key"}] if "idempotency_key" in route.hints else []
    operation: Json = {
        "operationId": f"{name}_v1" if route.path.startswith("/v1/webhook-endpoints") else name,
        "summary": re.split(r"\.\s", about)[0].removesuffix("."),
        "description": f"{about}\n\nRoles: {', '.join(sorted(route.roles))}.",
        "x-roles": sorted(route.roles),
        "tags": [tag for tag, (pattern, _) in _TAGS.items() if re.search(pattern, route.path)],
        "parameters": in_path + _in_query(route) + in_headers,
        "responses": _responses(route, schemas),
    }
    if body := next((shape for name, shape in _RAW_BODIES.items() if name in route.hints), route.hints.get("body")):
        required = any(field.required for field in msgspec.structs.fields(body))
        operation["requestBody"] = {"required": required, "content": _content(body, schemas)}
    return operation


def _in_query(route: Route) -> list[Json]:
    if "query" not in route.hints:
        return []
    _, components = msgspec.json.schema_components([route.hints["query"]])
    [shape] = components.values()
    parameters = []
    for name, nullable in shape["properties"].items():
        schema = nullable.get("anyOf", [nullable])[0]  # a parameter can be absent, but never null
        about = {"description": schema.pop("description")} if "description" in schema else {}
        parameters.append({"name": name, "in": "query", **about, "schema": schema})
    return parameters


def _responses(route: Route, schemas: Json) -> Json:
    returned = route.hints["return"]
    responses: Json = _responses(route.counting, schemas) if route.counting else {}
    for answer in get_args(returned) if isinstance(returned, UnionType) else [returned]:
        status = route.status_of(answer)
        responses[str(status)] = {"description": HTTPStatus(status).phrase}
        if answer is CsvFile:
            responses[str(status)]["content"] = {"text/csv": {"schema": {"type": "string"}}}
        elif answer is not NoneType:
            responses[str(status)]["content"] = _content(answer, schemas)
    for status in _FAILURES:
        if route.takes_a_body or status not in _ONLY_WITH_A_BODY:
            responses[str(status)] = {"$ref": f"#/components/responses/{status}"}
    return responses


def _webhook(schemas: Json) -> Json:
    return {
        "summary": "What an endpoint or a postback URL gets",
        "description": "Signed in `X-Signature` and by Standard Webhooks. It may come twice: deduplicate on `id`.",
        "security": [],
        "requestBody": {"required": True, "content": _content(EventBody, schemas)},
        "responses": {"2XX": {"description": "Delivered. Any other answer, or none, counts as a failure."}},
    }


def _content(shape: Any, schemas: Json) -> Json:
    [schema], components = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    schemas.update(components)
    for field in (field for component in components.values() for field in component["properties"].values()):
        # openapi-typescript makes a field with a `default` mandatory, so it is given in words.
        if (default := field.pop("default", None)) is not None:
            in_words = f"By default `{msgspec.json.encode(default).decode()}`."
            field["description"] = f"{field.get('description', '')} {in_words}".strip()
    return {"application/json": {"schema": schema}}
