import itertools

import pytest

from symgame.writeup.finite.rules import described

PAIRS = list(itertools.product(range(1, 6), repeat=2))


@pytest.mark.parametrize(
    ("template", "wanted", "phrases"),
    [
        ("dealt {}, shown {}", lambda a, b: b > a, ["dealt any card, shown a higher card"]),
        ("dealt {}, shown {}", lambda a, b: b <= a and a > 1, ["dealt 2 to 5, shown an equal or lower card"]),
        ("after {}, {}", lambda a, b: a == b, ["after any number, the same number"]),
        ("after 9, {}, {}", lambda a, b: a != b, ["after 9, any number, another number than the second"]),
        (
            "dealt {}, shown {}",
            lambda a, b: b < a and (a, b) != (5, 2),
            ["dealt 2 to 4, shown a lower card", "dealt 5, shown 1, 3 or 4"],
        ),
    ],
)
def test_a_comparison_covers_just_the_sets_that_it_fits(template, wanted, phrases):
    every = [template.format(*pair) for pair in PAIRS]
    assert described([template.format(*pair) for pair in PAIRS if wanted(*pair)], every) == phrases


def test_runs_of_numbers():
    every = [f"holding {n}" for n in range(1, 14)]
    assert described([*every[:4], every[6], *every[8:]], every) == ["holding 1 to 4, 7 or 9 to 13"]
