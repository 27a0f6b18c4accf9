"""Finding accounts by a part of their name, in about 10 bytes more than the names themselves."""

import unicodedata
from collections.abc import Iterator

_BUCKETS = 1024


class AccountNames:
    """An index of names that ignores case and accents. Each bucket is one text, with a line for each account."""

    def __init__(self) -> None:
        self._names = [bytearray(b"\n") for _ in range(_BUCKETS)]
        self._ids: list[list[str]] = [[] for _ in range(_BUCKETS)]

    def add(self, account_id: str, name: str) -> None:
        bucket = hash(account_id) % _BUCKETS
        self._names[bucket] += _folded(name) + b"\n"
        self._ids[bucket].append(account_id)

    def rename(self, account_id: str, name: str) -> None:
        bucket = hash(account_id) % _BUCKETS
        lines = bytes(self._names[bucket]).split(b"\n")
        lines[1 + self._ids[bucket].index(account_id)] = _folded(name)
        self._names[bucket][:] = b"\n".join(lines)

    def matching(self, text: str) -> Iterator[str]:
        """Yield the ids of accounts whose name equals the text, then begins with it, then contains it.

        An id may come more than once.
        """
        if part := _folded(text):
            for wanted in (b"\n%b\n" % part, b"\n%b" % part, part):
                for names, ids in zip(self._names, self._ids, strict=True):
                    at = -1
                    while (at := names.find(wanted, at + 1)) >= 0:
                        yield ids[names.count(b"\n", 0, at + 1) - 1]


def _folded(text: str) -> bytes:
    if not text.isascii():
        text = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(text.casefold().split()).encode(errors="replace")
