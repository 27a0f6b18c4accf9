"""/openapi.json, made from the routes and the very types that their operations use."""

import inspect
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType, UnionType
from typing import Any, get_args

import msgspec

from reenvio.query.api.failures import Failure
from reenvio.query.api.routes import ROUTES, Route
from reenvio.rules.events import Publication

Json = dict[str, Any]

_SCOPE_HEADERS = [
    {
        "name": "account",
        "in": "header",
        "description": "Required with the operator's token.",
        "schema": {"type": "string"},
    },
    {
        "name": "mode",
        "in": "header",
        "description": "For the operator's token.",
        "schema": {"enum": ["live", "test"]},
    },
]


@cache
def document() -> Json:
    schemas: Json = {}
    paths: Json = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Reenvio", "version": version("reenvio")},
        "paths": paths,
        "security": [{"bearer": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schemas: Json) -> Json:
    name = route.operation.__name__
    in_path = [
        {"name": part, "in": "path", "required": True, "schema": {"type": "string"}}
        for part in re.findall(r"{(\w+)}", route.path)
    ]
    operation: Json = {
        "operationId": f"{name}_v1" if route.path.startswith("/v1/webhook-endpoints") else name,
        "summary": inspect.getdoc(route.operation),
        "tags": ["operator" if route.for_operator else "seller"],
        "parameters": in_path + _in_query(route) + ([] if route.for_operator else _SCOPE_HEADERS),
        "responses": _responses(route, schemas),
    }
    if body := Publication if "event_json" in route.hints else route.hints.get("body"):
        required = any(field.required for field in msgspec.structs.fields(body))
        operation["requestBody"] = {"required": required, "content": _content(body, schemas)}
    return operation


def _in_query(route: Route) -> list[Json]:
    if "query" not in route.hints:
        return []
    _, components = msgspec.json.schema_components([route.hints["query"]])
    [shape] = components.values()
    return [
        {"name": name, "in": "query", "schema": schema.get("anyOf", [schema])[0]}  # absent, never null
        for name, schema in shape["properties"].items()
    ]


def _responses(route: Route, schemas: Json) -> Json:
    returned = route.hints["return"]
    responses: Json = {}
    for answer in get_args(returned) if isinstance(returned, UnionType) else [returned]:
        status = route.status_of(answer)
        responses[str(status)] = {"description": HTTPStatus(status).phrase}
        if answer is not NoneType:
            responses[str(status)]["content"] = _content(answer, schemas)
    for status in (400, 401, 403, 404, 409, 413, 429, 503):
        responses[str(status)] = {
            "description": HTTPStatus(status).phrase,
            "content": _content(Failure, schemas),
        }
    return responses


def _content(shape: Any, schemas: Json) -> Json:
    [schema], components = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    schemas.update(components)
    return {"application/json": {"schema": schema}}
