"""Runs pdflatex as a user would, and reads back what came of it."""

import re
import shutil
import subprocess
import unicodedata
from dataclasses import dataclass

import pytest

TOOLS = ("pdflatex", "pdftotext", "pdffonts")


@dataclass(frozen=True)
class Typeset:
    log: str
    text: str

    @property
    def pages(self):
        return self.text.count("\f")

    def shows(self, words):
        return _squeezed(words) in _squeezed(self.text)


def _squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@pytest.fixture
def tex_tools():
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        pytest.skip(f"typesetting is not tested: {', '.join(missing)} not installed (see docs/notes.md)")


@pytest.fixture
def typeset(tex_tools, tmp_path):
    """Compiles a source, and fails if anything overflows, or if a glyph is missing or is a bitmap."""

    def output(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", timeout=300)
        assert done.returncode == 0, done.stdout[-1500:]
        return done.stdout

    def compiled(source, engine="pdflatex"):
        if not shutil.which(engine):
            pytest.skip(f"{engine} is not installed (see docs/notes.md)")
        (tmp_path / "page.tex").write_text(source, encoding="utf-8")
        output(engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "page.tex")
        log = (tmp_path / "page.log").read_text(errors="replace")
        assert [line for line in re.findall(r"Overfull \\[hv]box \(([\d.]+)pt", log) if float(line) > 1] == []
        assert "Missing character" not in log
        assert "Type 3" not in output("pdffonts", "page.pdf")
        return Typeset(log, output("pdftotext", "-raw", "page.pdf", "-"))

    return compiled
