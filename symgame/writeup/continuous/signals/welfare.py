"""Who gains from signalling: a ban on a wasteful signal, and what cheap talk is worth before the type is drawn."""

from collections.abc import Iterator, Sequence
from typing import cast

from symgame.algebra import Formula, Region, Signs, implies, simplify
from symgame.calculus.signs import holds, never, possible
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Grid, Inline, Items, Paragraph, listed
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.working.continuous.signal_benchmarks import Ban
from symgame.writeup.continuous.phrases import equation
from symgame.writeup.continuous.signals.answer import reply_words, types_words
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import math


def ban_section(ban: Ban, answer: Signals) -> Section:
    domain, verb = answer.game.domain, " pays " if answer.game.costs else " gets "
    zero = equation(answer.parts.signal, Formula(0), domain)
    opening = ("If the signal is banned, so that ", zero, ", nothing is learnt and the belief stays at the prior.")
    reply = (
        " The reply is ",
        reply_words(ban.play, domain),
        ". Compare this with the least-cost separating equilibrium:",
    )
    items = []
    for drawn, banned, separated in ban.payoffs:
        gain = (banned - separated) * answer.game.better
        first, *rest = cast(tuple[str, ...], types_words([drawn]))
        amounts = (verb, math(banned, domain), " under the ban, and ", math(separated, domain), " with the signal. ")
        items.append((Paragraph((first.capitalize(), *rest, amounts, _effect(gain, domain))),))
    task = (
        "Suppose that the signal is banned, so that ",
        zero,
        ". Which types are better off than in the least-cost separating equilibrium?",
    )
    return Section(
        SectionName.BENCHMARK, "A ban on the signal", [Paragraph((opening, reply)), Items(tuple(items))], task
    )


def _effect(gain: Formula, domain: Region) -> Inline:
    if not gain:
        return "The ban makes no difference to this type."
    if never(gain, Signs.GE, domain):
        return "The ban hurts this type."
    helps = simplify(possible(holds(gain, Signs.GT) & domain), domain)
    if not helps.cells:
        return "The ban never helps this type."
    return (
        "The ban helps this type",
        "" if helps == Region.EVERYWHERE else (" if and only if ", math(helps, domain)),
        ".",
    )


def talk_sections(listed_families: Sequence[tuple[Inline, Family[Choice]]], answer: Signals) -> Iterator[Section]:
    """The families come with their names, and the last one babbles."""
    game = answer.game
    if not listed_families[1:] or any(family.free for _, family in listed_families):
        return
    what, (*informative, (_, babbling)) = "costs" if game.costs else "payoffs", listed_families
    rows = tuple((name, *(math(x, game.domain & f.when) for x in f.payoffs)) for name, f in listed_families)
    opening = Paragraph(f"Before the type is drawn, the expected {what} are:")
    better = [
        name
        for name, family in informative
        if implies(inside := game.domain & family.when, babbling.when)
        and all(never((x - y) * game.better, Signs.LE, inside) for x, y in zip(family.payoffs, babbling.payoffs))
    ]
    everyone = "all players" if game.players[2:] else "both players"
    which: Inline = (
        ("the equilibria marked " if better[1:] else "the equilibrium marked ", listed(better)) if better else ""
    )
    if len(informative) == 1 and better:
        which = ("the ", better[0], " equilibrium")
    where = (", where they exist," if better[1:] else ", where it exists,") if game.parameters else ""
    verdict = [Paragraph((f"So {everyone} prefer ", which, where, " to babbling."))] if better else []
    task = f"Find the expected {what} in each equilibrium, before the type is drawn."
    task += " Do the players gain from talk?" * bool(better)
    yield Section(
        SectionName.EQUILIBRIA, "What talk is worth", [opening, Grid(("", *game.players), rows), *verdict], task
    )
