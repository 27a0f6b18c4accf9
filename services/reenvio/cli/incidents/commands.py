"""The command-line definitions of these commands. As in `main.py`, their code is imported only when they run."""

from enum import StrEnum
from typing import Annotated

import typer

from reenvio.cli.running import read_settings, run

app = typer.Typer()


class _Mode(StrEnum):
    live = "live"
    test = "test"


_Account = Annotated[str | None, typer.Option(help="One seller's id.")]
Everybody = Annotated[bool, typer.Option("--all", help="For every seller.")]
_Reason = Annotated[str, typer.Option(help="Why, for other operators.")]
Since = Annotated[str | None, typer.Option("--from", help="A time or a date, in REENVIO_TIMEZONE if it has no offset.")]
Until = Annotated[str | None, typer.Option("--to", help="The same; by default now.")]
_EventType = Annotated[str | None, typer.Option("--type", help="An event type, or a prefix such as charge.*")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Wait = Annotated[bool, typer.Option(help="Stay until it is done, and show its progress.")]


def _require_one(account: str | None, everybody: bool) -> None:
    """Require one of --account and --all, so that a forgotten or empty option never means every seller."""
    if everybody == (account is not None) or account == "":
        raise typer.BadParameter("give either --account with a seller's id, or --all")


@app.command()
def pause(reason: _Reason, account: _Account = None, everybody: Everybody = False) -> None:
    """Hold a seller's deliveries, or everybody's, until `resume`."""
    from reenvio.cli.incidents.pause import pause

    _require_one(account, everybody)
    run(pause(read_settings(), account=account, reason=reason))


@app.command()
def resume(
    pause_id: Annotated[str | None, typer.Argument(help="As `pause` and `status` show it.")] = None,
    account: _Account = None,
    everybody: Annotated[bool, typer.Option("--all", help="End what `pause --all` began.")] = False,
) -> None:
    """End a pause, by its id or by whose it is."""
    from reenvio.cli.incidents.pause import resume

    if bool(pause_id) + bool(account) + everybody != 1:
        raise typer.BadParameter("give a pause's id, or --account, or --all")
    run(resume(read_settings(), pause_id=pause_id, account=account))


@app.command()
def cancel(
    reason: _Reason,
    event_ids: Annotated[list[str] | None, typer.Argument(help="They need --account.", show_default=False)] = None,
    account: _Account = None,
    everybody: Everybody = False,
    since: Since = None,
    until: Until = None,
    event_type: _EventType = None,
    mode: Annotated[_Mode | None, typer.Option(help="By default both.")] = None,
    yes: Yes = False,
) -> None:
    """Never send some events again: those with the given ids, or those published in a window."""
    from reenvio.cli.incidents.cancel import cancel

    _require_one(account, everybody)
    fields = {"reason": reason, "account": account, "mode": mode, "event_ids": event_ids or None}
    run(cancel(read_settings(), {**fields, "event_type": event_type, "from": since, "to": until}, yes=yes))


@app.command()
def replay(
    since: Annotated[str, typer.Option("--from", help="A time or a date, in REENVIO_TIMEZONE if it has no offset.")],
    until: Until = None,
    account: _Account = None,
    everybody: Everybody = False,
    event_type: _EventType = None,
    mode: _Mode = _Mode.live,
    include_too_old: Annotated[bool, typer.Option("--include-too-old", help="Add the `too_old` events.")] = False,
    yes: Yes = False,
    wait: Wait = True,
) -> None:
    """Make one attempt of every undelivered delivery whose event or failure is in a window."""
    from reenvio.cli.incidents.replay import replay

    _require_one(account, everybody)
    fields = {"account": account, "mode": mode, "event_type": event_type, "include_too_old": include_too_old}
    run(replay(read_settings(), {**fields, "from": since, "to": until}, yes=yes, wait=wait))


@app.command()
def erase(
    account: Annotated[str, typer.Option(help="The seller's id.")],
    charges: Annotated[list[str] | None, typer.Option("--charge", help="Charges' codes. May be repeated.")] = None,
    orders: Annotated[list[str] | None, typer.Option("--order", help="Orders' codes. May be repeated.")] = None,
    events: Annotated[list[str] | None, typer.Option("--event", help="Events' ids. May be repeated.")] = None,
    mode: Annotated[_Mode | None, typer.Option(help="By default live.")] = None,
    close: Annotated[bool, typer.Option("--close-account", help="Close it, and erase all its events.")] = False,
    yes: Yes = False,
    wait: Wait = True,
) -> None:
    """Erase a buyer's data, or close an account."""
    from reenvio.cli.incidents.erase import close_account, erase
    from reenvio.cli.retention import with_migrated_retention

    if close == bool(charges or orders or events) or (close and mode):
        raise typer.BadParameter("give --charge, --order or --event, or else only --close-account")
    fields = {"account": account, "mode": mode, "charge_codes": charges, "order_codes": orders, "event_ids": events}
    settings = run(with_migrated_retention(read_settings()))
    run(close_account(settings, account, yes=yes, wait=wait) if close else erase(settings, fields, yes=yes, wait=wait))
