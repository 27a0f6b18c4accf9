"""Writes the audit's entries for the steps that are not changes to the directory, which audits its own."""

import time

from reenvio.directory.audit_log import write_audit
from reenvio.kafka.connection import Kafka
from reenvio.model.audit import Actor, Step
from reenvio.query.operations.access.audit_allowance import AuditAllowance


class Auditor:
    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._allowance = AuditAllowance()

    async def write(self, actor: Actor, step: Step) -> None:
        """Write an entry. Call this once the step has been checked, and before it is taken."""
        if actor.role != "seller" or self._allowance.admits(actor.credential, step, time.monotonic()):
            await write_audit(self._kafka, actor, [step])
