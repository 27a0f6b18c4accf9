"""Rules about the source that the import rules cannot state."""

import ast
import re
import sys
import tomllib
from collections import defaultdict
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement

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


def calls_of(*names):
    return [
        (path, node)
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names
    ]


def test_only_one_module_makes_tls_contexts():
    """Python's defaults differ between versions. Use `trusting` or `trusting_nobody` from `reenvio.runtime.tls`."""
    makers = {path for path, _ in calls_of("SSLContext", "create_default_context", "create_ssl_context")}
    makers |= {
        path for path, tree in TREES.items() for node in ast.walk(tree) if getattr(node, "attr", "") == "verify_flags"
    }
    assert set(map(str, makers)) == {"libs/reenvio/runtime/tls.py"}


def test_no_request_is_left_with_aiohttp_s_own_tls_context():
    """Give it `ssl=for_https()`. A session that passes `ssl` with each request, or has no TLS, is listed here."""
    calls = calls_of("ClientSession") + [each for each in calls_of("request") if "aiohttp" in ast.unparse(each[1].func)]
    assert {path.name for path, call in calls if "ssl" not in (each.arg for each in call.keywords)} == {
        *("transport.py", "forward.py"),
        *("demo_seller.py", "reenvio_process.py"),  # plain HTTP on loopback
    }


def imported_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def capped_libraries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = map(Requirement, project["dependencies"] + project["optional-dependencies"]["otel"])
    capped = {each.name for each in required if any(bound.operator == "<" for bound in each.specifier)}
    return {module for module, names in packages_distributions().items() if capped.intersection(names)}


def test_a_library_whose_private_parts_or_wording_are_used_has_an_upper_bound():
    private = {
        parts[0]
        for tree in TREES.values()
        for parts in (name.split(".") for name in imported_names(tree))
        if any(map(is_private, parts)) and parts[0] not in ("reenvio", *sys.stdlib_module_names)
    }
    assert "aiokafka" in private
    assert private | {"aiohttp", "asyncpg", "fastavro", "msgspec"} <= capped_libraries()


def test_only_the_modules_that_adapt_a_library_use_its_private_attributes():
    """An attribute counts as a library's if its own module never defines it."""
    using = set()
    for path, tree in TREES.items():
        attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and is_private(node.attr)]
        own = {node.attr for node in attributes if getattr(node.value, "id", "") in ("self", "cls")}
        own |= {getattr(node, "name", None) or getattr(node, "id", None) for node in ast.walk(tree)}
        if {node.attr for node in attributes} - own - {"_replace", "_asdict", "_fields", "_exit"}:  # documented
            using.add(str(path))
    assert "libs/reenvio/kafka/aiokafka_patches.py" in using
    assert using <= {
        "libs/reenvio/kafka/aiokafka_patches.py",
        "libs/reenvio/kafka/topic_requests.py",  # of aiokafka
        "services/reenvio/dispatcher/http/tls.py",  # of Python's `ssl`
    }
