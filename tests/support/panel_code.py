"""The lines that docs/dashboard.md gives a platform for its panel."""

import re
from pathlib import Path

_TEXT = (Path(__file__).parents[2] / "docs" / "dashboard.md").read_text("utf-8")
[PANEL_CODE] = re.findall(r"^```html\n(.*?)^```", _TEXT, re.MULTILINE | re.DOTALL)
