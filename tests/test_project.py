import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = [
    "errors files values",
    "engine",
    "tables",
    "maze problems",
    "catalog settings",
    "resolver api",
    "runfile historyfile",
    "search optimize selector accuracy choosing",
    "draw study",
    "gui",
    "cli __main__ __init__",
]
LAYER_OF = {name: height for height, names in enumerate(LAYERS) for name in names.split()}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "mazega":
            yield from (alias.name for alias in node.names if alias.name != "__version__")
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("mazega."):
            yield node.module.split(".")[1]


def test_imports_run_one_way():
    upward = [
        f"{path.relative_to(ROOT)} imports {part}"
        for path in (ROOT / "mazega").rglob("*.py")
        for part in imported_parts(path)
        if LAYER_OF[part] > LAYER_OF[path.relative_to(ROOT).parts[1].removesuffix(".py")]
    ]
    assert not upward


def test_the_wheel_lists_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = (path.parent.relative_to(ROOT) for path in (ROOT / "mazega").rglob("__init__.py"))
    found = {".".join(folder.parts) for folder in folders} | {"mazega.assets", "mazega.mazes"}
    assert set(project["tool"]["setuptools"]["packages"]) == found


def test_python_started_in_a_checkout_finds_the_mazes_and_the_font():
    code = (
        "from mazega.files import shipped; from mazega.maze.bundled import bundled_path;"
        "assert bundled_path('bob').is_file() and (shipped('assets') / 'fonts').is_dir()"
    )
    # -S hides the editable install, which would otherwise lead the way.
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
