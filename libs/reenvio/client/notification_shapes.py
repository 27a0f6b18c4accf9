"""Where a seller's mail goes, as the client takes and returns it."""

from collections.abc import Sequence
from typing import TypedDict

from msgspec import Struct

from reenvio.model.accounts import LanguageTag


class NotificationChanges(TypedDict, total=False):
    notify_emails: Sequence[str]
    language: LanguageTag


class Notifications(Struct, frozen=True):
    notify_emails: list[str]
    language: LanguageTag
