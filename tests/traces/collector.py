"""An OTLP collector on loopback, and processes that export to it."""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from unittest.mock import patch

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from reenvio.cli.local.ports import LOOPBACK
from tests.support.receiver import Received, Receiver
from tests.support.waiting import eventually


@dataclass(frozen=True)
class Context:
    """A producer's span."""

    trace: str
    id: str
    flags: str

    @classmethod
    def new(cls, flags="01"):
        return cls(secrets.token_hex(16), secrets.token_hex(8), flags)

    @property
    def http(self):
        return {"traceparent": f"00-{self.trace}-{self.id}-{self.flags}"}

    @property
    def kafka(self):
        return [("traceparent", self.http["traceparent"].encode())]


class Exported:
    """A span as it arrived. Its times are in milliseconds, and `span[name]` is an attribute or None."""

    def __init__(self, span, resource):
        self.name, self.trace, self.id = span.name, span.trace_id.hex(), span.span_id.hex()
        self.parent = span.parent_span_id.hex() or None
        self.start, self.end = span.start_time_unix_nano / 1e6, span.end_time_unix_nano / 1e6
        self.failed = span.status.code == span.status.STATUS_CODE_ERROR
        self.attributes, self.resource = _values(span.attributes), _values(resource.attributes)

    def __getitem__(self, name):
        return self.attributes.get(name)

    def __repr__(self):
        return f"{self.name} {self.attributes}"


def _values(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}


class Collector(Receiver):
    """Takes OTLP over HTTP, and answers as a Receiver does."""

    def spans(self):
        return [
            Exported(span, group.resource)
            for request in list(self.requests)
            for group in trace_service_pb2.ExportTraceServiceRequest.FromString(request.body).resource_spans
            for scope in group.scope_spans
            for span in scope.spans
        ]

    async def found(self, count, is_wanted):
        """Wait for that many such spans, and return them all: by `publish`, `route` and `attempt`, and then by time."""
        spans = await eventually(lambda: list(filter(is_wanted, self.spans())), lambda seen: len(seen) >= count)
        return sorted(spans, key=lambda span: (("publish", "route", "attempt").index(span.name), span.start))

    async def trace(self, context, count):
        return await self.found(count, lambda span: span.trace == context.trace)

    async def of_event(self, event_id, count):
        return await self.found(count, lambda span: span["reenvio.event.id"] == event_id)


@asynccontextmanager
async def grpc_collector():
    collector = Collector()

    class Service(trace_service_pb2_grpc.TraceServiceServicer):
        def Export(self, request, context):
            headers = dict(context.invocation_metadata())
            collector.requests.append(Received("POST", "", headers, request.SerializeToString(), 0))
            return trace_service_pb2.ExportTraceServiceResponse()

    with ThreadPoolExecutor(1) as threads:
        server = grpc.server(threads)
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(Service(), server)
        collector.url = f"http://{LOOPBACK}:{server.add_insecure_port(f'{LOOPBACK}:0')}"
        server.start()
        try:
            yield collector
        finally:
            server.stop(0).wait()


def otel(**variables):
    """Give these variables, without their `OTEL_`, to the commands that start in a `with` block."""
    return patch.dict(os.environ, {f"OTEL_{name.upper()}": str(value) for name, value in variables.items()})


async def serve_traced(stack, url, *roles, **variables):
    with otel(**{"exporter_otlp_endpoint": url, "bsp_schedule_delay": 50} | variables):
        return await stack.serve(*roles)
