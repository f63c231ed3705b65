"""Runs pdflatex, or xelatex if the text needs it, in a temporary folder, with no shell escape."""

import itertools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from symgame.diagnostics import mistake, past_limit
from symgame.render.latex.scripts import NEEDS_XELATEX, font_advice

SECONDS = 300
INSTALL = "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, apt install"
ADVICE = {
    "pdflatex": f"{INSTALL} texlive-latex-base texlive-latex-recommended texlive-pictures",
    "xelatex": f"pdflatex has no font for some of the text, so {INSTALL} texlive-xetex lmodern",
}


def pdf(tex: str, path: Path) -> bytes:
    """The PDF that is meant for `path`. Nothing is written there: only, if TeX is missing, the source beside it."""
    engine = "xelatex" if tex.startswith(NEEDS_XELATEX) else "pdflatex"
    if not shutil.which(engine):
        kept = _keep(tex, path, engine)
        raise mistake(f"{engine} was not found, so the LaTeX is kept in {kept}", hint=ADVICE[engine])
    with tempfile.TemporaryDirectory(prefix="symgame-") as folder:
        source = Path(folder, "document.tex")
        source.write_text(tex, encoding="utf-8")
        _run(source, engine)
        return source.with_suffix(".pdf").read_bytes()


def _run(source: Path, engine: str) -> None:
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source.name]
    try:
        done = subprocess.run(
            command, cwd=source.parent, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise past_limit(f"{engine} took more than {SECONDS} seconds", hint="write a .tex file and run it") from None
    if done.returncode or not source.with_suffix(".pdf").exists():
        cause = re.search(r"^! (.*)", done.stdout.decode(errors="replace"), re.MULTILINE)
        said = cause[1].strip() if cause else f"exit status {done.returncode}"
        if lacking := re.search(r'no installed font has "([^"]+)', said):
            raise mistake(f"no installed font has “{lacking[1]}”", hint=font_advice(lacking[1][0]))
        hint = ADVICE[engine] if "not found" in said else "write a .tex file to see the source"
        raise mistake(f"{engine} failed: {said}", hint=hint)


def _keep(tex: str, path: Path, engine: str) -> Path:
    """Writes the source under the first name that would replace no other work."""
    for number in itertools.count(1):
        kept = path.with_name(f"{path.stem}{f'-{number}' if number > 1 else ''}.tex")
        try:
            if not kept.exists():
                kept.write_text(tex, encoding="utf-8")
            if kept.is_file() and kept.read_bytes().splitlines() == tex.encode().splitlines():
                break
        except OSError as error:
            raise mistake(f"{engine} was not found, and {kept} cannot be written: {error.strerror}") from None
    return kept
