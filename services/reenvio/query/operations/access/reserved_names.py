"""The names that the audit gives to actors that are not tokens, and that a token therefore cannot have."""

import re
import unicodedata

from reenvio.model.audit import COMMAND_LINE, REENVIO_ITSELF

ADMIN_TOKEN_NAME = "admin"
UNNAMED_LINK_NAME = "portal"

_NAMES = (ADMIN_TOKEN_NAME, UNNAMED_LINK_NAME, COMMAND_LINE.name, REENVIO_ITSELF.name)
_RESERVED = re.compile("|".join([*_NAMES, "reenvioadmintoken", "key[0-9a-f]{25}"]))
_BLANK_LETTERS = "\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}"


def is_reserved(name: str) -> bool:
    """Compare only letters and digits, so that case, accents, punctuation and spacing make no difference."""
    characters = unicodedata.normalize("NFKD", name).casefold()
    letters = "".join(each for each in characters if each.isalnum() and each not in _BLANK_LETTERS)
    return _RESERVED.fullmatch(letters) is not None
