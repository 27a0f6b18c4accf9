"""A file under tests/ imports only `tests.support` and the helper modules of its own folder."""

import ast
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


def imported_names(source, package):
    """Yield each imported name as its absolute, dotted parts."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, each.name] for each in node.names)


def forbidden_imports(path, source):
    """Return the imports that break the rule, for a file at this path within tests/."""
    package = ["tests", *path.parent.parts]
    folders = ["tests", "support"], package[:2]
    return [
        ".".join(parts)
        for parts in imported_names(source, package)
        if parts[0] == "tests"
        and (parts[:2] not in folders or any(part.startswith("test_") or part == "conftest" for part in parts))
    ]


def test_no_file_imports_another_folder_or_a_test():
    found = {
        str(path.relative_to(TESTS)): forbidden_imports(path.relative_to(TESTS), path.read_text(encoding="utf-8"))
        for path in TESTS.rglob("*.py")
    }
    assert "support/stack.py" in found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "source", "is_allowed"),
    [
        ("api/test_a.py", "from tests.support.api import Caller", True),
        ("faults/test_a.py", "from tests.faults import lab", True),
        ("faults/test_a.py", "from .lab import Lab", True),
        ("api/test_a.py", "from tests.faults.lab import Lab", False),
        ("api/test_a.py", "from tests import faults", False),
        ("api/test_a.py", "from ..faults import lab", False),
        ("api/test_a.py", "def later():\n    import tests.faults.lab", False),
        ("api/test_a.py", "from tests.api.test_b import helper", False),
        ("api/test_a.py", "from tests.api import test_b", False),
        ("api/test_a.py", "from tests.api.conftest import helper", False),
        ("support/api.py", "from tests.faults import lab", False),
        ("conftest.py", "from tests.faults import lab", False),
    ],
)
def test_each_way_to_import_is_judged(path, source, is_allowed):
    assert (forbidden_imports(Path(path), source) == []) == is_allowed
