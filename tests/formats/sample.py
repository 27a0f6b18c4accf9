"""A sample is a folder of what one release stored, and of what its API answered. It is never edited."""

import json

from tests.support.api import Seller

SETTINGS = {"secret_key": "the key of every format sample", "retention": "36500d", "partitions": 1}
ACCOUNT = "loja_7"
KEYS = {"live": "sk_live_of_the_format_samples", "test": "sk_test_of_the_format_samples"}
SECRET = "the secret of the format samples"
HELD = ["evt_held_1", "evt_held_2"]  # in live mode, if the sample has a backlog
PARENT, CHILD = "market_3", "stall_1"
PARENT_KEYS = {"live": "sk_live_of_the_parent_in_the_samples", "test": "sk_test_of_the_parent_in_the_samples"}
AS_PARENT = "parent "  # before a path that the parent asks for


def seller_of(stack):
    return Seller(stack, ACCOUNT, KEYS, "test")


def parent_of(stack):
    return Seller(stack, PARENT, PARENT_KEYS, "test")


async def answer_to(stack, path):
    if path.startswith(AS_PARENT):
        return await parent_of(stack).get(path.removeprefix(AS_PARENT))
    return await (stack.admin if path.startswith("/v1/admin/") else seller_of(stack)).get(path)


def records_of(sample, topic=None):
    """Each has its `topic` without the prefix, and its `key`, `value` (None in a tombstone) and `headers` as text."""
    records = map(json.loads, (sample / "kafka.jsonl").read_text(encoding="utf-8").splitlines())
    return [record for record in records if topic in (None, record["topic"])]
