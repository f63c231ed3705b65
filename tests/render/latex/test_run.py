import pytest

from symgame.diagnostics import GameError
from symgame.render.document import Document, Paragraph
from symgame.render.latex import article, pdf

SOURCE = article(Document((Paragraph("Words."),)))


def test_a_run_leaves_nothing_behind(tex_tools, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert pdf(SOURCE, tmp_path / "notes.pdf").startswith(b"%PDF")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_run_gives_the_cause_and_spares_the_old_file(tex_tools, tmp_path):
    old = tmp_path / "notes.pdf"
    old.write_bytes(b"old")
    with pytest.raises(GameError, match="Undefined control sequence"):
        pdf(SOURCE.replace("Words.", r"\nomacro"), old)
    assert old.read_bytes() == b"old"


def test_shell_escape_is_off(tex_tools, tmp_path):
    assert pdf(SOURCE.replace("Words.", r"\ifnum\pdfshellescape=0 Off.\else\nomacro\fi"), tmp_path / "notes.pdf")


def test_without_tex_the_source_is_kept_and_replaces_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "notes.tex").write_text("the user's own")
    for _ in range(2):
        with pytest.raises(GameError, match=r"notes-2\.tex.*texlive-pictures"):
            pdf(SOURCE, tmp_path / "notes.pdf")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "notes.tex": "the user's own",
        "notes-2.tex": SOURCE,
    }


def test_without_tex_an_unwritable_place_is_a_plain_mistake(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GameError, match="cannot be written"):
        pdf(SOURCE, tmp_path / "no folder" / "notes.pdf")
