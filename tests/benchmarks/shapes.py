"""Throughput with other sellers, endpoints and receivers than the usual 50 sellers with a fast endpoint each."""

import os
from functools import partial
from unittest import mock

from tests.benchmarks.comparing import compare
from tests.benchmarks.receivers import timing_receiver
from tests.benchmarks.runs import push
from tests.benchmarks.throughput import LONG_RUN


async def other_shapes(rig):
    async with rig.installation() as installation:
        url, sellers = rig.nginx.url, installation.sellers
        wide = await sellers(50, [url] * 5)
        failing = await sellers(50, [f"{url}/tenth-fails-once"], retry_schedule=["1s"])
        shapes = {
            "one endpoint": partial(push, installation, await sellers(1, [url])),
            "5 endpoints an event": lambda posts: push(installation, wide, posts // 5, posts),
            "a tenth failing once": lambda events: push(installation, failing, events, events + events // 10),
        }
        comparison = await compare(rig, {"50 sellers": partial(push, installation, await sellers(50, [url]))} | shapes)
    for name in shapes:
        comparison.report(name, of="50 sellers", target=0.8)


async def ordered(rig):
    async with rig.installation() as installation:
        loads = {}
        for per_charge in (1, 3):
            for kind in ("unordered", "ordered"):
                accounts = await installation.sellers(1, [rig.nginx.url], ordered=kind == "ordered")
                name = f"{kind} with {per_charge} a charge"
                loads[name] = partial(push, installation, accounts, per_charge=per_charge)
        comparison = await compare(rig, loads)
    for per_charge in (1, 3):
        comparison.report(f"ordered with {per_charge} a charge", of=f"unordered with {per_charge} a charge", target=0.7)


async def other_receivers(rig):
    with mock.patch.dict(os.environ, SSL_CERT_FILE=str(rig.nginx.ca_file)):
        async with rig.installation() as installation, timing_receiver(delay=0.2) as (slow, _):
            for name, sellers, url, events in (
                ("TLS", 50, rig.nginx.tls_url, LONG_RUN // 2),
                ("200 ms, 50 sellers", 50, slow, LONG_RUN // 2),
                ("200 ms, one endpoint", 1, slow, LONG_RUN // 10),
            ):
                accounts = await installation.sellers(sellers, [url])
                rig.report.figure(name, await push(installation, accounts, rig.sized(events)))
