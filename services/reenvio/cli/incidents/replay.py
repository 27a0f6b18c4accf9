"""`reenvio replay`: send what was not delivered, for one seller or for all."""

import asyncio
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from reenvio.cli.incidents.counts import confirm_count, show
from reenvio.cli.incidents.shared import POLL, body_of, open_backend, whose
from reenvio.cli.progress_bar import progress_bar
from reenvio.model.audit import COMMAND_LINE
from reenvio.query.operations.counts import counted_until
from reenvio.query.operations.recovery import operator_replays
from reenvio.query.operations.recovery.replay_previews import DryRun
from reenvio.query.operations.recovery.replay_views import ReplayHold
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages


async def replay(settings: Settings, fields: Mapping[str, object], *, yes: bool, wait: bool) -> None:
    body = body_of(operator_replays.NewOperatorReplay, fields)
    async with open_backend(settings, with_accounts=True) as backend:
        body = replace(body, until=counted_until(body.since, body.until, settings.timezone))
        count = partial(operator_replays.count_operator_replay, backend, COMMAND_LINE, body)

        def sentence(found: DryRun) -> str:
            return f"{found.total:,} to send, for {whose(body.account)} in {body.mode} mode."

        show(counted := await count(), sentence(counted))
        if not (counted.total or counted.history_behind_seconds):
            return
        await confirm_count(counted, count, sentence, "Make one attempt of each?", yes=yes)
        state = await operator_replays.create_operator_replay(backend, COMMAND_LINE, body)
        print(f"Started {state.id}. It goes on even if this command is stopped.", flush=True)
        if not wait:
            return
        named: set[ReplayHold] = set()
        with progress_bar("Attempts") as report:
            while state.status == "running":
                await asyncio.sleep(POLL)
                state = await retry_outages(
                    "read the replay", partial(operator_replays.get_operator_replay, backend, state.id)
                )
                report(state.succeeded + state.failed, state.total)
                for hold in set(state.held_by) - named:
                    print(f"Held by {hold.reason}: {whose(hold.account)} {hold.endpoint_id or ''}".strip(), flush=True)
                named.update(state.held_by)
    print(f"The replay is {state.status}: {state.succeeded:,} delivered, {state.failed:,} failed.")
