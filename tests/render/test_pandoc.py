"""What pandoc reads from our Markdown is what the document holds."""

import json
import shutil
import subprocess

import pytest

import symgame
from symgame.algebra.writing.notation import Letter
from symgame.render import document as d
from symgame.render.pandoc import standalone

pytestmark = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")

LABELS = [
    *("$5 or $6", r"\input{x}", "<b>x</b>", "*a* _b_", "[a](b)", "a|b", "@key", "x^2^ ~y~", "`c`", "&amp;", "a--b"),
    *("# h", "1. one", "(a) one", "iv) four", "- dash", "+ plus", "> q", ": def", "Table: t", "::: d", "{{< x >}}"),
]


def parsed(markdown):
    return json.loads(subprocess.check_output(["pandoc", "-t", "json"], input=markdown, encoding="utf-8"))


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for part in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(part)


def kinds(tree):
    return [node["t"] for node in nodes(tree) if "t" in node]


def words(tree):
    return "".join(node.get("c", " ") for node in nodes(tree) if node.get("t") in ("Str", "Space"))


def test_labels_stay_text():
    blocks = (*map(d.Paragraph, LABELS), d.Grid(("",), tuple((label,) for label in LABELS)))
    read = parsed(standalone(d.Document(blocks, title=" ".join(LABELS))))
    *paragraphs, table = read["blocks"]
    assert [(block["t"], words(block)) for block in paragraphs] == [("Para", label) for label in LABELS]
    assert (table["t"], words(table)) == ("Table", "".join(LABELS))
    assert words(read["meta"]["title"]) == " ".join(LABELS)


def test_mathematics_and_emphasis_may_touch_their_neighbours():
    x = d.Math(Letter("x"))
    line = (x, "2", x, x, "≥1", d.Emphasis("a "), d.Strong("b"), d.Emphasis("c"))
    found = kinds(parsed(standalone(d.Document((d.Paragraph(line),))))["blocks"])
    assert [found.count(kind) for kind in ("InlineMath", "Emph", "Strong")] == [4, 2, 1]


@pytest.mark.parametrize("name", ["gunfight", "stackelberg"])
def test_notes_keep_their_structure(name, tmp_path):
    symgame.load(name).notes().save(tmp_path / "notes.md")
    read = parsed((tmp_path / "notes.md").read_text("utf-8"))
    assert {"Header", "Table", "Image", "InlineMath"} <= set(kinds(read))
    assert not {"CodeBlock", "RawBlock"} & set(kinds(read))
    assert not set("$*|#\\") & set(words([block for block in read["blocks"] if block["t"] == "Header"]))
    assert "$" not in words(read)
