"""Rules about the source that the import rules cannot state."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8"))
    for folder in ("libs", "services")
    for path in (ROOT / folder).rglob("*.py")
}


def defined_name(node):
    match node:
        case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(ast.Name(id=name)):
            return name
    return ""


def test_a_type_s_name_means_one_thing():
    """The client is left out, since it names the API's answers as its users would."""
    places = defaultdict(list)
    for path, tree in TREES.items():
        for name in map(defined_name, tree.body):
            if re.fullmatch(r"[A-Z]\w*[a-z]\w*", name) and "client" not in path.parts:
                places[name].append(str(path))
    assert len(places) > 300
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_nothing_outside_the_history_reaches_for_its_connection():
    reaching = [
        f"{path}:{node.lineno}"
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in ("_connection", "_database")
        if path.parts[:3] != ("libs", "reenvio", "history") and getattr(node.value, "id", "") != "self"
    ]
    assert reaching == []
