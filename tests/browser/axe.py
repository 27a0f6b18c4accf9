"""Checks a page with axe-core, which npm fetches once."""

import os
from pathlib import Path

from reenvio.cli.local.find_programs import fill_once, user_cache
from reenvio.cli.local.process import Process
from tests.support.programs import program

_VERSION = "4.14.1"
_RUN = """axe.run({ runOnly: ["wcag2a", "wcag2aa"] }).then(({ violations }) =>
  violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)))"""


async def violations(page):
    """List what breaks WCAG 2 at level AA."""
    folder, npm = user_cache() / f"axe-core-{_VERSION}", await program("npm")

    async def fetch(log):
        env = os.environ | {"PATH": f"{Path(npm).parent}{os.pathsep}{os.environ['PATH']}"}
        command = [npm, "install", "--prefix", folder, "--ignore-scripts", f"axe-core@{_VERSION}"]
        await Process("Fetching axe-core", command, log=log, cwd=folder, env=env).finish()

    await fill_once(folder, "axe-core", fetch)
    await page.evaluate((folder / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
    return await page.evaluate(_RUN)
