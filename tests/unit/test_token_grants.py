import json

import pytest

from reenvio.model.errors import Invalid
from reenvio.model.token_grants import read_grant


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("given", "life"),
    [(60, 60), ("60", 60), (" 1.5 ", 1.5), *((none, None) for none in (0, "0", -1, "", None, False, "never", {}))],
)
def test_an_answer_is_read_as_servers_write_it(encoding, given, life):
    assert read_grant(json.dumps({"access_token": " abc\r\n", "expires_in": given}).encode(encoding)) == ("abc", life)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        *((body, "token_not_json") for body in (b"", b"[]", b"7", b"{}", b'{"access_token": 7}', b"[" * 9999, b"\xff")),
        *((b'{"access_token": "%b"}' % token, "token_unusable") for token in (b"", b"a b", b"a\\r\\nb", b"\\ud83d")),
    ],
)
def test_an_answer_without_a_usable_token_is_refused(body, reason):
    with pytest.raises(Invalid) as refusal:
        read_grant(body)
    assert refusal.value.reason == reason
