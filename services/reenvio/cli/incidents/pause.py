"""`reenvio pause` and `reenvio resume`."""

from reenvio.cli.incidents.shared import body_of, open_backend, whose
from reenvio.model.audit import COMMAND_LINE
from reenvio.query.operations.controls import pauses
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


async def pause(settings: Settings, *, account: str | None, reason: str) -> None:
    body = body_of(pauses.NewPause, {"account": account, "reason": reason})
    async with open_backend(settings, with_accounts=account is not None) as backend:
        made = await pauses.create_pause(backend, COMMAND_LINE, body)
    print(f"Paused the deliveries of {whose(account)}. To end it: reenvio resume {made.id}")


async def resume(settings: Settings, *, pause_id: str | None, account: str | None) -> None:
    """End the pause with this id or, with no id, those of `account`. An account of None means everybody."""
    async with open_backend(settings, with_accounts=False) as backend:
        in_force = backend.controls.rules.pauses
        ending = [each for each in in_force.values() if (each.id == pause_id if pause_id else each.account == account)]
        if not ending:
            raise Fatal(f"There is no pause {pause_id or 'of ' + whose(account)}; `reenvio status` lists the pauses")
        for each in ending:
            await pauses.resume(backend.controls, backend.audit, COMMAND_LINE, each.id)
            print(f"Ended the pause of {whose(each.account)}: {each.reason}")
        for each in in_force.values():
            print(f"Still in force: {each.id}, of {whose(each.account)}: {each.reason}")
