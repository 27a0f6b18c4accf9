"""What traces cost when they are on. The collector only counts spans, so its own cost is left out."""

import os
from contextlib import AsyncExitStack
from functools import partial
from unittest.mock import patch

from aiohttp import web

from tests.benchmarks.comparing import compare
from tests.benchmarks.runs import push
from tests.support.receiver import Receiver

ALL, FEW = "every event traced", "1% traced"
SAMPLERS = {ALL: {}, FEW: {"OTEL_TRACES_SAMPLER": "parentbased_traceidratio", "OTEL_TRACES_SAMPLER_ARG": "0.01"}}


class CountingCollector(Receiver):
    spans = 0

    async def _handle(self, request):
        body = await request.read()
        self.spans += body.count(b"reenvio.event.id")
        return web.Response()


async def measure(rig):
    async with AsyncExitStack() as opened:
        sides, collectors = {"no traces": await opened.enter_async_context(rig.installation())}, {}
        for name, sampler in SAMPLERS.items():
            collectors[name] = await opened.enter_async_context(CountingCollector())
            with patch.dict(os.environ, OTEL_EXPORTER_OTLP_ENDPOINT=collectors[name].url, **sampler):
                sides[name] = await opened.enter_async_context(rig.installation())
        loads = {name: partial(push, each, await each.sellers(50, [rig.nginx.url])) for name, each in sides.items()}
        comparison = await compare(rig, loads)
        for name, collector in collectors.items():
            comparison.report(name, of="no traces")
            made = 2 * sides[name].published  # a route and an attempt for each event
            rig.report.figure("  spans at the collector by then", f"{collector.spans:,}, of {made:,}")
        assert collectors[ALL].spans, "No span was exported"
