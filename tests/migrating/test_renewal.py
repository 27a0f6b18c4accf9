"""The platform's certificate is renewed under a running dispatcher."""

import pytest
import trustme
from aiohttp import web

from tests.support.certificates import TLS_TIMEOUT, pem_of, serving
from tests.support.waiting import eventually


async def client_s_name(request):
    return web.Response(text=request.transport.get_extra_info("peercert")["subject"][-1][0][1])


async def test_a_renewed_certificate_is_offered_once_both_of_its_files_are_written(new_stack, new_receiver, tmp_path):
    authority, cert, key = trustme.CA(), tmp_path / "cert.pem", tmp_path / "key.pem"
    old, new = (authority.issue_cert("platform.test", common_name=name) for name in ("old", "new"))
    cert.write_bytes(authority.cert_pem.bytes() + old.cert_chain_pems[0].bytes())  # root first, as from a PFX
    old.private_key_pem.write_to_path(key)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    stack = await new_stack(
        client_cert_file=cert, client_key_file=key, client_cert_for="all", delivery_timeout=TLS_TIMEOUT
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
        process = await stack.serve()
    receiver = await new_receiver(
        client_s_name, ssl_context=serving(authority.issue_cert("127.0.0.1"), clients=authority)
    )
    seller = await stack.seller("live")
    await seller.add_endpoint(receiver.url)
    await seller.add_endpoint(receiver.url, ca_certificate=pem_of(authority))

    async def offered():
        rows = await seller.attempts(2, event_id=(await seller.publish())["id"])
        return {(await seller.get(f"/v1/webhook-deliveries/{row['id']}"))["response_body_excerpt"] for row in rows}

    assert await offered() == {"old"}
    new.cert_chain_pems[0].write_to_path(cert)
    await eventually(lambda: "load the renewed client certificate" in process.output(), timeout=15)
    assert await offered() == {"old"}
    new.private_key_pem.write_to_path(key)
    await eventually(offered, lambda names: names == {"new"})
