"""The keys of held attempts. This is a stored format.

Copies of one attempt have the same key, so they are held once. The keys of one charge at one destination sort by
input partition, and then in the order of publication. No part of a key can hold a tab.
"""

from reenvio.model.records import AFTER_CHILD, Attempt, endpoint_destination
from reenvio.model.types import POSTBACK


def charge_prefix(destination: str, attempt: Attempt) -> bytes:
    return f"{destination}\t{attempt.charge_key}\t".encode()


def event_prefix(of_charge: bytes, sequence: int) -> bytes:
    return b"%s%019d\t" % (of_charge, sequence)


def attempt_key(destination: str, attempt: Attempt) -> bytes:
    of_event = event_prefix(charge_prefix(destination, attempt), attempt.sequence)
    return of_event + f"{attempt.delivery.code}\t{attempt.id or attempt.number}".encode()


def target_prefix(target_key: str) -> bytes:
    """Return the prefix that the keys of all of a target's attempts share."""
    account, mode, name = target_key.split("/")
    return (f"{account}/{mode}/" if name == POSTBACK.key else f"{endpoint_destination(account, name)}\t").encode()


def child_prefix(target_key: str, child: str) -> bytes:
    """Return the prefix of the keys of one child's events at an endpoint of its parent."""
    return target_prefix(target_key) + f"{child}{AFTER_CHILD}".encode()


def charge_prefix_in(key: bytes) -> bytes:
    return b"%s\t%s\t" % tuple(key.split(b"\t")[:2])


def destination_in(key: bytes) -> bytes:
    return key.partition(b"\t")[0]


def is_attempt_key(key: bytes) -> bool:
    """Tell an attempt's key from a chain's, which is the code of its delivery."""
    return b"\t" in key
