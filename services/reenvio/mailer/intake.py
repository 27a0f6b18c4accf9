"""Reading the records of `notices` and `mail`, and what each means for its account's mailbox."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from reenvio.mailer.mailbox import Mailbox
from reenvio.mailer.troubles import Cause
from reenvio.model.mail import MailRecord, Outage, OutageEnded, TrialRequested, server_of
from reenvio.model.times import MINUTE, SECOND
from reenvio.model.types import (
    DELIVERY_DEAD,
    ENDPOINT_DISABLED,
    ENDPOINT_FAILING,
    ENDPOINT_RECOVERED,
    DisabledReason,
    Error,
    Millis,
    Mode,
)

_CLOCKS_DIFFER_BY = MINUTE
_Time = Annotated[datetime, Meta(tz=True)]


class _Subject(Struct):
    url: str
    endpoint_id: str | None = None
    failing_since: _Time | None = None
    error: Error | None = None
    status_code: Annotated[int, Meta(ge=0, le=999)] | None = None
    disabled_reason: DisabledReason = "failing"


class _Data(Struct):
    object: _Subject


class CopiedNotice(Struct):
    account: str
    mode: Mode
    type: str
    created_at: _Time
    data: _Data


notices = msgspec.json.Decoder(CopiedNotice)


def apply(mailbox: Mailbox, record: CopiedNotice | MailRecord, now: Millis) -> None:
    match record:
        case TrialRequested():
            mailbox.request_test(record.at, now)
            return
        case Outage() | OutageEnded():
            trouble = mailbox.trouble_of(record.endpoint_id, record.server)
            trouble.server = record.server  # an endpoint's URL may have changed
            if isinstance(record, Outage):
                trouble.note_outage(record.since, record.at, Cause(record.error, record.status_code))
            else:
                trouble.note_success(record.at)
        case CopiedNotice():
            _apply_notice(mailbox, record, now)
    mailbox.gather(now)


def _apply_notice(mailbox: Mailbox, notice: CopiedNotice, now: Millis) -> None:
    # A producer may publish a notice too, and one that is dated ahead would hide all later ones.
    subject, at = notice.data.object, _millis(notice.created_at)
    if at > now + _CLOCKS_DIFFER_BY:
        at = now
    trouble = mailbox.trouble_of(subject.endpoint_id, server_of(subject.endpoint_id, subject.url))
    cause = Cause(subject.error, subject.status_code)
    if notice.type == ENDPOINT_FAILING:
        trouble.note_outage(min(_millis(subject.failing_since or notice.created_at), at), at, cause)
    elif notice.type == ENDPOINT_RECOVERED:
        trouble.note_recovery(at)
    elif notice.type == ENDPOINT_DISABLED:
        trouble.note_disabling(at, subject.disabled_reason)
    elif notice.type == DELIVERY_DEAD:
        trouble.note_death(at, cause)


def _millis(moment: datetime) -> Millis:
    return max(round(moment.timestamp() * SECOND), 0)
