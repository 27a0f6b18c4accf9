"""`reenvio dev`: runs Kafka, Postgres, an inbox and every role on this machine, with their data in one folder."""

import asyncio
import os
import secrets
import signal
from contextlib import AsyncExitStack
from pathlib import Path

from rich.console import Console

from reenvio.cli.demo_seller import Demo
from reenvio.cli.local.inbox import start_inbox
from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.ports import LOOPBACK, free_port, is_free
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO, wait_until_ready
from reenvio.cli.local.safe_files import locked, remembered, write_private
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import run_all

_SERVE_GRACE_SECONDS = 8
_PANELS = "REENVIO_FRAME_ANCESTORS"

# No markup or wrapping, so that printed paths and commands can be pasted.
_console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


async def run_dev(*, directory: Path, port: int, demo: bool, infra_only: bool) -> None:
    """Run until SIGINT or SIGTERM, or until a child process exits. Port 0 means any free port."""
    directory = directory.absolute()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Fatal(f"Cannot keep data in {directory}: {error.strerror}") from error

    async with locked(directory, timeout=0), AsyncExitStack() as started:
        (directory / "env").unlink(missing_ok=True)
        if port and not infra_only and not is_free(port):
            raise Fatal(f"Port {port} is not free: choose another with --port")
        running = asyncio.create_task(
            _run(started, directory, port=None if infra_only else port or free_port(), demo=demo)
        )
        # A signal cancels only the `running` task, so a second Ctrl-C cannot interrupt the shutdown.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, lambda: running.cancelling() or running.cancel())
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
        _console.print(f"\nStopping. The data stays in {directory}", style="dim")


async def _run(started: AsyncExitStack, directory: Path, *, port: int | None, demo: bool) -> None:
    """Start and watch the processes, and push their cleanup on `started`. With no port, the roles are not run."""
    _console.print("Starting Kafka and Postgres…", style="dim")
    kafka, postgres = LocalKafka(directory / "kafka"), LocalPostgres(directory / "postgres")
    started.push_async_callback(lambda: run_all(kafka.stop(), postgres.stop()))
    await run_all(kafka.start(), postgres.start())
    children = [postgres.process, *(node.process for node in kafka.nodes)]

    settings = _settings(directory, kafka, postgres)
    inbox = None
    shown = Demo(directory / "demo") if demo and port is not None else None
    if shown:
        panels = Settings.read({_PANELS: settings.get(_PANELS, "")}).frame_ancestors
        settings[_PANELS] = ",".join(dict.fromkeys([*panels, shown.panel.url]))
    if port is not None:
        settings.setdefault("REENVIO_PUBLIC_URL", f"http://{LOOPBACK}:{port}")
        if not settings.get("REENVIO_SMTP_URL"):
            inbox = await start_inbox(started, directory / "inbox")
            children.append(inbox.process)
            settings["REENVIO_SMTP_URL"] = inbox.smtp_url
            settings["REENVIO_MAIL_FROM"] = settings.get("REENVIO_MAIL_FROM") or "webhooks@reenvio.test"
    env, log = os.environ | settings, directory / "reenvio.log"
    await Process("reenvio migrate", [*REENVIO, "migrate"], log=log, env=env).finish()

    guide = None
    if port is not None:
        _console.print("Starting the services…", style="dim")
        serve = Process("reenvio serve", [*REENVIO, "serve", "--port", str(port)], log=log, env=env)
        started.push_async_callback(serve.stop, grace=_SERVE_GRACE_SECONDS)
        children.append(serve)
        settings["REENVIO_URL"] = f"http://{LOOPBACK}:{port}"
        await wait_until_ready(serve, settings["REENVIO_URL"])
        if shown:
            guide = await shown.start(started, settings, with_mail=inbox is not None)

    started.callback((directory / "env").unlink, missing_ok=True)
    write_private(directory / "env", "".join(f"{name}={value}\n" for name, value in sorted(settings.items())))
    _announce(directory, settings, inbox and inbox.url)
    if guide:
        _console.print(guide)
    await run_all(*(child.watch() for child in children))


def _settings(directory: Path, kafka: LocalKafka, postgres: LocalPostgres) -> dict[str, str]:
    defaults = {
        "REENVIO_ADMIN_TOKEN": remembered(directory / "admin-token", lambda: secrets.token_urlsafe(32)),
        "REENVIO_SECRET_KEY": remembered(directory / "secret-key", lambda: secrets.token_urlsafe(32)),
        "REENVIO_TOPIC_PREFIX": "reenvio",
        "REENVIO_ALLOW_NETWORKS": "127.0.0.0/8,::1/128",
        "REENVIO_ALLOW_HTTP": "true",
    }
    from_environment = {
        name: value for name, value in os.environ.items() if name.startswith("REENVIO_") and name != "REENVIO_URL"
    }
    return defaults | from_environment | {"REENVIO_KAFKA_BROKERS": kafka.brokers, "REENVIO_DATABASE_URL": postgres.url}


def _announce(directory: Path, settings: dict[str, str], inbox_url: str | None) -> None:
    url = settings.get("REENVIO_URL")
    headline = f"Reenvio is ready at {url}" if url else "Kafka and Postgres are ready"
    _console.print(f"\n{headline}. Ctrl-C stops everything.", style="bold green")
    if url:
        _console.print(f"  Console    {url}/console (sign in with {settings['REENVIO_ADMIN_TOKEN']})")
    if inbox_url:
        _console.print(f"  Inbox      {inbox_url} (every mail to a seller)")
    _console.print(f"  Kafka      {settings['REENVIO_KAFKA_BROKERS']}")
    _console.print(f"  Settings   {directory / 'env'}")
    _console.print(f"  Log        {directory / 'reenvio.log'}")
