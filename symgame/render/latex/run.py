"""Runs pdflatex in a temporary folder, with no shell escape."""

import itertools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from symgame.diagnostics import mistake, past_limit

SECONDS = 300
INSTALL = (
    "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, "
    "apt install texlive-latex-base texlive-latex-recommended texlive-pictures"
)


def has_tex() -> bool:
    return shutil.which("pdflatex") is not None


def pdf(tex: str, path: Path) -> bytes:
    """The PDF that is meant for `path`. Nothing is written there: only, if TeX is missing, the source beside it."""
    if not has_tex():
        raise mistake(f"pdflatex was not found, so the LaTeX is kept in {_keep(tex, path)}", hint=INSTALL)
    with tempfile.TemporaryDirectory(prefix="symgame-") as folder:
        source = Path(folder, "document.tex")
        source.write_text(tex, encoding="utf-8")
        _run(source)
        return source.with_suffix(".pdf").read_bytes()


def _run(source: Path) -> None:
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source.name]
    try:
        done = subprocess.run(
            command, cwd=source.parent, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise past_limit(f"pdflatex took more than {SECONDS} seconds", hint="write a .tex file and run it") from None
    if done.returncode or not source.with_suffix(".pdf").exists():
        cause = re.search(r"^! (.*)", done.stdout.decode(errors="replace"), re.MULTILINE)
        said = cause[1].strip() if cause else f"exit status {done.returncode}"
        hint = INSTALL if "not found" in said else "write a .tex file to see the source"
        raise mistake(f"pdflatex failed: {said}", hint=hint)


def _keep(tex: str, path: Path) -> Path:
    """Writes the source under the first name that would replace no other work."""
    for number in itertools.count(1):
        kept = path.with_name(f"{path.stem}{f'-{number}' if number > 1 else ''}.tex")
        try:
            if not kept.exists():
                kept.write_text(tex, encoding="utf-8")
            if kept.is_file() and kept.read_bytes().splitlines() == tex.encode().splitlines():
                break
        except OSError as error:
            raise mistake(f"pdflatex was not found, and {kept} cannot be written: {error.strerror}") from None
    return kept
