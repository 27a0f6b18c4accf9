"""Reads the examples in the migration guide, and in the pages on sources and request formats."""

import re
from pathlib import Path

_DOCS = Path(__file__).parents[2] / "docs"
_TEXT = "".join((_DOCS / name).read_text() for name in ("migrating.md", "sources.md", "request-formats.md"))
EXAMPLES = dict(re.findall(r'^```\w+ title="([^"]+)"\n(.*?)^```', _TEXT, re.MULTILINE | re.DOTALL))
assert len(EXAMPLES) == _TEXT.count("```") // 2, "Each example needs its own title"
