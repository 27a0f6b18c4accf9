"""Runs one installation of Reenvio, with its own topics, its own database and real `serve` processes."""

import asyncio
import os
import secrets
import signal
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from subprocess import PIPE, CompletedProcess, Popen
from urllib.parse import urlsplit

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO, wait_until_ready
from reenvio.kafka.topics import migrate_topics
from reenvio.runtime.settings import Settings
from tests.support import forking, topics
from tests.support.api import Caller, Seller, raise_for_500, unique
from tests.support.histories import opened_database
from tests.support.tables import connected
from tests.support.waiting import eventually

WORKERS = ("fanout", "dispatcher", "scheduler", "projector")
ROLES = ("api", *WORKERS)  # all but the mailer, which needs the settings of an `Inbox`


def environment(**settings):
    """Return our environment with only these settings: `partitions=2` is REENVIO_PARTITIONS, and None is unset."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("REENVIO_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile Reenvio again
    return inherited | {f"REENVIO_{name.upper()}": str(value) for name, value in settings.items() if value is not None}


async def run(*command, stdin=b"", env=None, check=True, timeout=120):
    """Run a command to its end. Its output comes back as text."""
    is_forked = Serve.popen is forking.popen and env and forking.can_fork(command, env)
    result = await (forking.run if is_forked else _run)(command, stdin=stdin, env=env, timeout=timeout)
    assert result.returncode == 0 or not check, result
    return result


async def _run(command, *, stdin, env, timeout):
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env)
    try:
        stdout, stderr = await asyncio.wait_for(child.communicate(stdin), timeout)
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    return CompletedProcess(command, child.returncode, stdout.decode(), stderr.decode())


async def query(database_url, sql, *arguments):
    async with connected(database_url) as connection:
        return await connection.fetch(sql, *arguments)


class Serve(Process):
    """Runs one `reenvio serve`. It also has `kill()`, `running`, `pid`, `output()` and `log`."""

    popen = staticmethod(Popen)  # pytest replaces it with a quicker one

    def __init__(self, program, roles, *, env, log, port=None):
        port = port or free_port()
        self.roles = roles
        self.url = f"http://{LOOPBACK}:{port}"
        self._authorization = {"Authorization": f"Bearer {env.get('REENVIO_ADMIN_TOKEN')}"}
        super().__init__(log.stem, [*program, "serve", *roles, "--port", str(port)], log=log, env=env, popen=self.popen)

    async def ready(self):
        await wait_until_ready(self, self.url)

    async def stop(self, *, grace=20, by=signal.SIGTERM):
        self.thaw()
        return await super().stop(grace=grace, by=by)

    async def metric(self, name):
        """Return the sum of the metric's samples."""
        async with aiohttp.request("GET", f"{self.url}/metrics", headers=self._authorization) as answer:
            answer.raise_for_status()
            families = text_string_to_metric_families(await answer.text())
        return sum(sample.value for family in families for sample in family.samples if sample.name == name)

    def freeze(self):
        self.send(signal.SIGSTOP)

    def thaw(self):
        self.send(signal.SIGCONT)


class Stack:
    """Makes and migrates an installation for an `async with`, and then removes all but the logs in `folder`.

    Settings are keywords, as for `environment`: here for every command, or on `serve` and `cli` for one.
    `program` is the `reenvio` command that they run. Assigning another one upgrades what is started afterwards.
    Every request through its session `http`, which all callers use, raises ServerError on a 500.
    """

    def __init__(self, brokers, server_url, folder, *, migrate=True, program=REENVIO, **settings):
        self.prefix = unique("test").replace("_", "")
        self.brokers = brokers
        self.database_url = urlsplit(server_url)._replace(path=f"/{self.prefix}").geturl()
        self.folder = folder
        self.program = program
        self.processes = []
        self.settings = {
            "kafka_brokers": brokers,
            "database_url": self.database_url,
            "topic_prefix": self.prefix,
            "admin_token": secrets.token_urlsafe(32),
            "secret_key": secrets.token_urlsafe(32),
            "partitions": 2,
            "retry_schedule": "1s",
            "delivery_timeout": "2s",
            "allow_networks": "127.0.0.0/8,::1/128",
            "allow_http": "true",
        } | settings
        self.admin = Caller(self, self.settings["admin_token"])
        self._server_url = server_url
        self._migrate = migrate
        self._numbers = count(1)

    async def __aenter__(self):
        async with AsyncExitStack() as cleanup:
            self.folder.mkdir(parents=True, exist_ok=True)
            # A name server that never answers, so that no lookup leaves this machine.
            silent = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            silent.bind((LOOPBACK, 0))
            self.settings.setdefault("dns_servers", f"{LOOPBACK}:{silent.getsockname()[1]}")
            await query(self._server_url, f"create database {self.prefix}")
            cleanup.push_async_callback(query, self._server_url, f"drop database {self.prefix} with (force)")
            cleanup.push_async_callback(self._delete_topics)
            cleanup.push_async_callback(self._kill_processes)
            self.http = await cleanup.enter_async_context(
                aiohttp.ClientSession(
                    cookie_jar=aiohttp.DummyCookieJar(),
                    timeout=aiohttp.ClientTimeout(60),
                    raise_for_status=raise_for_500,
                )
            )
            if self._migrate:
                await self._run_migrate()
            self._cleanup = cleanup.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._cleanup.aclose()

    async def serve(self, *roles, wait=True, port=None, **settings):
        """Start these roles (none means all) in one process, and wait until it is ready."""
        log = self.folder / f"{'-'.join(['serve', *roles])}-{next(self._numbers)}.log"
        process = Serve(self.program, roles, env=environment(**self.settings | settings), log=log, port=port)
        self.processes.append(process)
        if wait:
            await process.ready()
        return process

    async def cli(self, *arguments, stdin=b"", check=True, timeout=120, **settings):
        env = environment(**self.settings | settings)
        return await run(*self.program, *arguments, stdin=stdin, env=env, check=check, timeout=timeout)

    @property
    def url(self):
        """Return the URL of the oldest running process that has the API."""
        apis = [each for each in self.processes if each.running and ("api" in each.roles or not each.roles)]
        assert apis, f"No process is serving the API. The logs are in {self.folder}"
        return apis[0].url

    async def seller(self, mode="test", **fields):
        made = await self.admin.post("/v1/admin/accounts", {"name": "Loja", **fields}, expect=201)
        return Seller(self, made["id"], made["api_keys"], mode)

    async def operator(self, role, name=None, **headers):
        """Return a caller with a new operator's token, and with that token's `id` and `name`."""
        issued = await self.admin.post("/v1/admin/tokens", {"name": name or unique(role), "role": role}, expect=201)
        caller = Caller(self, issued["token"], headers)
        caller.id, caller.name = issued["id"], issued["name"]
        return caller

    @asynccontextmanager
    async def without_postgres(self):
        await query(self._server_url, f"alter database {self.prefix} allow_connections false")
        try:
            hang_up = "select pg_terminate_backend(pid) from pg_stat_activity where datname = $1"
            await eventually(lambda: query(self._server_url, hang_up, self.prefix), lambda left: not left)
            yield
        finally:
            await query(self._server_url, f"alter database {self.prefix} allow_connections true")

    @property
    def parsed_settings(self):
        """Return the settings as the stack's processes read them."""
        return Settings.read(environment(**self.settings))

    @property
    def partitions(self):
        return self.settings["partitions"] or Settings().partitions

    def topic(self, name):
        return f"{self.prefix}.{name}"

    async def produce(self, *values, topic="events", **options):
        return await topics.produce(self.brokers, self.topic(topic), *values, **options)

    async def read(self, topic):
        return await topics.read_topic(self.brokers, self.topic(topic))

    async def sql(self, sql, *arguments):
        return await query(self.database_url, sql, *arguments)

    async def _run_migrate(self):
        if self.program != REENVIO:
            await self.cli("migrate")
            return
        # What that command does, without the cost of starting a process.
        settings = self.parsed_settings
        await migrate_topics(settings)
        async with opened_database(settings, size=1, timeout=None) as database:
            await database.schema.migrate()

    async def _kill_processes(self):
        await asyncio.gather(*(process.kill() for process in self.processes))

    async def _delete_topics(self):
        async with topics.kafka_admin(self.brokers) as admin:
            if ours := [name for name in await admin.list_topics() if name.startswith(self.topic(""))]:
                await admin.delete_topics(ours)
