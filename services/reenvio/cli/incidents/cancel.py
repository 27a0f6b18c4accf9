"""`reenvio cancel`: never send some events again."""

from collections.abc import Mapping

from msgspec.structs import replace

from reenvio.cli.incidents.counts import count_and_confirm, if_countable, with_codes_read
from reenvio.cli.incidents.shared import body_of, open_backend, whose
from reenvio.model.audit import COMMAND_LINE
from reenvio.query.operations.controls.cancellations import NewCancellation, count_cancellation, create_cancellation
from reenvio.query.operations.counts import counted_until
from reenvio.runtime.settings import Settings


async def cancel(settings: Settings, fields: Mapping[str, object], *, yes: bool) -> None:
    async with open_backend(settings, with_accounts=fields["account"] is not None) as backend:
        body = body_of(NewCancellation, await with_codes_read(backend, fields, yes=yes))
        body = replace(body, until=counted_until(body.since, body.until, settings.timezone))
        await count_and_confirm(
            lambda: if_countable(count_cancellation(backend, body), "cancelled"),
            lambda count: (
                f"{count.events:,} event(s) match, and {count.already_delivered:,} of them have been delivered."
            ),
            f"Cancel them for {whose(body.account)}, with any that are not listed yet? It cannot be undone.",
            yes=yes,
        )
        made = await create_cancellation(backend, COMMAND_LINE, body)
    print(f"Cancelled, as {made.id}. Give corrected events new ids.")
