"""Every parser on 256 KiB of the text that is worst for its patterns.

Linear work on it takes milliseconds and quadratic work minutes, so the bound, in CPU time, fits any machine.
"""

import time
from contextlib import suppress
from datetime import UTC

import pytest

from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.retry_policy import RetryPolicy
from reenvio.model.errors import Refusal
from reenvio.model.json_input import MAX_BYTES
from reenvio.model.redaction import Hidden, excerpt
from reenvio.model.times import parse_duration, parse_time
from reenvio.model.urls import MAX_LENGTH, seal_url
from tests.support.values import published, read

PARSERS = {
    "document": lambda text: read(text.encode()),
    "data": lambda text: read(published(data={"s": [text[: MAX_BYTES // 8], *[[]] * 300]})),
    "type": lambda text: read(published(type=text[: MAX_BYTES // 8])),
    "time": lambda text: parse_time(f"2026-03-01T12:00:00.{text}!", UTC, name="from"),
    "duration": parse_duration,
    "long URL": lambda text: seal_url(text, str),
    "longest valid URL": lambda text: seal_url(f"https://{text}"[: MAX_LENGTH - 2] + ":!", str),
    "host": lambda text: seal_url(f"https://{text}"[:MAX_LENGTH], str),
    "excerpt": lambda text: excerpt(text.encode(), Hidden([text[:255] + "!", text[:20] + "!"])),
    "Retry-After": lambda text: RetryPolicy(2, [1]).next_attempt_at(
        1, Outcome("http_error", "", 429, retry_after=text), 0
    ),
}
UNITS = [
    *'a1 :@%+\\"[{.,ç',
    "a.",
    "@[",
    "://",
    "%3A",
    "%25",
    "&amp;",
    '\\"',
    "v1,",
    "".join(map(chr, range(0x4E00, 0x5600))),
]


@pytest.mark.parametrize("parser", PARSERS)
def test_awkward_text_is_quickly_read_or_refused(parser):
    for unit in UNITS:
        text, began = unit * (MAX_BYTES // len(unit.encode())), time.process_time()
        with suppress(Refusal):
            PARSERS[parser](text)
        assert time.process_time() - began < 2, unit[:10]
