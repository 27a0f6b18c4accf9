"""A local inbox: Mailpit, which takes any mail on loopback and shows it in a browser."""

import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from reenvio.cli.local.find_programs import from_conda_forge
from reenvio.cli.local.ports import LOOPBACK, kept_port
from reenvio.cli.local.process import Process


class LocalInbox(NamedTuple):
    process: Process
    smtp_url: str
    url: str


async def start_inbox(started: AsyncExitStack, folder: Path) -> LocalInbox:
    """Run an inbox until `started` closes. Its mails and its ports are kept in `folder`."""
    folder.mkdir(exist_ok=True)
    mailpit = shutil.which("mailpit") or await from_conda_forge("mailpit", 1) / "bin" / "mailpit"
    smtp, web = (f"{LOOPBACK}:{kept_port(folder / name)}" for name in ("smtp-port", "port"))
    options = "--database", "mails.db", "--disable-version-check", "--smtp-disable-rdns"
    command = [mailpit, "--smtp", smtp, "--listen", web, *options]
    process = Process("Mailpit", command, log=folder / "mailpit.log", cwd=folder)
    started.push_async_callback(process.stop, grace=2)
    await process.wait_until_logged("accessible via")
    return LocalInbox(process, f"smtp://{smtp}", f"http://{web}")
