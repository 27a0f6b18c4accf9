"""A process with a collector that works, one that does not, and none."""

import json
import socket
import sys

import pytest

from reenvio.cli.local.ports import LOOPBACK
from tests.support.events import publish_many
from tests.support.paths import DELIVERIES
from tests.support.receiver import hang, reply
from tests.support.waiting import eventually
from tests.traces.collector import Collector, Context, grpc_collector, otel, serve_traced

pytestmark = pytest.mark.slow

AN_HOUR = 3_600_000
MAIN = "from reenvio.cli.main import main; main()"
WITHOUT_THE_EXTRA = sys.executable, "-c", f"import sys; sys.modules['opentelemetry'] = None; {MAIN}"
NAMING_ITS_IMPORTS = sys.executable, "-c", f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {MAIN}"


def warnings_of(process):
    lines = map(json.loads, process.output().splitlines())
    return [line for line in lines if line["level"] != "info" and line["event"] != "will try again"]


async def test_over_grpc_a_stop_exports_what_is_queued_and_the_retry_joins_the_trace_after_a_restart(
    new_stack, enter, new_receiver
):
    stack, collector, receiver = await new_stack(), await enter(grpc_collector()), await new_receiver(500, 200)
    variables = {"exporter_otlp_protocol": " GRPC", "exporter_otlp_compression": "none", "propagators": "b3"}
    variables |= {"exporter_otlp_headers": "team=payments", "service_name": "webhooks", "bsp_schedule_delay": AN_HOUR}
    first = await serve_traced(stack, collector.url, "api", "fanout", "dispatcher", "projector", **variables)
    seller, producer = await stack.seller(), Context.new()
    await seller.add_endpoint(receiver.url)
    await stack.admin.request("POST", "/v1/admin/events", json=seller.event(), headers=producer.http)
    await seller.attempts()
    assert collector.requests == []
    assert await first.stop() == 0
    assert [span.name for span in await collector.trace(producer, 3)] == ["publish", "route", "attempt"]

    await serve_traced(stack, collector.url, "scheduler", "dispatcher", **variables | {"bsp_schedule_delay": 50})
    _, route, _, retry = await collector.trace(producer, 4)
    assert (retry.parent, retry["reenvio.attempt.number"], retry.resource["service.name"]) == (route.id, 2, "webhooks")
    assert {request.headers["team"] for request in collector.requests} == {"payments"}


@pytest.mark.parametrize("trouble", ["hanging", "hanging over grpc", "down", "refusing"])
async def test_a_broken_collector_holds_up_no_delivery_and_no_stop_and_is_logged_seldom(
    new_stack, enter, receiver, trouble
):
    stack, count = await new_stack(), 150
    # Its spans fill the queue ten times over, and an export would wait for an hour.
    variables = {"bsp_max_queue_size": 32, "exporter_otlp_timeout": AN_HOUR, "exporter_otlp_headers": "key=hidden"}
    with socket.socket() as silent:
        silent.bind((LOOPBACK, 0))
        url = f"http://{LOOPBACK}:{silent.getsockname()[1]}"
        if trouble == "hanging over grpc":
            silent.listen()
            variables["exporter_otlp_protocol"] = "grpc"
        elif trouble != "down":
            url = (await enter(Collector(hang if trouble == "hanging" else reply(401, reason="Not hidden")))).url
        if "grpc" not in trouble:
            url = url.replace("//", "//ana:hidden@") + "/hidden"
        process, seller = await serve_traced(stack, url, **variables), await stack.seller()
        await seller.add_endpoint(receiver.url)
        await publish_many(seller, count)
        await receiver.received(count)
        await eventually(lambda: warnings_of(process))
        assert await process.stop(grace=25) == 0  # the SDK alone would wait for 30 seconds

    events = [line["event"] for line in warnings_of(process)]
    assert 1 <= events.count("spans may be lost") <= 6, warnings_of(process)
    assert ("the collector did not take the last spans in time" in events) == (trouble != "refusing")
    assert "hidden" not in process.output()


async def test_without_the_extra_it_warns_once_and_still_logs_the_producer_s_trace(new_stack, enter, receiver):
    stack, collector, producer = await new_stack(), await enter(Collector()), Context.new()
    stack.program = WITHOUT_THE_EXTRA
    process = await serve_traced(stack, collector.url, exporter_otlp_protocol="http/json")
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    await stack.admin.request("POST", "/v1/admin/events", json=seller.event(), headers=producer.http)
    [row] = await seller.attempts()
    await seller.post(f"{DELIVERIES}/{row['code']}/resend")
    await seller.attempts(2)
    assert await process.stop() == 0

    lines = [line for line in map(json.loads, process.output().splitlines()) if line["event"] == "attempt"]
    expected = producer.trace, producer.http["traceparent"]
    assert [(each["trace_id"], each["traceparent"]) for each in lines] == [expected] * 2
    [warning] = [line for line in process.output().splitlines() if "reenvio[otel]" in line]
    assert "OTEL_EXPORTER_OTLP_ENDPOINT" in warning
    assert collector.requests == []


async def test_without_an_endpoint_nothing_of_the_extra_is_imported(new_stack):
    stack = await new_stack()
    stack.program = NAMING_ITS_IMPORTS
    with otel(service_name="webhooks", exporter_otlp_endpoint=" "):
        process = await stack.serve()
    assert await process.stop() == 0
    imported = {name.partition(".")[0] for name in process.output().splitlines()[-1].split()}
    assert imported & {"aiokafka", "opentelemetry", "grpc", "requests"} == {"aiokafka"}


async def test_an_unusable_value_stops_the_start(new_stack, enter):
    stack, collector = await new_stack(), await enter(Collector())
    with otel(exporter_otlp_endpoint=collector.url, traces_sampler="sometimes"):
        done = await stack.cli("serve", "--port", "0", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("reenvio: OTEL_TRACES_SAMPLER must be always_on, ")
