"""Runs the example notebook in a real kernel."""

from pathlib import Path

import nbclient
import nbformat

NOTEBOOK = Path(__file__).parents[2] / "docs" / "example.ipynb"


def test_the_example_notebook_shows_mathematics_and_pictures(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    notebook.cells.append(
        nbformat.v4.new_code_cell("%%game\nplayers A\npayoff 1 +", metadata={"tags": ["raises-exception"]})
    )
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    _, game, answer, slope, plot, tree, steps, mistake = (c.outputs for c in notebook.cells if c.cell_type == "code")
    assert all("$" in shown[-1].data["text/markdown"] for shown in (game, answer, steps))
    assert "text/latex" in slope[-1].data
    assert all("image/png" in shown[-1].data for shown in (plot, tree))
    assert "line 2" in mistake[0].text
    assert "Traceback" not in str(mistake)
