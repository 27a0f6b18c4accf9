"""Apache demands a certificate for one path: by renegotiating under TLS 1.2, and after the handshake under TLS 1.3."""

import pytest
import trustme

from tests.support.apache import Apache
from tests.support.api import as_admin
from tests.support.certificates import TLS_TIMEOUT, fields_of, pem_of
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("protocol", ["TLSv1.2", "TLSv1.3"])]

BANK = trustme.CA()


async def result(seller, url, **fields):
    """Send one event to a new endpoint, and return its error detail, or None for a success."""
    endpoint = await seller.add_endpoint(url, max_attempts=1, ca_certificate=pem_of(BANK), **fields)
    await seller.publish(data={"object": {"padding": "x" * 100_000}})  # still being written when the demand comes
    [row] = await seller.attempts(endpoint_id=endpoint["id"])
    await seller.delete(f"/v1/me/webhook-endpoints/{endpoint['id']}")
    return row["error_detail"]


async def test_an_endpoint_s_certificate_is_given_or_named(new_stack, enter, tmp_path, protocol):
    apache, stack = await enter(Apache(tmp_path, BANK, protocol)), await new_stack(delivery_timeout=TLS_TIMEOUT)
    await stack.serve()
    seller, guarded = await stack.seller(), f"{apache.url}/guarded"
    for fields, cause in [
        ({}, "asked for a client certificate"),
        ({"client_certificate": fields_of(trustme.CA().issue_cert("loja.test"))}, "got our client certificate"),
    ]:
        assert cause in await result(seller, guarded, **fields)
        assert await result(seller, f"{apache.url}/open", **fields) is None
        assert cause in await result(seller, guarded, **fields)  # on the connection that was kept

    trusted = fields_of(BANK.create_child_ca().issue_cert("loja.test", common_name="loja"))
    for path in ("open", "guarded", "guarded"):
        assert await result(seller, f"{apache.url}/{path}", client_certificate=trusted) is None
    await eventually(apache.requests, lambda seen: seen.count(("/guarded", "200", "loja")) == 2)


async def test_the_platform_s_certificate_is_given_only_to_a_verified_endpoint(new_stack, enter, tmp_path, protocol):
    issued = BANK.issue_cert("platform.test", common_name="platform")
    issued.private_key_and_cert_chain_pem.write_to_path(tmp_path / "platform.pem")
    stack = await new_stack(client_cert_file=tmp_path / "platform.pem", delivery_timeout=TLS_TIMEOUT)
    await stack.serve()
    apache, seller = await enter(Apache(tmp_path, BANK, protocol)), await stack.seller("live")
    assert await result(as_admin(seller), f"{apache.url}/guarded/verified", verified=True) is None
    assert "withheld, since this URL is not verified" in await result(seller, f"{apache.url}/guarded/other")
    assert "never offered in test mode" in await result(seller.in_mode("test"), f"{apache.url}/guarded/test")
    seen = await eventually(apache.requests, lambda seen: len(seen) == 3)
    assert [path for path, _, name in seen if name != "-"] == ["/guarded/verified"]
