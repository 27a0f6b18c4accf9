"""Reading untrusted JSON: an event from Kafka or the body of a request."""

import codecs
import re
from itertools import accumulate
from typing import TypeVar

import msgspec

from reenvio.model.errors import Invalid, TooLarge

MAX_BYTES = 256 * 1024
# Far below the decoder's own limit, which moves with the depth of the call stack: what is accepted
# here must also decode inside every record that later carries it.
MAX_DEPTH = 200

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_BRACKET = re.compile(rb"[][{}]")

T = TypeVar("T")


def read_json(raw: bytes, shape: type[T]) -> T:
    """Decode `raw`, or raise Invalid or TooLarge with the cause."""
    if len(raw) > MAX_BYTES:
        raise TooLarge(f"The JSON is {len(raw):,} bytes, over the limit of 256 KiB")
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        raw.decode()  # msgspec does not check the parts that it skips or keeps raw
        document = msgspec.json.decode(raw, type=shape)
    except UnicodeDecodeError as error:
        raise Invalid(f"The JSON is not UTF-8 (byte {error.start})") from None
    except msgspec.DecodeError as error:
        cause = (
            str(error).replace("`$.", "`").replace("Input data was truncated", "JSON is malformed: it ends too soon")
        )
        raise Invalid(cause[:300]) from None
    except RecursionError:
        pass
    else:
        if not _too_deep(raw):
            return document
    raise Invalid(f"The JSON is nested more than {MAX_DEPTH} deep")


def _too_deep(raw: bytes) -> bool:
    if raw.count(b"[") + raw.count(b"{") <= MAX_DEPTH:
        return False
    brackets = _BRACKET.findall(_STRING.sub(b"", raw))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0) > MAX_DEPTH
