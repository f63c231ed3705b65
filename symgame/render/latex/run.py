"""Runs pdflatex, or xelatex if the text needs it, with no shell escape. It writes only in a temporary folder."""

import itertools
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from symgame.diagnostics import Diagnostic, GameError, Place, mistake, past_limit
from symgame.render.latex.scripts import font_advice

SECONDS = 300
MOST_RUNS = 4
OPTIONS = ("-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-file-line-error", "-recorder")
# No file by `..` or by an absolute path, no log of fonts in the current folder, and no message cut into lines.
SETTINGS = {"openin_any": "p", "openout_any": "p", "MISSFONT_LOG": "0", "max_print_line": "10000"}
OUTSIDE = "TeX reads only from the document's folder; for more, write a .tex file and run it yourself"
ASKS_FOR_XELATEX = re.compile(
    r"^% *!TeX (?:TS-)?program *= *(?:xe|lua)latex|^\\usepackage[^%\n]*\b(?:fontspec|polyglossia)\b", re.I | re.M
)
INSTALL = "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, apt install"
ADVICE = {
    "pdflatex": f"{INSTALL} texlive-latex-base texlive-latex-recommended texlive-pictures",
    "xelatex": f"pdflatex has no font for some of the text, so {INSTALL} texlive-xetex lmodern",
}


def pdf(tex: str, path: Path) -> bytes:
    """The PDF that is meant for `path`. Nothing is written there: only, if TeX is missing, the source beside it."""
    engine = _engine(tex, path)
    with _scratch_copy(tex, "document") as source:
        _run(source, engine, source.parent)
        return source.with_suffix(".pdf").read_bytes()


def typeset(tex: str, path: Path, original: Path) -> tuple[bytes, list[Diagnostic]]:
    """As `pdf`, for an author's document, with TeX's warnings.

    TeX reads the files beside the original, and runs until the references settle.
    """
    engine, folder = _engine(tex, path), original.parent.resolve()
    # Under the original's name, TeX finds the bibliography that the author has made.
    with _scratch_copy(tex, original.stem if re.fullmatch(r"\w[\w-]*", original.stem) else "document") as source:
        for chapter in re.findall(r"\\include\{([\w/-]+/)", tex):  # TeX makes no folder for a chapter's .aux
            Path(source.parent, chapter.lstrip("/")).mkdir(parents=True, exist_ok=True)
        for run in range(MOST_RUNS):
            log = _run(source, engine, folder)
            _check_inputs(source.with_suffix(".fls"), folder)
            if run and "Rerun" not in log:
                break
        return source.with_suffix(".pdf").read_bytes(), list(_warnings(log, tex))


def _warnings(log: str, tex: str) -> Iterator[Diagnostic]:
    """Those that mean that something is missing from the page."""
    for kind, key in re.findall(r"Warning: (Reference|Citation) [`'](.*)' on page .* undefined", log):
        yield Diagnostic(f"the {kind.lower()} “{key}” is undefined")
    overfull = re.findall(r"Overfull \\vbox \(\d\d+\.\d+pt too high\) detected at line (\d+)", log)
    for number, line in enumerate(tex.split("\n"), 1):
        if r"\end{frame}" in line and str(number) in overfull:
            yield Diagnostic("this frame runs off the slide", Place(number, 1), "open it with [allowframebreaks]")


def _engine(tex: str, path: Path) -> str:
    engine = "xelatex" if ASKS_FOR_XELATEX.search(tex) else "pdflatex"
    if not shutil.which(engine):
        kept = _keep(tex, path, engine)
        raise mistake(f"{engine} was not found, so the LaTeX is kept in {kept}", hint=ADVICE[engine])
    return engine


@contextmanager
def _scratch_copy(tex: str, name: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="symgame-") as folder:
        source = Path(folder, f"{name}.tex")
        source.write_text(tex, encoding="utf-8")
        yield source


def _run(source: Path, engine: str, folder: Path) -> str:
    """Runs in the folder, but writes only beside the source. Returns what TeX printed."""
    start = rf"\input{{\detokenize{{{source.as_posix()}}}}}"  # a temporary folder's name may hold a ~
    command = [engine, *OPTIONS, f"-output-directory={source.parent}", f"-jobname={source.stem}", start]
    settings = os.environ | SETTINGS | {"TEXMFOUTPUT": source.parent.as_posix()}
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise past_limit(f"{engine} took more than {SECONDS} seconds", hint="write a .tex file and run it") from None
    log = done.stdout.decode(errors="replace")
    if done.returncode or not source.with_suffix(".pdf").exists():
        raise _failure(log, source, engine, done.returncode)
    return log


def _failure(log: str, source: Path, engine: str, status: int) -> GameError:
    cause = re.search(r"^(?:!|(\S[^\n]*?\.\w+):(\d+):) (.*)", log, re.MULTILINE)
    said = cause[3].strip() if cause else "it made no page" if "No pages" in log else f"exit status {status}"
    if lacking := re.search(r'no installed font has "([^"]+)', said):
        return mistake(f"no installed font has “{lacking[1]}”", hint=font_advice(lacking[1][0]))
    if cause and cause[1] and not Path(cause[1]).is_absolute():
        said += f" ({cause[1].removeprefix('./')}, line {cause[2]})"
    if re.search(r"\.(?:sty|cls)' not found|^Font .* not found", said):
        hint = ADVICE[engine]
    else:
        hint = OUTSIDE if "not found" in said else "write a .tex file to see the source"
    line = re.search(rf"{re.escape(source.as_posix())}:(\d+):", log)
    return mistake(f"{engine} failed: {said}", Place(int(line[1]), 1) if line else None, hint)


def _check_inputs(record: Path, folder: Path) -> None:
    """TeX refuses a path that leaves the folder, but follows a link that does."""
    for name in re.findall(r"(?m)^INPUT (.*)", os.fsdecode(record.read_bytes()).replace("\r", "")):
        if not os.path.isabs(name) and not (folder / name).resolve().is_relative_to(folder):
            raise mistake(f"{name.removeprefix('./')} lies outside the document's folder", hint=OUTSIDE)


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
