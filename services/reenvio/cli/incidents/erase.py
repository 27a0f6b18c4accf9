"""`reenvio erase`: erase a buyer's data, or close an account."""

import asyncio
from collections.abc import Mapping
from functools import partial
from itertools import count

from reenvio.cli.incidents.shared import POLL, body_of, confirm, open_backend, or_uncounted
from reenvio.cli.progress_bar import progress_bar
from reenvio.model.audit import COMMAND_LINE
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls import erasures
from reenvio.query.operations.controls.erasures import ErasureView, NewErasure
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages


async def erase(settings: Settings, fields: Mapping[str, object], *, yes: bool, wait: bool) -> None:
    body = body_of(NewErasure, fields)
    async with open_backend(settings, with_accounts=True) as backend:
        with or_uncounted("erased"):
            counted = await erasures.count_erasure(backend, body)
            print(f"{counted.events:,} event(s) of {body.account} match, in {body.mode} mode.")
            if counted.unmatched:
                print(f"Nothing matches: {', '.join(counted.unmatched)}")
        confirm("Erase their data, and that of any older or unlisted ones? It cannot be undone.", yes=yes)
        started = await erasures.create_erasure(backend, COMMAND_LINE, body)
        await _follow(backend, started, wait=wait)


async def close_account(settings: Settings, account: str, *, yes: bool, wait: bool) -> None:
    async with open_backend(settings, with_accounts=True) as backend:
        with or_uncounted("erased"):
            counted = await erasures.count_account(backend, account)
            print(f"{account} has {counted.events:,} event(s), in both modes.")
        confirm("Close the account and erase them all? It cannot be undone.", yes=yes)
        await _follow(backend, await erasures.close_account(backend, COMMAND_LINE, account), wait=wait)


async def _follow(backend: Backend, erasure: ErasureView, *, wait: bool) -> None:
    print(f"Started {erasure.id}. Kafka's last copy expires by {erasure.kafka_clear_at}.", flush=True)
    if wait:
        with progress_bar("Seconds waited for a projector to clear Postgres") as report:
            for polls in count(1):
                await asyncio.sleep(POLL)
                erasure = await retry_outages("read the erasure", partial(erasures.get_erasure, backend, erasure.id))
                if erasure.status == "done":
                    break
                report(int(polls * POLL), None)
        print(f"Postgres is clear: {erasure.events:,} event(s) were erased.")
