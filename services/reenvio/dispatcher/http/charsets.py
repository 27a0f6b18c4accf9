"""The codec for the charset that an answer declares."""

import re
from encodings import normalize_encoding
from encodings.aliases import aliases
from functools import lru_cache

_DECLARED = re.compile(rb"charset\s*=\s*[\"']?([\w.:-]{1,30})", re.IGNORECASE)
# Python has other codecs, which are no charsets, and it remembers every name that it is asked for.
_CHARSET = re.compile(r"utf_(16|32)|latin_1|iso8859|cp\d|koi8|mac_|gb|big5|shift_jis|euc_")
_CODECS = {name: codec for alias, codec in aliases.items() if _CHARSET.match(codec) for name in (alias, codec)}


def charset_of(content_type: bytes) -> str:
    """Return the codec of the declared charset, or UTF-8 if none is declared or it is unknown."""
    return _declared_in(content_type[:200])


@lru_cache(maxsize=256)
def _declared_in(content_type: bytes) -> str:
    declared = _DECLARED.search(content_type)
    codec = _CODECS.get(normalize_encoding(declared[1].decode()).lower(), "utf_8") if declared else "utf_8"
    return "cp1252" if codec == "latin_1" else codec  # as browsers read it
