"""Who may read /metrics, which tells the platform's volume."""

import json

from tests.support.api import Caller


async def test_the_api_s_port_gives_metrics_only_to_an_operator_who_may_read_them(stack, seller):
    callers = {"nobody": Caller(stack), "unknown": Caller(stack, "op_monitor_0"), "seller": seller}
    callers |= {role: await stack.operator(role) for role in ("publisher", "monitor", "support", "admin")}
    answers = {name: await caller.request("GET", "/metrics") for name, caller in callers.items()}

    assert {name: (each.status, b"reenvio_events_total" in each.body) for name, each in answers.items()} == {
        "nobody": (401, False),
        "unknown": (401, False),
        "seller": (403, False),
        "publisher": (403, False),
        "monitor": (200, True),
        "support": (200, True),
        "admin": (200, True),
    }
    assert (await Caller(stack).request("HEAD", "/metrics")).status == 401
    await stack.admin.delete(f"/v1/admin/tokens/{callers['monitor'].id}")
    await callers["monitor"].get("/metrics", expect=401)


async def test_a_port_of_their_own_and_a_process_without_the_api_need_no_token(new_stack):
    stack = await new_stack()
    scheduler = await stack.serve("scheduler")
    api = await stack.serve("api", "--metrics-port", "0")
    [port] = [json.loads(line)["metrics_port"] for line in api.output().splitlines() if '"serving"' in line]

    async def statuses(url):
        paths = "/metrics", "/healthz", "/readyz", "/openapi.json"
        return [(await stack.http.head(url + path)).status for path in paths]

    assert await statuses(api.url) == [401, 200, 200, 200]
    assert await statuses(f"http://127.0.0.1:{port}") == await statuses(scheduler.url) == [200, 200, 200, 404]
    taken = await stack.cli("serve", "scheduler", "--port", "0", "--metrics-port", str(port), check=False)
    assert f"Cannot listen on --host 127.0.0.1 --metrics-port {port}" in taken.stderr
