"""The directory's records. These are stored formats.

A change names the version of the account that it was decided on. Of several that name the same version,
the first in the log takes effect and the rest are void, so writers need no lock.
"""

from msgspec import Struct

from reenvio.model.accounts import Endpoint, Key, LanguageTag, Missed, Secrets
from reenvio.model.encoding import Record
from reenvio.model.formats import Format
from reenvio.model.types import Millis, Mode

# Raise it whenever an account or a change gains a field. A process writes no snapshot once it has read a higher one,
# since that snapshot would lack the fields that the process does not know.
REVISION = 7
NO_ACCOUNT = ""  # the `account` of a change to the whole installation


class _Edit(Struct, frozen=True, gc=False, tag_field="edit"):
    pass


class OpenAccount(_Edit, tag="open_account", frozen=True):
    name: str
    live_postback: Secrets
    test_postback: Secrets


class UpdateAccount(_Edit, tag="update_account", frozen=True):
    name: str
    suspended: bool
    format: str | None = None
    deliver_from: Millis | None = None
    deliver_until: Millis | None = None
    notify_emails: tuple[str, ...] = ()
    language: LanguageTag = "en"
    parent: str | None = None


class SendMissed(_Edit, tag="send_missed", frozen=True):
    missed: Missed


class CloseAccount(_Edit, tag="close_account", frozen=True):
    pass


class IssueKey(_Edit, tag="issue_key", frozen=True):
    key: Key


class RevokeKey(_Edit, tag="revoke_key", frozen=True):
    id: str


class SaveEndpoint(_Edit, tag="save_endpoint", frozen=True):
    endpoint: Endpoint


class DeleteEndpoint(_Edit, tag="delete_endpoint", frozen=True):
    id: str


class SavePostbackSecrets(_Edit, tag="save_postback_secrets", frozen=True):
    mode: Mode
    secrets: Secrets


class SaveFormat(_Edit, tag="save_format", frozen=True):
    """The creation of a format. It is the only edit of its change, and is void if the name is taken."""

    format: Format


class SpendToken(_Edit, tag="spend_token", frozen=True):
    """A spent token, as only release 0.1.0 stored it. See `spent_tokens.py`."""

    id: str
    expires_at: Millis


Edit = (
    OpenAccount
    | UpdateAccount
    | SendMissed
    | CloseAccount
    | IssueKey
    | RevokeKey
    | SaveEndpoint
    | DeleteEndpoint
    | SavePostbackSecrets
    | SaveFormat
    | SpendToken
)


class Change(Record, tag="change/1", frozen=True):
    id: str
    account: str
    expects: int  # the account's version; 0 for one that does not exist yet
    at: Millis
    edits: tuple[Edit, ...]
    revision: int = 0
