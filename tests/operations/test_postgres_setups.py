"""Postgres behind PgBouncer, and URLs as psql takes them."""

import os
import pwd
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from reenvio.runtime.settings import Settings
from tests.support.histories import opened_database
from tests.support.refusals import one_line


@pytest.fixture
async def pgbouncer(postgres_url):
    """Its port. It has Debian's defaults, and so is in session mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "This test needs PgBouncer: `apt-get install pgbouncer`"
    server, port = urlsplit(postgres_url), free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # it refuses to run as root
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
        )
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        process = Process("PgBouncer", [program, "pgbouncer.ini"], log=folder / "log", cwd=folder, user=user)
        try:
            await process.wait_until_logged("process up")
            yield port
        finally:
            await process.kill()


@pytest.mark.slow  # it is quick, but `make test` needs no system package
async def test_everything_works_through_pgbouncer(pgbouncer, new_stack, receiver):
    stack = await new_stack(migrate=False)
    pooled = stack.database_url.replace(f":{urlsplit(stack.database_url).port}/", f":{pgbouncer}/")
    stack.settings["database_url"] = pooled
    await stack.cli("migrate")
    for count in (1, 2):  # the second process gets the server connections that the first has left
        process = await stack.serve()
        seller = await stack.seller()
        await seller.publish(postback_url=receiver.url)
        await seller.post(f"/v1/webhook-events/{(await seller.attempts())[0]['code']}/resend")
        assert (len(receiver.requests), await process.stop()) == (2 * count, 0)
    async with opened_database(Settings(database_url=pooled), size=1, timeout=5) as database:
        assert (await database.fetch("show enable_seqscan"))[0][0] == "off"
    for url, cause in ((pooled.replace("@", "x@"), "authentication failed"), (f"{pooled}?work_mem=8MB", "work_mem")):
        assert cause in one_line(await stack.cli("serve", "api", "--port", "0", database_url=url, check=False))


async def test_a_url_that_psql_takes_works_or_stops_the_start_by_name(new_stack):
    stack = await new_stack()
    usual = "connect_timeout=10&keepalives=1&keepalives_idle=30&application_name=webhooks&options=-c%20work_mem%3D8MB"
    await stack.serve("api", database_url=f"{stack.database_url}?{usual}")
    assert await (await stack.seller()).every("/v1/events") == []
    for name in ("channel_binding", "pool_max_conns"):
        for command in (["migrate"], ["serve", "api", "--port", "0"]):
            assert name in one_line(
                await stack.cli(*command, database_url=f"{stack.database_url}?{name}=5", check=False)
            )
