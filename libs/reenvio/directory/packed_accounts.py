"""Every account in a fifth of the memory that its objects would take. Only those in use are kept as objects."""

import sys
from collections import deque
from collections.abc import Iterator, Mapping
from weakref import WeakValueDictionary

import msgspec

from reenvio.directory.account_order import AccountOrder
from reenvio.model.accounts import Account, Endpoint, Key, Missed, Secrets, sealed_values
from reenvio.model.encoding import encode
from reenvio.model.errors import Unavailable
from reenvio.model.types import Sealed
from reenvio.model.urls import Url
from reenvio.model.zstd import zstd

KEPT_UNPACKED = 10_000  # accounts, besides those that something else still refers to
LARGEST_PACKED = 16 * 1024  # bytes of JSON; a larger account would take long to unpack, so it stays an object
MOST_CHANGED = 20_000  # accounts that may change while a snapshot is written, which keeps their earlier versions

_SECRETS = Secrets(Sealed(""))
_ENDPOINT = Endpoint(
    *("we_", "live", Url("https://"), _SECRETS, 0, 0, ("charge.",)),
    description=" ",
    created_offset=1,
    imported=True,
    verified=True,
)
_TYPICAL = Account(
    *("", "", 0, _SECRETS, _SECRETS, 1),
    keys=(Key("key_", "live", "", "", 0), Key("key_", "test", "", "", 0)),
    endpoints=(_ENDPOINT,),
)
_DICTIONARY = zstd.ZstdDict(encode(_TYPICAL), is_raw=True)
_compressor = zstd.ZstdCompressor(1, zstd_dict=_DICTIONARY.as_digested_dict)
_accounts = msgspec.json.Decoder(Account)


class PackedAccounts(Mapping[str, Account]):
    """Compressed accounts by id. While an account is unchanged and referred to, each lookup gives the same object."""

    def __init__(self) -> None:
        self.key_ids: set[str] = set()  # of every key that has encrypted a value, even one since replaced
        self.open = AccountOrder()
        self.closed: set[str] = set()  # ids
        self.suspended: set[str] = set()
        self.parents: dict[str, str] = {}  # of each open account that has one
        self.missed: dict[str, tuple[Missed, ...]] = {}  # of each account that has any
        self._stored: dict[str, bytes | Account] = {}
        self._children: dict[str, AccountOrder] = {}  # the open ones, of each parent that has any
        self._unpacked: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._recent: deque[Account] = deque(maxlen=KEPT_UNPACKED)
        self._changed: set[str] | None = None  # since `as_json` was called, until its result has been read

    def __getitem__(self, account_id: str) -> Account:
        if (account := self._unpacked.get(account_id)) is None:
            account = self._unpacked[account_id] = _unpack(self._stored[account_id])
            self._recent.append(account)
        return account

    def get(self, account_id: str, default: None = None) -> Account | None:  # type: ignore[override]
        return self._unpacked.get(account_id) or (self[account_id] if account_id in self._stored else default)

    def __contains__(self, account_id: object) -> bool:
        return account_id in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def peek(self, account_id: str) -> Account | None:
        """Look up an account without caching it, for one that will not be needed again soon."""
        stored = self._stored.get(account_id)
        return None if stored is None else _unpack(stored)

    def put(self, account: Account) -> None:
        before = self._stored.get(account.id)
        if before is None:
            self.open.add(account.created_at, account.id)
        else:
            self._unpacked.pop(account.id, None)
            if self._changed is not None and len(self._changed) <= MOST_CHANGED:
                self._changed.add(account.id)
        if isinstance(before, Account) or len(text := encode(account)) > LARGEST_PACKED:
            self._stored[account.id] = account
        else:
            # Copied, because the compressor's result keeps the memory of its whole buffer.
            self._stored[account.id] = bytes(memoryview(_compressor.compress(text, _compressor.FLUSH_FRAME)))
        if account.closed_at and account.id not in self.closed:
            self.closed.add(account.id)
            self.open.remove(account.created_at, account.id)
        (self.suspended.add if account.suspended else self.suspended.discard)(account.id)
        if (parent := None if account.closed_at else account.parent) != self.parents.get(account.id):
            self._move(account, parent)
        if account.missed:
            self.missed[account.id] = account.missed
        self.key_ids.update([sealed.partition(".")[0] for sealed in sealed_values(account)])

    def children_of(self, account_id: str) -> AccountOrder:
        """Return an account's open children. A closed account keeps hers until each is given another parent or none."""
        return self._children.get(account_id) or AccountOrder()

    def _move(self, child: Account, parent: str | None) -> None:
        if former := self.parents.pop(child.id, None):
            self._children[former].remove(child.created_at, child.id)
            if not self._children[former]:
                del self._children[former]
        if parent:
            self.parents[child.id] = sys.intern(parent)
            self._children.setdefault(parent, AccountOrder()).add(child.created_at, child.id)

    def as_json(self) -> Iterator[bytes]:
        """Yield each account as it is at this call. Iterating raises Unavailable once too many have changed."""
        self._changed = set()
        return self._each_as_json(list(reversed(self._stored.values())), self._changed)

    def _each_as_json(self, stored: list[bytes | Account], changed: set[str]) -> Iterator[bytes]:
        try:
            while stored:
                each = stored.pop()  # so an earlier version is freed once it has been yielded
                if len(changed) > MOST_CHANGED:
                    raise Unavailable("The directory is changing too fast for a snapshot; try again shortly")
                yield _decompress(each) if isinstance(each, bytes) else encode(each)
        finally:
            self._changed = None


def read_account(text: bytes) -> Account:
    return _accounts.decode(text)


def _unpack(stored: bytes | Account) -> Account:
    return read_account(_decompress(stored)) if isinstance(stored, bytes) else stored


def _decompress(packed: bytes) -> bytes:
    return zstd.ZstdDecompressor(_DICTIONARY).decompress(packed)
