"""`reenvio status`, the metrics, the alert rules and the log."""

import json
import time
from pathlib import Path

import yaml
from aiokafka import AIOKafkaProducer
from prometheus_client.parser import text_string_to_metric_families

from reenvio.kafka.connection import connect
from reenvio.kafka.lag import measure_lag
from reenvio.model.times import HOUR
from tests.support.events import produce_in_order
from tests.support.prometheus import prometheus, shipped_rules
from tests.support.waiting import eventually

ALERTS = Path(__file__).parents[2] / "deploy" / "alerts.yml"


def braces(**labels):
    return "{" + ",".join(f'{name}="{value}"' for name, value in labels.items()) + "}"


async def scrape(stack):
    """Each series, as Prometheus writes its name, with its value."""
    text = (await stack.admin.request("GET", "/metrics")).body.decode()
    return {
        sample.name + braces(**sample.labels): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def test_status_and_the_alerts_show_a_stopped_dispatcher_but_not_a_waiting_retry(
    new_stack, new_receiver, tmp_path, enter
):
    stack = await new_stack(delivery_timeout="1s", retry_schedule="2h")
    dispatcher = await stack.serve("dispatcher", wait=False)
    await stack.serve("api", "fanout", "scheduler", "projector")
    seller = await stack.seller()
    await seller.add_endpoint((await new_receiver(500)).url)
    await seller.publish()
    await seller.attempts()

    def lag(topic):
        return "reenvio_lag_records" + braces(topic=stack.topic(topic))

    await dispatcher.ready()
    await eventually(lambda: scrape(stack), lambda series: series.get(lag("delay.2h")) == 1)
    alerts = await enter(prometheus(stack, shipped_rules(), tmp_path))
    await alerts.until_firing()
    report = json.loads((await stack.cli("status", "--json")).stdout)
    assert report["healthy"]
    assert {"name": stack.topic("delay.2h"), "partitions": 2, "records": 1, "lag": 1, "overdue_seconds": 0} in report[
        "topics"
    ]

    await dispatcher.stop()
    await stack.produce(b"{}", topic="deliveries", headers=[("due", b"%d" % (time.time() * 1000 - HOUR))])

    late = await eventually(lambda: scrape(stack), lambda series: series.get(lag("deliveries")) == 1)
    await alerts.until_firing(("ReenvioRoleStopped", "dispatcher"), ("ReenvioWorkOverdue", "dispatcher"))
    status = await stack.cli("status", check=False)
    assert status.returncode == 3
    assert [stack.topic("dispatcher"), "stopped", "0", "1", "1h00m"] in map(str.split, status.stdout.splitlines())
    assert not any(seller.account in name for name in late)


async def test_held_work_is_not_overdue_but_has_its_own_status_metrics_and_alerts(new_stack, receiver, tmp_path, enter):
    stack = await new_stack()
    await stack.serve()
    seller = await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url, paused=True)
    for _ in range(3):
        await seller.publish()
    series = await eventually(lambda: scrape(stack), lambda now: now["reenvio_backlog_deliveries{}"] == 3)
    assert (series["reenvio_parked_total{}"], series["reenvio_backlog_restoring{}"]) == (3, 0)

    target = f"{seller.account}/test/{endpoint['id']}"
    report = json.loads((await stack.cli("status", "--json")).stdout)
    assert (report["healthy"], report["backlog"]["count"]) == (True, 3)
    assert [(each["target"], each["count"]) for each in report["backlog"]["largest"]] == [(target, 3)]
    assert [target, "3"] in [line.split()[:2] for line in (await stack.cli("status")).stdout.splitlines()]

    lowered = ALERTS.read_text().replace("> 1e6", "> 2").replace("> 24 * 3600", "> 1")
    alerts = await enter(prometheus(stack, yaml.safe_load(lowered)["groups"][0]["rules"], tmp_path))
    await alerts.until_firing(("ReenvioBacklogLarge", None), ("ReenvioBacklogOld", None))


async def test_lateness_is_counted_from_when_each_kind_of_record_fell_due(new_stack):
    stack, now = await new_stack(), int(time.time() * 1000)
    await stack.produce(b"{}", timestamp_ms=now - 2 * HOUR, headers=[("due", b"%d" % (now - HOUR))])
    await stack.produce(b"{}", topic="delay.12h", headers=[("due", b"%d" % (now - HOUR))])
    await stack.produce(b"{}", b"{}", topic="delay.2h", headers=[("due", b"%d" % (now + HOUR))])
    await stack.produce(b"{}", topic="rejected")

    async with connect(stack.parsed_settings) as kafka:
        found = await measure_lag(kafka, delivery_timeout=2000)

    hours = {group.role: (group.lag, round(group.overdue_seconds / 3600, 1)) for group in found.groups}
    assert hours == {"fanout": (1, 0), "dispatcher": (0, 0), "scheduler": (3, 1), "projector": (0, 0)}
    assert found.awaiting_redrive == 1


async def test_an_aborted_transaction_is_not_overdue_work(new_stack):
    stack = await new_stack()
    async with AIOKafkaProducer(bootstrap_servers=stack.brokers, transactional_id=stack.prefix) as producer:
        await producer.begin_transaction()
        await producer.send_and_wait(stack.topic("events"), b"{}", timestamp_ms=int(time.time() * 1000) - HOUR)
        await producer.abort_transaction()

    async with connect(stack.parsed_settings) as kafka:
        found = await eventually(
            lambda: measure_lag(kafka, delivery_timeout=2000), lambda found: found.groups[0].lag == 2
        )

    assert found.groups[0].overdue_seconds == 0


async def test_events_behind_an_open_transaction_are_lag_and_become_overdue(new_stack, enter):
    stack = await new_stack(partitions=1)
    kafka = await enter(connect(stack.parsed_settings))
    producer = await enter(AIOKafkaProducer(bootstrap_servers=stack.brokers, transactional_id=stack.prefix))
    async with producer.transaction():
        await producer.send_and_wait(stack.topic("events"), b"{}")
        await stack.produce(*[b"{}"] * 50)
        found = await eventually(
            lambda: measure_lag(kafka, delivery_timeout=2000), lambda found: found.groups[0].overdue_seconds > 0.5
        )
    assert found.groups[0].lag == 51


async def test_an_id_that_is_used_for_another_event_has_a_metric_a_log_line_and_an_alert(
    new_stack, receiver, tmp_path, enter
):
    stack = await new_stack()
    process = await stack.serve()
    alerts = await enter(prometheus(stack, shipped_rules(), tmp_path))
    await alerts.until_firing()  # so it has scraped the counter at zero
    seller = await stack.seller()
    paid, last = seller.event(postback_url=receiver.url), seller.event(postback_url=receiver.url)
    other_data = paid | {"data": paid["data"] | {"note": "again"}}
    await produce_in_order(seller, paid, paid, paid | {"type": "charge.pending"}, other_data, last)

    await alerts.until_firing(("ReenvioConflictingRepeats", None))
    assert await process.metric("reenvio_conflicting_repeats_total") == 2
    lines = [json.loads(line) for line in process.output().splitlines() if "event id repeated" in line]
    assert [line["event_id"] for line in lines] == [paid["id"]] * 2
    assert len(await receiver.received(3)) == 3


async def test_each_attempt_logs_one_json_line_with_the_producer_s_traceparent(stack, seller, new_receiver):
    trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
    receiver = await new_receiver(500, 200)
    endpoint, event = await seller.add_endpoint(receiver.url), seller.event()
    before = await scrape(stack)
    await stack.produce(json.dumps(event).encode(), headers=[("traceparent", trace.encode())])

    rows = await seller.attempts(2)
    log = stack.processes[0].output()
    lines = [json.loads(line) for line in log.splitlines() if event["id"] in line]
    shared = ["id", "code", "event_id", "endpoint_id", "attempt", "status", "status_code", "error"]
    assert [[line[name] for name in shared] for line in lines] == [[row[name] for name in shared] for row in rows]
    assert [(line["event"], line["traceparent"]) for line in lines] == [("attempt", trace)] * 2
    for secret in (endpoint["secret"], seller.token, receiver.requests[0].headers["X-Signature"][-64:]):
        assert secret not in log
    # The stack is shared, so these were above zero already, and other tests' retries may add to them.
    after = await scrape(stack)
    failures = 'reenvio_attempts_total{error="http_error",status="failed"}'
    for name in (failures, "reenvio_first_attempt_delay_seconds_count{}"):
        assert after[name] >= before.get(name, 0) + 1
