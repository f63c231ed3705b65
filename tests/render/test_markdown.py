import symgame

ODD = """players "A|B", "<b>"
table "A|B", "<b>":
            | "$5 or $6" | "[x](y)"
    "*a*_b" | 1/2, 1     | 0, 0
"""


def test_an_answer_is_a_table_of_typeset_mathematics():
    text = symgame.load("gunfight").solve()._repr_markdown_()
    rows = [line for line in text.splitlines() if line.startswith("|")]
    assert len(rows) == 7
    assert len({row.count("|") for row in rows}) == 1
    assert r"\frac{4 - 5p}{3 - 3p}" in text.replace("dfrac", "frac").replace("tfrac", "frac")


def test_labels_stay_text():
    text = symgame.parse(ODD).table()._repr_markdown_()
    assert not any(markup in text for markup in ("A|B", "<b>", "$5", "[x]", "*a*"))
    assert "A&#124;B" in text
