"""`reenvio serve`: runs any combination of roles in one process."""

import asyncio
import gc
import resource
from collections.abc import Callable, Collection, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import structlog
from aiohttp import web

from reenvio.cli.process_roles import ProcessRole
from reenvio.cli.retention import with_migrated_retention
from reenvio.cli.server_lifecycle import cancel_on_signal, listening
from reenvio.controls.follower import Controls
from reenvio.controls.pause_metrics import measure_pauses
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.vault import Vault
from reenvio.dispatcher.service import Dispatcher
from reenvio.fanout.service import Fanout
from reenvio.history.session import History, open_history
from reenvio.kafka.connection import Kafka, connect
from reenvio.kafka.lag_metrics import lag_metrics
from reenvio.mailer.service import Mailer
from reenvio.model.json_input import MAX_BYTES
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.sessions import QUERY_TIMEOUT
from reenvio.query.projector import role as projector
from reenvio.query.web.api.error_responses import error_responses
from reenvio.query.web.service import api_routes
from reenvio.runtime import metrics
from reenvio.runtime.brand import Brand
from reenvio.runtime.errors import Fatal, Halt
from reenvio.runtime.health import Health
from reenvio.runtime.logs import configure_logs
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background
from reenvio.runtime.traces.spans import Tracer
from reenvio.runtime.traces.starting import open_tracer
from reenvio.scheduler.service import Scheduler

log = structlog.get_logger()

Worker = Callable[[Health], Coroutine[Any, Any, None]]


_NEEDS = {
    ProcessRole.api: ("database_url", "admin_token", "secret_key"),
    ProcessRole.fanout: ("secret_key",),
    ProcessRole.dispatcher: ("secret_key",),
    ProcessRole.scheduler: (),
    ProcessRole.projector: ("database_url",),
    ProcessRole.mailer: ("smtp_url",),
}
# Two roles measure lag, so that each can report that the other has stopped. Dispatchers do not, because they are many
# and busy.
_MEASURING_LAG = {ProcessRole.api, ProcessRole.scheduler}
_USING_RETENTION = {ProcessRole.api, ProcessRole.dispatcher, ProcessRole.projector}
_SHOWING_THE_BRAND = {ProcessRole.api, ProcessRole.mailer}
_WRITING_SNAPSHOTS = {ProcessRole.api, ProcessRole.projector}  # no delivery waits for these


async def serve(
    settings: Settings, roles: Collection[ProcessRole], *, host: str, port: int, metrics_port: int | None
) -> None:
    """Run the roles, or all if none is given, until SIGINT or SIGTERM. Then drain, unless a second signal comes."""
    roles = roles or {role for role in ProcessRole if role != ProcessRole.mailer or settings.smtp_url}
    needs = [name for role in roles for name in _NEEDS[role]]
    settings.require("kafka_brokers", *needs)
    if ProcessRole.fanout in roles and settings.topics.foreign and not settings.deliver_from:
        raise Fatal(
            "REENVIO_DELIVER_FROM is not set; with REENVIO_EVENT_TOPICS or REENVIO_SOURCES it keeps old payments "
            "from being announced"
        )
    brand = Brand.read(settings) if _SHOWING_THE_BRAND & set(roles) else Brand()
    configure_logs(settings.log_level)
    _raise_open_file_limit()
    cancel_on_signal()
    health = Health()
    with open_tracer(roles) as tracer, suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            kafka = await stack.enter_async_context(connect(settings))
            health.watch("kafka", kafka.trouble)
            if _USING_RETENTION & set(roles):
                settings = await with_migrated_retention(settings)
            routes, workers = await _assemble(
                stack, settings, brand, kafka, roles, health, tracer, with_vault="secret_key" in needs
            )
            for role in workers:
                health.watch(role, lambda: "starting")
            if _MEASURING_LAG & set(roles):
                lag = lag_metrics(kafka, settings.delivery_timeout)
                health.before_scrape(lag.latest)
                await stack.enter_async_context(background(lag.run()))
            port = await stack.enter_async_context(listening(_application(routes), host, port))
            if metrics_port is not None:
                private = listening(_application(health.routes()), host, metrics_port, option="--metrics-port")
                metrics_port = await stack.enter_async_context(private)
            log.info("serving", roles=sorted(roles), host=host, port=port, metrics_port=metrics_port)
            async with background(kafka.keep_probing(), *(_run_worker(*each, health) for each in workers.items())):
                await asyncio.Event().wait()
    log.info("stopped")


async def _assemble(
    stack: AsyncExitStack,
    settings: Settings,
    brand: Brand,
    kafka: Kafka,
    roles: Collection[ProcessRole],
    health: Health,
    tracer: Tracer | None,
    *,
    with_vault: bool,
) -> tuple[Sequence[web.AbstractRouteDef], dict[ProcessRole, Worker]]:
    directory, controls = Directory(kafka), Controls(kafka)
    routes: Sequence[web.AbstractRouteDef] = health.routes()
    workers: dict[ProcessRole, Worker] = {}

    async def history(*, size: int, timeout: float) -> History:
        opened = await stack.enter_async_context(open_history(settings, controls.rules, size=size, timeout=timeout))
        await opened.schema.check()
        return opened

    if set(roles) != {ProcessRole.scheduler}:
        await stack.enter_async_context(controls.following())
        health.before_scrape(partial(measure_pauses, controls.rules))
        await _load_directory(stack, directory)
    if with_vault:
        vault = Vault(settings)
        directory.check_keys(vault)
    if _WRITING_SNAPSHOTS & set(roles):
        await stack.enter_async_context(background(SnapshotKeeper(kafka, directory).job.run()))
    if ProcessRole.api in roles:
        backend = Backend(settings, kafka, directory, controls, await history(size=10, timeout=QUERY_TIMEOUT), tracer)
        await stack.enter_async_context(backend.spent_tokens.following())
        for tail in (backend.tokens.tail, backend.catalogue.tail, backend.idempotency_keys.tail):
            await stack.enter_async_context(tail.following())
        await backend.backlog.refresh_if_possible()
        await stack.enter_async_context(background(backend.backlog.job.run(), backend.pipeline.run()))
        routes = api_routes(backend, brand, health)
    if ProcessRole.fanout in roles:
        workers[ProcessRole.fanout] = Fanout(settings, kafka, directory, controls, vault, tracer).run
    if ProcessRole.dispatcher in roles:
        workers[ProcessRole.dispatcher] = Dispatcher(settings, kafka, directory, controls, vault, tracer).run
    if ProcessRole.scheduler in roles:
        workers[ProcessRole.scheduler] = Scheduler(kafka).run
    if ProcessRole.projector in roles:
        opened = await history(size=projector.CONNECTIONS, timeout=projector.TIMEOUT)
        workers[ProcessRole.projector] = partial(projector.run_projector, settings, kafka, directory, controls, opened)
    if ProcessRole.mailer in roles:
        workers[ProcessRole.mailer] = Mailer(settings, brand, kafka, directory).run
    return routes, workers


async def _load_directory(stack: AsyncExitStack, directory: Directory) -> None:
    await stack.enter_async_context(directory.following())
    # Reduce garbage collection: the directory lives as long as the process, and reference counting frees the
    # short-lived objects of a POST.
    gc.freeze()
    gc.set_threshold(50_000)


async def _run_worker(role: ProcessRole, worker: Worker, health: Health) -> None:
    metrics.HALTED.labels(role).set(0)
    try:
        await worker(health)
    except Halt as halt:
        log.error("role halted", role=role, cause=str(halt))
        health.halt(role, str(halt))


def _application(routes: Sequence[web.AbstractRouteDef]) -> web.Application:
    app = web.Application(middlewares=[error_responses], client_max_size=MAX_BYTES + 1)
    app.add_routes(routes)
    return app


def _raise_open_file_limit() -> None:
    """Raise the limit on open files, since each POST in progress holds a socket."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # some systems allow less than their hard limit says
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 1 << 20)), hard))
