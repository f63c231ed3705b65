import pytest

import symgame

WAGES = """players P, A
param R > 0
param u >= 0
P picks x from [0, inf)
P picks y from [0, inf)
A moves:
    quit: 0, u
"""
LIMITED_LIABILITY = f"""{WAGES}    shirk: (R - x - 3y)/4, (x + 3y)/4
    work:
        nature moves, publicly:
            success with 3/4: R - x, x - 1
            failure with 1/4: -y, y - 1
"""
IN_UTILS = f"""{WAGES}    shirk: (R - x^2 - 3y^2)/4, (x + 3y)/4
    work: (3R - 3x^2 - y^2)/4, (3x + y)/4 - 1
"""
CAPPED_BONUS = """players P, A
param c > 0
P picks w from (-inf, inf)
P picks b from [0, 2]
A moves:
    quit: 0, 1
    shirk: 3 - b/2 - w, w + b/2
    work: 6 - b - w, w + b - c
"""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            LIMITED_LIABILITY,
            [
                "If u ≤ 1/2, then the incentive constraint and the bound y ≥ 0 bind. This gives x = 2 and y = 0",
                "any that induce quit",
                "A keeps a rent of 1/2 − u",
                "3(R − 2)/4 − 3(x − y − 2)/4 − y",
                "If u ≥ 1/2, then the participation constraint binds",
                "R/4 − u ≥ 3(R − 2)/4 ⇔ R ≤ 3 − 2u",
            ],
        ),
        (IN_UTILS, ["conditions then give x = u and y = u", "This gives x = u + 3/2 and y = u − 1/2"]),
        (CAPPED_BONUS, ["These can be met only if c ≤ 1", "work if c ≤ 1", "P gets less, if c = 1"]),
    ],
)
def test_each_label_is_induced_in_the_best_way_and_then_compared(text, said):
    printed = " ".join(str(symgame.parse(text).notes(skip="welfare")).split())
    assert [phrase for phrase in said if phrase not in printed] == []
    assert [phrase for phrase in ("We omit", "Substituting back", "No later mover") if phrase in printed] == []
