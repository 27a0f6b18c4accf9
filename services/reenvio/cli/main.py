"""The command line. Each command's work is in a module of its own."""

import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from reenvio.cli import maintenance
from reenvio.cli.dev import run_dev
from reenvio.cli.serve import Role, serve
from reenvio.rules.errors import Refusal
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

app = typer.Typer(
    help="Sends a payments platform's webhooks. Settings come from REENVIO_* environment variables.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Port = Annotated[int, typer.Option(min=0, max=65535, help="The HTTP port.")]


def _settings() -> Settings:
    return Settings.read(os.environ)


@app.command()
def dev(
    directory: Annotated[Path, typer.Option("--dir", help="Where the data is kept.")] = Path(".reenvio"),
    port: Port = 8080,
    demo: Annotated[bool, typer.Option(help="Make a demo seller with three receivers.")] = True,
    infra_only: Annotated[bool, typer.Option("--infra-only", help="Run only Kafka and Postgres.")] = False,
) -> None:
    """Run a real Kafka, a real Postgres, every service and a demo seller on this machine."""
    uvloop.run(run_dev(directory=directory, port=port, demo=demo, infra_only=infra_only))


@app.command()
def migrate() -> None:
    """Create or upgrade the topics and tables. Safe to repeat."""
    uvloop.run(maintenance.migrate(_settings()))


@app.command("serve")
def serve_roles(
    roles: Annotated[list[Role] | None, typer.Argument(help="None named means all.", show_default=False)] = None,
    port: Port = 8080,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Run the named roles."""
    uvloop.run(serve(_settings(), set(roles or Role), host=host, port=port))


@app.command()
def rebuild() -> None:
    """Refill Postgres from Kafka, and exit when it has caught up."""
    uvloop.run(maintenance.rebuild(_settings()))


@app.command()
def redrive() -> None:
    """Publish rejected records again, once their cause is mended."""
    uvloop.run(maintenance.redrive(_settings()))


def main() -> None:
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)  # its failures reach us as errors
    try:
        app(prog_name="reenvio")
    except (Fatal, Refusal) as failure:
        sys.exit(f"reenvio: {failure}")
