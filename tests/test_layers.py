"""Each part of the package imports only from those before it, and heavy libraries load on first use."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "symgame"
LAYERS = [
    "bundled",
    "diagnostics",
    "algebra",
    "syntax",
    "model",
    "elaborate",
    "formats",
    "solve",
    "working",
    "render",
    "writeup",
    "verbs",
    "api",
    "repl",
    "cli",
]


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "symgame" and len(name) > 1 and name[1] in LAYERS)


def test_every_part_has_a_layer():
    assert {path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("_", ".", "py."))} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    later = LAYERS[LAYERS.index(layer) + 1 :]
    assert files
    assert [(str(path), other) for path in files for other in imported_layers(path) if other in later] == []


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import symgame.cli", "symgame.diagnostics symgame.verbs"),
        ("import symgame.verbs.shell", "flint lark sympy numpy prompt_toolkit"),
        ("import symgame.repl.prompt", "flint lark sympy numpy"),
        (
            "import symgame; found = symgame.load('gunfight').solve(); found.json(), str(found)",
            "sympy numpy matplotlib",
        ),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(code, unwanted):
    printed = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert set(printed.split()) & set(unwanted.split()) == set()
