"""A process's in-memory copy of the directory, and writing changes to it. Every change is audited."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import msgspec
import structlog

from reenvio.directory.audit_log import write_audit
from reenvio.directory.audited_edits import parents_not_set, steps_of
from reenvio.directory.changes import REVISION, Change, Edit
from reenvio.directory.fold import Accounts
from reenvio.directory.snapshots import Manifest, Snapshots
from reenvio.directory.unsaved_changes import UnsavedChanges
from reenvio.directory.vault import Vault
from reenvio.kafka.clients import Refused
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.accounts import sealed_values
from reenvio.model.audit import Action, Actor, Step
from reenvio.model.encoding import encode
from reenvio.model.errors import Refusal, Unavailable
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

Proposals = Sequence[tuple[str, Sequence[Edit]]]  # each for one account

_changes = msgspec.json.Decoder(Change)
_TRIES = 20


class Directory:
    def __init__(self, kafka: Kafka) -> None:
        self.accounts = Accounts(now())  # replaced once, as `following` enters
        self.snapshot: Manifest | None = None  # the latest that this process knows of
        self.unsaved = UnsavedChanges()
        self.revision = 0  # the highest that it has read
        self.on_read: list[Callable[[Change], None]] = []  # called even for a change that turns out to be void
        self._kafka = kafka
        self.tail = Tail(kafka, kafka.topics.directory, self._apply)
        self._applied: dict[str, bool] = {}  # by id, for the changes that this process is waiting for
        self._account_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def following(self) -> AsyncIterator["Directory"]:
        """Load the directory, enter once the copy is complete, and keep it up to date."""
        async with self.tail.following(await retry_outages("read the directory's snapshot", self._restore)):
            yield self

    async def _restore(self) -> int:
        """Load the latest snapshot, and return the offset of the first change to apply."""
        snapshots, partition = Snapshots(self._kafka), self.tail.partition
        try:
            manifest = await snapshots.latest()
            start = manifest.offset if manifest else 0
            if start < (await self._kafka.beginnings([partition]))[partition]:
                raise Fatal(f"{partition.topic} has lost records that no snapshot holds")
            if manifest:
                self.accounts, self.revision = await snapshots.read(manifest), manifest.revision
                self.note_snapshot(manifest)
        except Refused as refusal:
            raise Fatal(str(refusal)) from None
        return start

    def note_snapshot(self, manifest: Manifest) -> None:
        self.snapshot = manifest
        self.unsaved.saved_up_to(manifest.offset)

    @property
    def offset(self) -> int:
        """Return the offset of the next change to apply. Any copy that has reached it knows all that this one does."""
        return self.tail.position

    async def catch_up(self) -> None:
        """Apply every change that was acknowledged before this call, or raise Unavailable."""
        await self.tail.catch_up()

    async def change(self, actor: Actor, account_id: str, decide: Callable[[], Sequence[Edit]]) -> None:
        """Write the edits that `decide` returns. It is called again if another writer changed the account first."""
        async with self._account_locks.setdefault(account_id, asyncio.Lock()):
            await self.catch_up()
            audited: list[Step] = []
            for _ in range(_TRIES):
                try:
                    if not (edits := decide()):
                        return
                except Refusal:
                    await self._audit_void(actor, audited)
                    raise
                steps = [step for step in self._steps(account_id, edits) if step not in audited]
                if await self._write(actor, steps, [(account_id, edits)]) == [True]:
                    return
                audited += steps
        raise Unavailable("The account is being changed by many at once; try again shortly")

    async def propose(self, actor: Actor, proposals: Proposals, *, action: Action | None = None) -> list[bool]:
        """Write edits to several accounts, based on their versions in this copy. Returns which took effect.

        With an `action`, the audit has that for each account, in place of its edits.
        """
        if action:
            return await self._write(actor, [Step(action, id_, None, id_) for id_, _ in proposals], proposals)
        steps = [step for each in proposals for step in self._steps(*each)]
        applied = await self._write(actor, steps, proposals)
        void = {id_ for (id_, _), took_effect in zip(proposals, applied, strict=True) if not took_effect}
        await self._audit_void(actor, [step for step in steps if step.account in void])
        return applied

    async def _audit_void(self, actor: Actor, audited: Sequence[Step]) -> None:
        if steps := parents_not_set(audited):
            await write_audit(self._kafka, actor, steps)

    def _steps(self, account_id: str, edits: Sequence[Edit]) -> Iterator[Step]:
        return steps_of(account_id, self.accounts.by_id.peek(account_id), edits)

    async def _write(self, actor: Actor, steps: list[Step], proposals: Proposals) -> list[bool]:
        changes = [
            Change(new_id("chg"), id_, self._version(id_), now(), tuple(edits), REVISION) for id_, edits in proposals
        ]
        self._applied.update((change.id, False) for change in changes)
        try:
            await write_audit(self._kafka, actor, steps)
            await self.tail.append_all((each.account, encode(each)) for each in changes)
            return [self._applied[change.id] for change in changes]
        finally:
            for change in changes:
                del self._applied[change.id]

    def check_keys(self, vault: Vault) -> None:
        if self.accounts.by_id.key_ids <= vault.key_ids:
            return
        for account in self.accounts.by_id.values():
            if not all(map(vault.has_key_of, sealed_values(account))):
                raise Fatal(
                    f"REENVIO_SECRET_KEY is not the key that encrypted the secrets of {account.id}; "
                    "after a rotation, list the earlier key in REENVIO_OLD_SECRET_KEYS"
                )

    def _version(self, account_id: str) -> int:
        account = self.accounts.by_id.peek(account_id)
        return account.version if account else 0

    def _apply(self, record: KafkaRecord) -> None:
        value = record.value or b""
        self.unsaved.add(record.offset, record.size, record.timestamp)
        try:
            change = _changes.decode(value)
        except (ValueError, RecursionError) as error:
            # If this process skipped a real change, it would also treat all later changes to that account as void.
            if value.startswith(b'{"record":"change/'):
                raise Fatal(f"Offset {record.offset} of {record.topic} needs a newer Reenvio: {error}") from None
            log.warning("passed over a record that is no change", topic=record.topic, offset=record.offset)
            return
        self.revision = max(self.revision, change.revision)
        if self.accounts.apply(change, record.offset) and change.id in self._applied:
            self._applied[change.id] = True
        for note in self.on_read:
            note(change)
