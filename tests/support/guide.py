"""Reads and runs the examples in the sellers' and the migration guide, and in the pages on sources and formats."""

import re
import sys
from pathlib import Path

from tests.support.programs import program
from tests.support.stack import environment, run

_DOCS = Path(__file__).parents[2] / "docs"
_TEXT = "".join((_DOCS / name).read_text() for name in ("migrating.md", "sources.md", "request-formats.md"))
EXAMPLES = dict(re.findall(r'^```\w+ title="([^"]+)"\n(.*?)^```', _TEXT, re.MULTILINE | re.DOTALL))
assert len(EXAMPLES) == _TEXT.count("```") // 2, "Each example needs its own title"

# A seller's example has its file's name in its first comment.
_FOR_SELLERS = re.findall(r"^```(?!json)\w+\n(.*?)^```", (_DOCS / "sellers.md").read_text("utf-8"), re.M | re.DOTALL)
SELLERS_EXAMPLES = {re.match(r"(?:<\?php\n)?(?:#|//) (\S+)\n", code)[1]: code for code in _FOR_SELLERS}
assert len(SELLERS_EXAMPLES) == len(_FOR_SELLERS), "Each example needs its own name"


async def follow(stack, script, *tools, **variables):
    """Run a shell script in the stack's folder, as its operator, and return the output. `tools` are added to PATH."""
    folders = Path(sys.executable).parent, Path(await program("curl")).parent, *tools, "/usr/bin", "/bin"
    env = environment(**stack.settings, url=stack.url) | variables | {"PATH": ":".join(map(str, folders))}
    return (await run("bash", "-ec", f'cd "$0"\n{script}', stack.folder, env=env)).stdout
