import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def name_of(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = set(map(name_of, project["dependencies"] + extras["cluster"] + extras["imagine"]))
    modules = {module for path in (ROOT / "src").rglob("*.py") for module in imported_by(path)}
    libraries = modules - sys.stdlib_module_names - {"tansmith", "_typeshed"}
    owners = packages_distributions()
    assert "shapely" in libraries
    assert {m for m in libraries if declared.isdisjoint(map(name_of, owners.get(m, [m])))} == set()
