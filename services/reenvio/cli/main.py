"""The command-line definitions. Each command is implemented in its own module, imported only when it runs."""

import logging
import signal
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, cast

import typer

from reenvio.cli.incidents import commands
from reenvio.cli.process_roles import ProcessRole
from reenvio.cli.running import end_on_signal, read_settings, run
from reenvio.model.errors import Refusal
from reenvio.runtime.errors import Fatal

app = typer.Typer(
    help="Sends a payments platform's webhooks. Settings come from REENVIO_* environment variables.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(commands.app)

Port = Annotated[int, typer.Option(min=0, max=65535, help="The HTTP port.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
File = Annotated[Path, typer.Argument(help="A JSON object, an array of them or JSON Lines; - is standard input.")]


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"reenvio {version('reenvio')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")] = False,
) -> None:
    pass


@app.command()
def dev(
    directory: Annotated[Path, typer.Option("--dir", help="Where the data is kept.")] = Path(".reenvio"),
    port: Port = 8080,
    demo: Annotated[bool, typer.Option(help="Make a demo seller with three receivers.")] = True,
    infra_only: Annotated[bool, typer.Option("--infra-only", help="Run only Kafka and Postgres.")] = False,
) -> None:
    """Run a real Kafka, a real Postgres, every service and a demo seller on this machine."""
    from reenvio.cli.dev import run_dev

    run(run_dev(directory=directory, port=port, demo=demo, infra_only=infra_only))


@app.command()
def migrate() -> None:
    """Create or upgrade the topics and tables. Safe to interrupt, and to repeat."""
    from reenvio.cli.migrate import migrate

    run(migrate(read_settings()))


@app.command()
def serve(
    roles: Annotated[list[ProcessRole] | None, typer.Argument(help="None named means all.", show_default=False)] = None,
    port: Port = 8080,
    host: Host = "127.0.0.1",
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="A port for /metrics, /healthz and /readyz, with no token.")
    ] = None,
) -> None:
    """Run the named roles. With none named, the mailer runs only if REENVIO_SMTP_URL is set."""
    from reenvio.cli.serve import serve

    run(serve(read_settings(), set(roles or ()), host=host, port=port, metrics_port=metrics_port))


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Show the groups and topics, and their lag. Exits with 3 if a role is stopped or late, or Postgres is down."""
    from reenvio.cli.status import status

    if not run(status(read_settings(), as_json=as_json)):
        raise typer.Exit(3)


@app.command()
def publish(file: File) -> None:
    """Publish a file of events. Nothing is published unless all are valid."""
    from reenvio.cli.publish import publish

    run(publish(read_settings(), file))


@app.command("import")
def import_sellers(
    file: File,
    update: Annotated[bool, typer.Option("--update", help="Also apply the differences of existing sellers.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print what differs.")] = False,
    send_missed: Annotated[
        bool, typer.Option("--send-missed", help="Send what a past deliver_from has passed over.")
    ] = False,
    skip_missed: Annotated[
        bool, typer.Option("--skip-missed", help="Accept a past deliver_from, and do not send that.")
    ] = False,
) -> None:
    """Import sellers with their keys, secrets and endpoints. Safe to repeat."""
    from reenvio.cli.import_sellers import import_sellers

    run(
        import_sellers(
            read_settings(), file, update=update, dry_run=dry_run, send_missed=send_missed, skip_missed=skip_missed
        )
    )


@app.command()
def preview(
    file: File,
    topic: Annotated[str | None, typer.Option(help="Read the records as this topic's.")] = None,
    header: Annotated[list[str] | None, typer.Option(help="NAME=VALUE: a Kafka header for each record.")] = None,
    at: Annotated[str | None, typer.Option(help="The time to sign with, if not now.")] = None,
    format: Annotated[str | None, typer.Option(help="Use this format: a saved one's name, or a file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each record.")] = False,
) -> None:
    """Show the event and the requests that each record would become. Nothing is sent or stored."""
    from reenvio.cli.preview import preview

    settings = read_settings()
    if not run(preview(settings, file, topic=topic, headers=header or (), at=at, format=format, as_json=as_json)):
        raise typer.Exit(1)


@app.command()
def listen(
    secret: Annotated[str | None, typer.Option(envvar="WEBHOOK_SECRET", help="Verify or sign with this.")] = None,
    forward_to: Annotated[str | None, typer.Option(metavar="URL", help="Your local server's address.")] = None,
    skip_verify: Annotated[
        bool, typer.Option("--skip-verify", help="Accept any certificate from the server of --forward-to.")
    ] = False,
    status: Annotated[int, typer.Option(min=200, max=599, help="The status to answer with.")] = 200,
    port: Port = 9000,
    host: Host = "127.0.0.1",
) -> None:
    """Receive webhooks on this machine, verify them and print them.

    With --forward-to, send your new test events to a local server instead. That needs REENVIO_URL and REENVIO_API_KEY.
    """
    from reenvio.cli.forward import forward
    from reenvio.cli.listen import listen

    run(
        listen(secret=secret, status=status, host=host, port=port)
        if forward_to is None
        else forward(forward_to, secret, skip_verify=skip_verify)
    )


@app.command()
def rebuild(
    charges: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Restore this pg_dump of dictionaries and old_charges."),
    ] = None,
) -> None:
    """Refill Postgres from Kafka, and exit when it has caught up."""
    from reenvio.cli.rebuild import rebuild

    run(rebuild(read_settings(), charges))


@app.command()
def redrive() -> None:
    """Publish rejected records again, once their cause is mended."""
    from reenvio.cli.redrive import redrive

    run(redrive(read_settings()))


@app.command()
def reseal() -> None:
    """Encrypt the sellers' secrets again, after REENVIO_SECRET_KEY has been replaced. Safe to repeat."""
    from reenvio.cli.reseal import reseal

    run(reseal(read_settings()))


def main() -> None:
    end_on_signal(signal.SIGTERM)
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)  # its failures are also raised as exceptions
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")  # for a name that the locale cannot print
    try:
        app(prog_name="reenvio")
    except (Fatal, Refusal) as failure:
        sys.exit(f"reenvio: {failure}")
