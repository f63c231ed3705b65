"""Every verb, on seeded random games, in every form of text. It answers, or refuses with a message."""

import json
import random
import re

import pytest

from symgame.diagnostics import GameError, LimitError
from symgame.elaborate import Source
from symgame.render.screen import Screen
from symgame.solve.work import Work, limits_as_errors
from symgame.verbs.output import ending_of, written
from symgame.verbs.report import report_on
from symgame.verbs.table_of_verbs import VERBS, Call
from tests.solve.random_games import random_signalling, random_table, random_tree

BUDGET = 1_500
OPTIONS = {
    "solve": [{}, {"pure": True}, {"one": True}, {"concept": "pbe"}, {"outcomes": True}],
    "table": [{}, {"reduced": True}, {"truncated": True}],
    "dominance": [{}, {"weak": True}],
    "tree": [{}, {"truncated": True}],
    "plot": [{}, {"pure": True}],
    "optimum": [{}, {"concept": "nash"}, {"concept": "spe"}],
    "notes": [{}, {"exercise": True}, {"exercise": True, "pure": True}, {"concept": "nash"}, {"concept": "pbe"}],
}
# The only games that a verb may turn down as a mistake.
REFUSALS = "nothing to plot|two players|needs a parameter"


def lettered_table(seed, size, letters):
    """Each letter stands alone in one cell, and has no bounds."""
    rng = random.Random(seed)
    entries = [str(rng.randrange(7)) for _ in range(2 * size * size)]
    for letter, place in zip(letters, rng.sample(range(len(entries)), len(letters))):
        entries[place] = letter
    cells = [f"{a}, {b}" for a, b in zip(entries[::2], entries[1::2])]
    rows = [f"  r{i} | " + " | ".join(cells[size * i : size * (i + 1)]) for i in range(size)]
    top = "  | " + " | ".join(f"c{j}" for j in range(size))
    return "\n".join(["players A, B", f"param {', '.join(letters)}", "table A, B:", top, *rows])


def beyond_floats(text, seed):
    """Some of the payoffs gain a term that no float can hold."""
    rng = random.Random(seed)
    terms = ["", "", "", "10^400 + ", "-10^400 + ", "10^320/3 + ", "1/10^400 + "]
    return re.sub(r"(?:(?<=[|:,] )|(?<=payoff ))(?=-?\d)(?!1\])", lambda _: rng.choice(terms), text)


KINDS = {
    "table": lambda seed: random_table(seed, (3, 3), size=4),
    "three players": lambda seed: random_table(seed, (2, 2, 2)),
    "table with a letter": lambda seed: random_table(seed, (2, 2), "p"),
    "table with two letters": lambda seed: lettered_table(seed, 3, "ab"),
    "table with three letters": lambda seed: lettered_table(seed, 3, "abc"),
    "tree": lambda seed: random_tree(seed, "ABA"),
    "tree with a letter": lambda seed: random_tree(seed, "NAB", "p"),
    "signalling": lambda seed: random_signalling(seed, parameters="p"),
    "huge table": lambda seed: beyond_floats(random_table(seed, (3, 3), size=4), seed),
    "huge table with a letter": lambda seed: beyond_floats(lettered_table(seed, 2, "a"), seed),
    "huge table with two letters": lambda seed: beyond_floats(lettered_table(seed, 2, "ab"), seed),
    "huge tree": lambda seed: beyond_floats(random_tree(seed, "NAB", "p"), seed),
    "huge with three players": lambda seed: beyond_floats(random_table(seed, (2, 2, 2), size=5), seed),
}


def calls(source, game, rng):
    def strategy(player):
        return "/".join(rng.choice(at.actions) for at in game.shape.information_sets(player))

    def words(count):
        movers = game.shape.movers
        return tuple(f"{game.players[p]}={','.join({strategy(p): 0 for _ in range(count)})}" for p in movers)

    options = OPTIONS | {"check": [{"profile": words(1)}], "indifference": [{}, {"support": words(3)}]}
    options["compare"] = [{"others": (source,), "pure": True}]
    if len(game.players) == 2:
        options["solve"] = [*options["solve"], {"extreme": True}]
    for verb in VERBS:
        yield Call(verb, steps=verb != "convert", decimal=rng.random() < 0.5, **rng.choice(options.get(verb, [{}])))


def run_every_verb(text, seed):
    """Returns the verbs that answered."""
    source = Source.read(text, "random.game")
    game, answered = source.build(), set()
    for call in calls(source, game, random.Random(seed)):
        try:
            report = report_on(source, game, call, Work(BUDGET))
            with limits_as_errors():
                assert written(report, ending_of(call), Screen()).strip()
                assert json.loads(written(report, "json", Screen()))
                assert call.verb == "convert" or r"\end{document}" in written(report, "tex", Screen())
            answered.add(call.verb)
        except LimitError:
            continue
        except GameError as refusal:
            if not re.search(REFUSALS, str(refusal)):
                raise
    return answered


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize("kind", KINDS)
def test_every_verb_answers(kind, seed):
    assert run_every_verb(KINDS[kind](seed), seed) >= set(VERBS) - {"plot", "minimax", "statics"}
