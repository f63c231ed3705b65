"""What symgame may take by itself, in units of the CPU time of `import sympy`."""

import os
import pty
import select
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

from benchmarks import games
from benchmarks.measure import ROOT, Failed, Run, command, in_process

TEXTBOOK = "battle_of_the_sexes best_response chicken fiscal_monetary football iterated_dominance"
TEXTBOOK += " prisoners_dilemma rock_paper_scissors scorned gunfight hawk_dove"
WITHOUT_A_DECK = "beer_quiche centipede indifferent_mover loves_me loves_me_sequential street_garden"
WITHOUT_A_DECK += " symmetric_2x2 tree_to_table"
WITH_INTERVALS = {"cournot": 3, "bertrand": 3, "stackelberg": 3, "contest": 4, "private_cost": 4, "supply_chain": 4}
WITH_INTERVALS |= {"commons": 5, "limit_output": 6, "research": 6, "tariffs": 6, "screening": 60}
WITH_TYPES = {"private_costs": 4, "lemons": 4, "two_words": 4, "double_auction": 4}
WITH_TYPES |= {"first_price": 8, "second_price": 8, "eager_bidders": 8, "all_pay": 8, "reserve_price": 8}
WITH_GROUPS = {"many_firms": 4, "bystanders": 5, "many_shops": 5, "rent_seekers": 5}
AMPLE = ("--budget", "1000000")
WITH_NOTES = "gunfight loves_me scorned football iterated_dominance indifferent_mover hawk_dove"
WITH_NOTES += " mini_le_her_2 mini_le_her_3"


class Target(NamedTuple):
    name: str
    units: float
    run: Callable[[int], Run]  # from a seed
    megabytes: float = 500
    or_thrice: Callable[[int], Run] | None = None  # three times this will do too


def _example(name: str, units: float, *options: str, shown: str = "") -> Target:
    """It fails unless the output has the text `shown`."""

    def run(_: int) -> Run:
        found = command("solve", games.example(name), *options)
        if shown not in found.answer:
            raise Failed(f"the answer does not show {shown}")
        return found

    return Target(" ".join([name, *options]), units, run, 300)


def _seeded(name: str, units: float, text: Callable[[int], str], *options: str) -> Target:
    return Target(" ".join([name, *options]), units, lambda seed: command("solve", text(seed), *options))


def _table(size: int, letters: str, within: str, seed: int) -> str:
    return games.table_text(games.with_parameters(seed, size, letters), letters, within)


def _numbers(size: int, seed: int) -> str:
    return games.table_text(games.bimatrix(seed, size))


def _zero_sum(size: int, seed: int) -> str:
    return games.table_text([games.zero_sum(seed, size)])


def _zero_sum_with_p(size: int, seed: int) -> str:
    matrix = games.zero_sum(seed, size)
    matrix[0][0] = f"{matrix[0][0]} + p"
    return games.table_text([matrix], "p", "in [0, 1]")


def _fixed(text: str) -> Callable[[int], str]:
    return lambda _: text


def _check(name: str, units: float, *words: str) -> Target:
    run = partial(command, "check", games.example(name), *words)
    return Target(" ".join(["check", name, *words]), units, lambda _: run(), 300)


def _notes(name: str) -> Target:
    text = games.example(name)
    notes, solve = partial(command, "notes", text, output="notes.tex"), partial(command, "solve", text)
    return Target(f"notes on {name}", 5, lambda _: notes(), or_thrice=lambda _: solve())


def _warm(verb: str, name: str) -> Target:
    """The verb has run on other games before."""
    inputs = [[verb, game] for game in ("loves_me", "rock_paper_scissors", name)]
    return Target(f"{verb} {name}, once warm", 1 / 3, lambda _: in_process("ours.warm_verb", inputs))


def _prompt(_: int) -> Run:
    """The CPU time of the REPL's own process until its prompt shows on a terminal."""
    near, far = pty.openpty()
    with tempfile.TemporaryDirectory() as home:  # so that no history is read or written
        environment = {"HOME": home, "TERM": "xterm"}
        words = [sys.executable, "-m", "symgame"]
        child = subprocess.Popen(words, stdin=far, stdout=far, stderr=far, env=environment, cwd=ROOT, process_group=0)
        shown = b""
        while b">" not in shown and select.select([near], [], [], 30)[0]:
            shown += os.read(near, 4096)
        os.killpg(child.pid, 9)
        _, child.returncode, usage = os.wait4(child.pid, 0)
    os.close(near)
    os.close(far)
    if b">" not in shown:
        raise Failed("no prompt appeared")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**10, None)


TARGETS = [
    *(_example(name, 2.5) for name in [*TEXTBOOK.split(), "mini_le_her_2"]),
    *(_example(name, 3) for name in WITHOUT_A_DECK.split()),
    *(_example(name, units, "--pure") for name, units in WITH_INTERVALS.items()),
    *(_example(name, units) for name, units in WITH_TYPES.items()),
    *(_example(name, units) for name, units in WITH_GROUPS.items()),
    _example("many_firms", 4, "--set", "n=20"),
    *(
        _example(name, 5, "--concept", concept)
        for name in ("hawk_dove", "chicken", "rock_paper_scissors")
        for concept in ("ess", "perfect", "correlated")
    ),
    _example("symmetric_2x2", 5, "--concept", "ess"),
    _example("symmetric_2x2", 5, "--concept", "perfect"),
    _example("spence", 8, "--concept", "pbe"),
    Target("optimum cournot", 5, lambda _: command("optimum", games.example("cournot"))),
    Target("statics cournot", 5, lambda _: command("statics", games.example("cournot"))),
    Target("compare cournot stackelberg", 5, lambda _: command("compare", games.example("cournot"), "stackelberg")),
    _example("kuhn_poker", 15, shown="1/18"),
    _example("le_her", 4, "--one", shown="11327/22100"),
    Target("table le_her --undominated", 5, lambda _: command("table", games.example("le_her"), "--undominated")),
    Target("the same with m suits", 8, lambda _: command("table", games.le_her_with_any_suits(), "--undominated")),
    _example("mini_le_her_3", 6),
    _example("leduc_poker", 30, "--one", "--decimal", shown="0.0856"),
    _seeded("Mini Le Her with four ranks", 40, _fixed(games.mini_le_her_4()), "--one"),
    _seeded("8 x 8 with p in [0, 1]", 15, partial(_table, 8, "p", "in [0, 1]")),
    _seeded("8 x 8 with any real p", 15, partial(_table, 8, "p", "")),
    _seeded("4 x 4 with p and q in [0, 1]", 20, partial(_table, 4, "pq", "in [0, 1]")),
    _seeded("4 x 4 with any real p and q", 20, partial(_table, 4, "pq", "")),
    _seeded("zero-sum 200 x 200", 6, partial(_zero_sum, 200), "--one"),
    _seeded("2 x 2 x 2 with ties", 6, partial(games.many_players, shape=(2, 2, 2), highest=2)),
    _seeded("2 x 2 x 2 with one parameter", 6, partial(games.many_players, shape=(2, 2, 2), letters="p")),
    _seeded("2 x 2 x 2 x 2", 30, partial(games.many_players, shape=(2, 2, 2, 2))),
    _seeded("3 x 3 x 2", 30, partial(games.many_players, shape=(3, 3, 2))),
    _seeded("3 x 3 x 3", 200, partial(games.many_players, shape=(3, 3, 3))),
    *(
        _seeded(name, units, partial(games.signalling, size=size), "--concept", concept)
        for name, units, size in [("signalling, two of each, with p", 5, 2), ("signalling, three of each", 30, 3)]
        for concept in ("pbe", "sequential")
    ),
    _seeded("haggling over 0..4", 6, _fixed(games.haggling(4))),
    _seeded("haggling over 0..100", 10, _fixed(games.haggling(100)), "--pure", "--outcomes"),
    _seeded("centipede of 20 moves", 5, _fixed(games.centipede(10)), "--concept", "nash", "--outcomes"),
    *(
        _seeded(name, units, _fixed(games.published(name)), *options.split())
        for name, units, options in [
            ("chain_store", 30, "--concept sequential --set a=2,b=1/2,p=1/10"),
            ("chain_store", 100, "--concept sequential --generic --outcomes"),
            ("three_at_poker", 60, "--generic --outcomes"),
            ("three_at_poker", 15, "--one"),
            ("two_teams", 10, "--symmetric"),
            ("lowest_unique", 30, "--symmetric"),
            ("twenty_letters", 15, "--generic"),
        ]
    ),
    _check("keeping_the_peace", 3, "tit_for_tat"),
    _check("keeping_the_peace", 3, "forgiving"),
    _check("cartel", 4, "quota", "--for", "k"),
    _example("played_twice", 3, "--pure"),
    _example("fifty_rounds", 5, shown="d⁵⁰"),
    _example("inspections", 15, "--set", "a=1/2,b=1", shown="10015005/26504551"),
    _example("counters", 40, "--one"),
    _example("alternating_offers", 10, shown="(1 − d2)/(1 − d1·d2)"),
    _example("war_of_attrition", 3, shown="v/(v + c)"),
    *map(_notes, WITH_NOTES.split()),
    Target("the prompt", 1, _prompt),
    _warm("solve", "gunfight"),
    _warm("solve", "hawk_dove"),
    _warm("table", "gunfight"),
    _warm("dominance", "iterated_dominance"),
]

# How the cost grows. These have no target, and run only for the word `growth`.
GROWTH = [
    *(_seeded(f"growth: {n} x {n}", inf, partial(_numbers, n), "--extreme") for n in (12, 16, 18, 20)),
    *(_seeded(f"growth: {n} x {n}", inf, partial(_numbers, n), "--one") for n in (50, 100)),
    *(_seeded(f"growth: zero-sum {n} x {n}", inf, partial(_zero_sum, n), "--one") for n in (100, 400)),
    *(_seeded(f"growth: Leduc poker with {n} ranks", inf, _fixed(games.leduc_poker(n)), "--one") for n in (6, 10)),
    *(_seeded(f"growth: {n} x {n} with p", inf, partial(_table, n, "p", "in [0, 1]")) for n in (4, 6, 8, 10)),
    *(_seeded(f"growth: {n} x {n} with p, q", inf, partial(_table, n, "pq", "in [0, 1]")) for n in (3, 4, 5)),
    *(_seeded(f"growth: {n} x {n} with p, q, r", inf, partial(_table, n, "pqr", "in [0, 1]")) for n in (2, 3)),
    *(_seeded(f"growth: Cournot, {n} quantities, with c", inf, _fixed(games.cournot(n))) for n in (11, 21)),
    *(_seeded(f"growth: Bertrand, {n} prices, with c", inf, _fixed(games.bertrand(n))) for n in (7, 9)),
    *(_seeded(f"growth: {n} unequal firms", inf, _fixed(games.unequal_firms(n)), *AMPLE) for n in range(2, 9)),
    *(
        _seeded(f"growth: {name}, {n} rounds", inf, _fixed(text(n)), *options)
        for name, text, *options in [
            ("the dilemma, with d", games.repeated_dilemma),
            ("Cournot, with d", games.repeated_cournot),
            ("inspections, three of them", games.three_inspections),
        ]
        for n in (10, 100, 1000)
    ),
    _seeded("growth: all equilibria of 10 x 10", inf, partial(_numbers, 10)),
    _seeded("growth: zero-sum 18 x 18", inf, partial(_zero_sum, 18), "--extreme"),
    _seeded("growth: zero-sum 60 x 60 with p", inf, partial(_zero_sum_with_p, 60), "--one"),
    _seeded("growth: Cournot, 21 quantities, with c", inf, _fixed(games.cournot(21)), "--extreme"),
    _seeded("growth: Cournot, 21 quantities, with numbers", inf, _fixed(games.cournot_with_numbers(21))),
    _seeded("growth: one decision among 2000", inf, _fixed(games.one_decision(2000)), "--one"),
]
