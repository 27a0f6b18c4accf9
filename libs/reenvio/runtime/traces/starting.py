"""Turns traces on, if OpenTelemetry's variables ask for them."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import structlog

from reenvio.runtime.traces import variables
from reenvio.runtime.traces.spans import Tracer

log = structlog.get_logger()

_EXTRA = ("sdk.trace", "exporter.otlp.proto.http", "exporter.otlp.proto.grpc")


@contextmanager
def open_tracer(roles: Collection[str]) -> Iterator[Tracer | None]:
    """Yield the process's tracer, or None if traces are off. Raises Fatal for a variable that cannot be used."""
    endpoint = variables.of_endpoint(os.environ)
    if endpoint and _has_extra():
        variables.prepare(os.environ)
        from reenvio.runtime.traces.sdk import exporting

        with exporting(roles) as tracer:
            yield tracer
    else:
        if endpoint:  # no error, since a cluster may set it for every pod
            log.warning(f"{endpoint} is set, but no traces are sent without the extra reenvio[otel]")
        yield None


def _has_extra() -> bool:
    try:
        return all(find_spec(f"opentelemetry.{name}") for name in _EXTRA)
    except ModuleNotFoundError:
        return False
