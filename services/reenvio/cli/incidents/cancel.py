"""`reenvio cancel`: never send some events again."""

from collections.abc import Mapping

from msgspec.structs import replace

from reenvio.cli.incidents.shared import body_of, confirm, open_backend, or_uncounted, whose
from reenvio.model.audit import COMMAND_LINE
from reenvio.model.times import format_time
from reenvio.query.operations.controls.cancellations import NewCancellation, count_cancellation, create_cancellation
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings


async def cancel(settings: Settings, fields: Mapping[str, object], *, yes: bool) -> None:
    body = body_of(NewCancellation, fields)
    async with open_backend(settings, with_accounts=body.account is not None) as backend:
        if body.since and not body.until:  # what is published while the question waits has not been counted
            body = replace(body, until=format_time(now()))
        with or_uncounted("cancelled"):
            counts = await count_cancellation(backend, body)
            print(f"{counts.events:,} event(s) match, and {counts.already_delivered:,} of them have been delivered.")
        confirm(
            f"Cancel them for {whose(body.account)}, with any that are not listed yet? It cannot be undone.", yes=yes
        )
        made = await create_cancellation(backend, COMMAND_LINE, body)
    print(f"Cancelled, as {made.id}. Give corrected events new ids.")
