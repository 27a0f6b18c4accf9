"""`reenvio erase`: erase a buyer's data, or close an account."""

import asyncio
from collections.abc import Awaitable, Mapping
from functools import partial
from itertools import count

from reenvio.cli.incidents.counts import count_and_confirm, if_countable, show, with_codes_read
from reenvio.cli.incidents.shared import POLL, body_of, confirm, open_backend
from reenvio.cli.progress_bar import progress_bar
from reenvio.model.audit import COMMAND_LINE
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls import erasures
from reenvio.query.operations.controls.erasures import ErasureCount, ErasureView, NewErasure
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages


async def erase(settings: Settings, fields: Mapping[str, object], *, yes: bool, wait: bool) -> None:
    """Erase, and fail if nothing matches or a child keeps the data.

    The rule is made even so, since a backup or Kafka may have older events.
    """
    async with open_backend(settings, with_accounts=True) as backend:
        body = body_of(NewErasure, await with_codes_read(backend, fields, yes=yes))
        codes = (await erasures.validated(backend.accounts, body)).codes

        def count_events() -> Awaitable[ErasureCount | None]:
            return if_countable(erasures.count_erasure(backend, body), "erased")

        counted = await count_and_confirm(
            count_events,
            lambda found: f"{found.events:,} event(s) of {body.account} match, in {body.mode} mode.",
            "Erase their data, and that of any older or unlisted ones? It cannot be undone.",
            yes=yes,
        )
        erasure = await _follow(backend, await erasures.create_erasure(backend, COMMAND_LINE, body), wait=wait)
        if erasure.events == 0:  # the first count may have been of a history that was behind
            counted = await count_events()
    if not erasure.events and counted and counted.matches_none_of(codes):
        raise Fatal("No event matches, so nothing was erased. Check the account, the mode and the codes")
    _print_result(erasure)
    if erasure.kept_by:
        others = erasure.kept_by_children - len(erasure.kept_by)
        children = ", ".join(erasure.kept_by) + (f" and {others:,} more" if others else "")
        raise Fatal(f"The own events of {children} still have the data. Erase it for each one that sold to the buyer")


async def close_account(settings: Settings, account: str, *, yes: bool, wait: bool) -> None:
    async with open_backend(settings, with_accounts=True) as backend:
        if counted := await if_countable(erasures.count_account(backend, account), "erased"):
            show(counted, f"{account} has {counted.events:,} event(s), in both modes.")
        confirm("Close the account and erase them all? It cannot be undone.", yes=yes)
        _print_result(await _follow(backend, await erasures.close_account(backend, COMMAND_LINE, account), wait=wait))


async def _follow(backend: Backend, erasure: ErasureView, *, wait: bool) -> ErasureView:
    print(f"Started {erasure.id}. Kafka's last copy expires by {erasure.kafka_clear_at}.", flush=True)
    if wait:
        with progress_bar("Seconds waited for a projector to clear Postgres") as report:
            for polls in count(1):
                await asyncio.sleep(POLL)
                erasure = await retry_outages("read the erasure", partial(erasures.get_erasure, backend, erasure.id))
                if erasure.status == "done":
                    break
                report(int(polls * POLL), None)
    return erasure


def _print_result(erasure: ErasureView) -> None:
    if erasure.status == "done":
        where = "This account" if erasure.kept_by else "Postgres"
        print(f"{where} is clear: {erasure.events:,} event(s) were erased.")
