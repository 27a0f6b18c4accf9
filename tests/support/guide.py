"""Reads the examples in docs/migrating.md."""

import re
from pathlib import Path

_TEXT = (Path(__file__).parents[2] / "docs" / "migrating.md").read_text()
EXAMPLES = dict(re.findall(r'^```\w+ title="([^"]+)"\n(.*?)^```', _TEXT, re.MULTILINE | re.DOTALL))
assert len(EXAMPLES) == _TEXT.count("```") // 2, "Each example needs its own title"
