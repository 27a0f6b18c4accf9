"""Which account has an API key, in 16 bytes for each key."""

from array import array

_BUCKETS = 4096


class KeyOwners:
    """An index from API keys to accounts. It keeps a 64-bit hash of each key's hash, salted in each process."""

    def __init__(self) -> None:
        self._hashes = [array("q") for _ in range(_BUCKETS)]
        self._owners: list[list[str]] = [[] for _ in range(_BUCKETS)]

    def get(self, key_hash: str) -> str | None:
        bucket = (short := hash(key_hash)) % _BUCKETS
        hashes = self._hashes[bucket]
        return self._owners[bucket][hashes.index(short)] if short in hashes else None

    def add(self, key_hash: str, account_id: str) -> None:
        bucket = (short := hash(key_hash)) % _BUCKETS
        self._hashes[bucket].append(short)
        self._owners[bucket].append(account_id)

    def remove(self, key_hash: str) -> None:
        bucket = (short := hash(key_hash)) % _BUCKETS
        place = self._hashes[bucket].index(short)
        del self._hashes[bucket][place], self._owners[bucket][place]
