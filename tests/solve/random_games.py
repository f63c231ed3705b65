"""Seeded random games, as text. Payoffs are small, so ties are everywhere."""

import itertools
import random


def payoff(rng, parameters, size):
    terms = [f"({rng.randint(-size, size)}){name}" for name in parameters if rng.random() < 0.5]
    return " + ".join([str(rng.randint(-size, size)), *terms])


def heading(players, parameters):
    return [f"players {', '.join(players)}", *[f"param {', '.join(parameters)} in [0, 1]"] * bool(parameters)]


def random_cells(seed, shape, parameters="", size=2):
    rng = random.Random(seed)
    return {choice: [payoff(rng, parameters, size) for _ in shape] for choice in itertools.product(*map(range, shape))}


def table_text(cells, parameters=""):
    """Each player picks a number at once. `cells` gives the payoffs of each choice."""
    shape = [last + 1 for last in max(cells)]
    players = "ABCDE"[: len(shape)]
    lines = [*heading(players, parameters), "simultaneously:"]
    lines += [f"    {player} picks {player.lower()} from 0..{size - 1}" for player, size in zip(players, shape)]
    for choice, payoffs in cells.items():
        test = " and ".join(f"{player.lower()} == {action}" for player, action in zip(players, choice))
        lines.append(f"if {test}: payoff {', '.join(payoffs)}")
    return "\n".join(lines)


def random_table(seed, shape, parameters="", size=2):
    return table_text(random_cells(seed, shape, parameters, size), parameters)


def random_tree(seed, movers, parameters="", size=2):
    """The movers, such as "NAB" with N for nature, take turns. Each move is seen by some, and may end the game."""
    rng, players = random.Random(seed), sorted(set(movers) - {"N"})
    watchers = [[player for player in players if player != mover and rng.random() < 0.5] for mover in movers]

    def move(depth):
        seen = f"seen by {', '.join(watchers[depth])}" if watchers[depth] else "secretly"
        is_nature = movers[depth] == "N"
        yield f"{'nature' if is_nature else movers[depth]} moves, {seen}:"
        odds = parameters[:1] or "1/3"
        for label in (f"h with {odds}", f"t with 1 - {odds}") if is_nature else "lr":
            if depth + 1 < len(movers) and (label != "r" or rng.random() < 0.8):
                yield f"    {label}:"
                yield from (f"        {line}" for line in move(depth + 1))
            else:
                letters = parameters if rng.random() < 0.3 else ""
                yield f"    {label}: {', '.join(payoff(rng, letters, size) for _ in players)}"

    return "\n".join([*heading(players, parameters), *move(0)])


def random_signalling(seed, types=2, messages=2, replies=2, parameters="", size=2):
    rng = random.Random(seed)
    odds = [f" with {parameters[0]}", f" with 1 - {parameters[0]}"] if parameters and types == 2 else [""] * types
    lines = [*heading("SR", parameters), "nature moves, seen by S:"]
    for kind in range(types):
        lines += [f"  t{kind}{odds[kind]}:", "    S moves:"]
        for message in range(messages):
            lines += [f"      m{message}:", "        R moves:"]
            lines += [f"          a{i}: {payoff(rng, '', size)}, {payoff(rng, '', size)}" for i in range(replies)]
    return "\n".join(lines)
