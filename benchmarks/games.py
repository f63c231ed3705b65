"""Seeded games, as arrays for the peers and as text for symgame."""

import itertools
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Matrix = list[list[Any]]


def example(name: str) -> str:
    return (Path(__file__).parents[1] / "examples" / f"{name}.game").read_text(encoding="utf-8")


def published(name: str) -> str:
    return (Path(__file__).parents[1] / "tests" / "games" / "published" / f"{name}.game").read_text(encoding="utf-8")


def bimatrix(seed: int, size: int, highest: int = 999) -> list[Matrix]:
    rng = random.Random(seed)
    return [[[rng.randint(0, highest) for _ in range(size)] for _ in range(size)] for _ in range(2)]


def zero_sum(seed: int, size: int) -> Matrix:
    rng = random.Random(seed)
    return [[rng.randint(-99, 99) for _ in range(size)] for _ in range(size)]


def _linear(rng: random.Random, letters: str) -> str:
    return " + ".join([str(rng.randint(-9, 9)), *(f"({rng.randint(-9, 9)})*{letter}" for letter in letters)])


def with_parameters(seed: int, size: int, letters: str) -> list[Matrix]:
    """Payoffs a + b*p + ..., as text, with every coefficient in -9..9."""
    rng = random.Random(seed)
    return [[[_linear(rng, letters) for _ in range(size)] for _ in range(size)] for _ in range(2)]


def _parameters(letters: str, within: str = "") -> list[str]:
    return [f"param {', '.join(letters)} {within}"] if letters else []


def table_text(matrices: Sequence[Matrix], letters: str = "", within: str = "") -> str:
    """One matrix makes a zero-sum game. The parameters are any real numbers, or `within` a range."""
    lines = [
        "players Row, Column",
        *(["zero-sum"] if len(matrices) == 1 else []),
        *_parameters(letters, within),
        "table Row, Column:",
    ]
    lines.append("    | " + " | ".join(f"c{j}" for j in range(len(matrices[0][0]))))
    for i, rows in enumerate(zip(*matrices)):
        lines.append(f"    r{i} | " + " | ".join(", ".join(map(str, cell)) for cell in zip(*rows)))
    return "\n".join(lines) + "\n"


def many_players(seed: int, shape: Sequence[int], highest: int = 999, letters: str = "") -> str:
    rng, players = random.Random(seed), "ABCDE"[: len(shape)]
    lines = [f"players {', '.join(players)}", *_parameters(letters), "simultaneously:"]
    lines += [f"    {player} picks {player.lower()} from 1..{size}" for player, size in zip(players, shape)]
    for choice in itertools.product(*(range(1, size + 1) for size in shape)):
        test = " and ".join(f"{player.lower()} == {action}" for player, action in zip(players, choice))
        payoffs = (_linear(rng, letters) if letters else str(rng.randint(0, highest)) for _ in players)
        lines.append(f"if {test}: payoff {', '.join(payoffs)}")
    return "\n".join(lines) + "\n"


def signalling(seed: int, size: int) -> str:
    """As many types as messages and replies. With two, the first type has the probability p."""
    rng, odds = random.Random(seed), [" with p", " with 1 - p"] if size == 2 else [""] * size
    lines = ["players S, R", *_parameters("p" if size == 2 else "", "in (0, 1)"), "nature moves, seen by S:"]
    for kind in range(size):
        lines += [f"  t{kind}{odds[kind]}:", "    S moves:"]
        for message in range(size):
            lines += [f"      m{message}:", "        R moves:"]
            lines += [f"          a{i}: {rng.randint(0, 999)}, {rng.randint(0, 999)}" for i in range(size)]
    return "\n".join(lines) + "\n"


def kuhn_poker(cards: int) -> str:
    return example("kuhn_poker").replace("deck 1 of J, 1 of Q, 1 of K", f"deck 1 of 1..{cards}")


def leduc_poker(ranks: int) -> str:
    return example("leduc_poker").replace("deck 2 of J, 2 of Q, 2 of K", f"deck 2 of 1..{ranks}")


def le_her_with_any_suits() -> str:
    return example("le_her").replace("given m = 4\n", "")


def mini_le_her_4() -> str:
    return example("mini_le_her_3").replace("param j ", "param t, j ").replace("deck j of J", "deck t of T, j of J")


def _grid_game(declaration: str, highest: int, *rules: str) -> str:
    picks = [f"    {player} picks {player.lower()} from 0..{highest}" for player in "AB"]
    return "\n".join(["players A, B", declaration, "simultaneously:", *picks, *rules]) + "\n"


def cournot(size: int) -> str:
    market = f"({2 * (size - 1)} - a - b - c)"
    return _grid_game(f"param c in [0, {size - 1}]", size - 1, f"payoff a*{market}, b*{market}")


def unequal_firms(count: int) -> str:
    """Cournot on intervals, with a cost for each firm."""
    firms = range(1, count + 1)
    lines = [f"players {', '.join(f'F{i}' for i in firms)}", f"param a, {', '.join(f'c{i}' for i in firms)} > 0"]
    lines += ["simultaneously:", *(f"    F{i} picks q{i} from [0, inf)" for i in firms)]
    lines += [f"let price = a - {' - '.join(f'q{i}' for i in firms)}"]
    return "\n".join([*lines, "payoff " + ", ".join(f"(price - c{i}) q{i}" for i in firms), ""])


def cournot_with_numbers(size: int) -> str:
    return cournot(size).replace(f"param c in [0, {size - 1}]", "let c = 1")


def one_decision(size: int) -> str:
    return f"players A\nA picks a from 1..{size}\npayoff a*(1500 - a)\n"


def travellers_dilemma(size: int) -> str:
    rules = ["if a < b: payoff a + r, a - r", "elif a > b: payoff b - r, b + r", "else: payoff a, b"]
    return _grid_game("param r > 0", size - 1, *rules)


def bertrand(size: int) -> str:
    first, second = (f"({price} - c)({size} - {price})" for price in "ab")
    rules = [f"if a < b: payoff {first}, 0", f"elif a > b: payoff 0, {second}", f"else: payoff {first}/2, {second}/2"]
    return _grid_game("param c in [0, 3]", size - 1, *rules)


def haggling(pie: int) -> str:
    """An offer and a counter-offer, with a tie wherever someone is offered just enough."""
    return f"""players P, R
P picks x from 0..{pie}
R moves:
    accept: {pie} - x, x
    reject: pass
R picks y from 0..{pie}
P moves:
    accept: 9y/10, 9({pie} - y)/10
    reject: 0, 0
"""


def centipede(rounds: int) -> str:
    return f"""players A, B
for t in 0..{rounds - 1}:
    A moves:
        take: 2t + 2, 2t
        wait: pass
    B moves:
        take: 2t + 1, 2t + 3
        wait: pass
payoff {2 * rounds + 2}, {2 * rounds}
"""


def repeated_dilemma(rounds: int) -> str:
    return example("fifty_rounds").replace("50 times", f"{rounds} times")


def repeated_cournot(rounds: int) -> str:
    picks = "".join(f"        {firm} picks {q} from [0, inf)\n" for firm, q in ("Ax", "By"))
    head = f"players A, B\nparam d in (0, 1)\nrepeat {rounds} times, discounted by d:\n"
    return f"{head}    simultaneously:\n{picks}    gain (1 - x - y) x, (1 - x - y) y\n"


def three_inspections(days: int) -> str:
    text = example("inspections").replace("30", str(days)).replace("left = 10", "left = 3")
    return text.replace("\nlet days", "given a = 1/2, b = 1\nlet days")
