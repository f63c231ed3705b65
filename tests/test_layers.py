"""Layers import only from those before them, shared code knows no form of game, and heavy libraries load late."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from symgame.algebra import Formula, Region, Signs, parameter, unknown, where
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.solve.concepts import CONCEPTS, Concept
from symgame.solve.merge import maximal
from symgame.solve.work import Work
from symgame.verbs.table_of_verbs import VERBS

PACKAGE = Path(__file__).parent.parent / "symgame"
LAYERS = [
    "diagnostics",
    "bundled",
    "algebra",
    "calculus",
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


# These hand a form's functions on to users, under their documented names.
EXPORTERS = {"api/__init__.py", "formats/__init__.py"}
# These name a form's classes in annotations only.
ANNOTATORS = {"api/game.py", "solve/answers.py"}
DECIDING_MODULES = {"decide", "covering", "projection", "simplify", "intervals", "systems", "simplex", "linear"}
DECIDING_FUNCTIONS = {
    *("greatest", "holds_at", "implies", "is_empty", "pruned", "sample", "signs_on", "without", "exists"),
    *("compare", "real_roots", "sign", "sign_at", "simplify", "equalities", "stretches", "by_value"),
}


def imports(path, annotations=True):
    """Each name that the file imports from the package, as its dotted parts after `symgame`."""
    module = ast.parse(path.read_text(encoding="utf-8"))
    if not annotations:
        module.body = [n for n in module.body if not (isinstance(n, ast.If) and ast.unparse(n.test) == "TYPE_CHECKING")]
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1:] for name in names if name[0] == "symgame" and len(name) > 1)


def files_of(layer):
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    assert files
    return {path.relative_to(PACKAGE).as_posix(): path for path in files}


def test_every_part_has_a_layer():
    assert {path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("_", ".", "py."))} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    later = LAYERS[LAYERS.index(layer) + 1 :]
    assert [(file, name) for file, path in files_of(layer).items() for name in imports(path) if name[0] in later] == []


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("form", Form)
def test_only_a_forms_own_folders_import_its_code(form, layer):
    outside = {f: path for f, path in files_of(layer).items() if form not in f.split("/") and f not in EXPORTERS}
    found = [(f, name) for f, path in outside.items() for name in imports(path, f not in ANNOTATORS)]
    assert [(file, ".".join(name)) for file, name in found if form in name[:-1] or name[1:] == [form]] == []


def test_render_knows_no_game_and_decides_no_sign():
    def is_barred(name):
        decides = name[0] == "algebra" and (name[-1] in DECIDING_FUNCTIONS or DECIDING_MODULES.intersection(name[1:2]))
        return decides or name[0] in ("model", "elaborate", "formats", "solve", "working")

    assert [(f, name) for f, path in files_of("render").items() for name in imports(path) if is_barred(name)] == []


def test_families_of_picked_numbers_are_merged_too():
    a, x = Formula(parameter("a", 0)), unknown("x", 0)
    between = where(Formula(x) - 2, Signs.GE) & where(a - Formula(x), Signs.GE)
    segment = Family(between, (x,), {"q1": (Formula(x),), "q2": (a - Formula(x),)}, ())
    end = Family(Region.EVERYWHERE, (), {"q2": (Formula(0),), "q1": (a,)}, ())
    apart = Family(Region.EVERYWHERE, (), {"q1": (Formula(-3),), "q2": (a + 3,)}, ())
    kept = maximal([end, segment, apart], where(a - 5, Signs.GT), Work())
    assert [family.play for family in kept] == [apart.play, segment.play]


@pytest.mark.parametrize("concept", Concept)
def test_every_concept_has_a_row_whose_functions_exist(concept):
    assert CONCEPTS[concept].methods
    for form, methods in CONCEPTS[concept].methods.items():
        assert methods.solve
        assert all(callable(concept.method(form, task)) for task, name in methods._asdict().items() if name)


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_has_a_module_for_each_of_its_forms(verb):
    assert {callable(VERBS[verb].module(form).report) for form in VERBS[verb].forms} == {True}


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
        ("import symgame; str(symgame.load('cournot').solve())", "symgame.writeup.continuous.words"),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(code, unwanted):
    printed = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert set(printed.split()) & set(unwanted.split()) == set()
