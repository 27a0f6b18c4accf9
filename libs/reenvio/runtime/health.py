"""The routes that every process answers: /healthz, /readyz and /metrics."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from reenvio.runtime import metrics

Check = Callable[[], str | None]  # says why a part cannot work, or None if it can
Admit = Callable[[web.Request], Awaitable[None]]  # raises if the caller may not read the metrics


class Health:
    def __init__(self) -> None:
        self._checks: dict[str, Check] = {}
        self._measures: list[Callable[[], Awaitable[None]]] = []

    def watch(self, part: str, check: Check) -> None:
        self._checks[part] = check

    def before_scrape(self, measure: Callable[[], Awaitable[None]]) -> None:
        self._measures.append(measure)

    def halt(self, role: str, cause: str) -> None:
        self.watch(role, lambda: f"halted: {cause}")
        metrics.HALTED.labels(role).set(1)

    def routes(self, admit: Admit | None = None) -> list[web.RouteDef]:
        scrape = partial(self._metrics, admit)
        return [web.get("/healthz", _alive), web.get("/readyz", self._ready), web.get("/metrics", scrape)]

    async def _ready(self, _request: web.Request) -> web.Response:
        troubles = {part: trouble for part, check in self._checks.items() if (trouble := check())}
        return web.json_response({"ready": not troubles, "troubles": troubles}, status=503 if troubles else 200)

    async def _metrics(self, admit: Admit | None, request: web.Request) -> web.Response:
        if admit:
            await admit(request)
        for measure in self._measures:
            await measure()
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})


async def _alive(_request: web.Request) -> web.Response:
    return web.json_response({"alive": True})
