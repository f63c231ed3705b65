"""The answer of `solve` for a signalling game: the courses by kind, the beliefs behind them, and the refinement."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Kind,
    Region,
    Signs,
    Undecided,
    signs_on,
    simplify,
    without,
)
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import calls_in
from symgame.calculus.signs import possible, with_values
from symgame.model.continuous.rules import Choice, Type
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Block, Blocks, Heading, Inline, Lines, Math, Paragraph, joined, listed
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.signals.equilibria import Signals, Verdict, kind_of
from symgame.solve.continuous.signals.off_path import fewest_threats
from symgame.writeup.columns import FamilyColumn
from symgame.writeup.continuous.actions import action
from symgame.writeup.continuous.histories import type_words
from symgame.writeup.continuous.rows import family_blocks, play_grid
from symgame.writeup.continuous.rules import rule, rule_words
from symgame.writeup.json import Json
from symgame.writeup.narration.names import action as action_words
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written


def drawn_words(drawn: Iterable[Type]) -> Inline:
    return joined(map(type_words, drawn), " with ")


def type_name(drawn: Iterable[Type]) -> Inline:
    """Such as High, h, or 2."""

    def name(kind: Type) -> Inline:
        if isinstance(kind.value, str):
            return action_words(kind.value)
        return math(kind.value)

    return joined(map(name, drawn), "/")


def types_words(types: Iterable[Iterable[Type]], conjunction: str = "and") -> Inline:
    drawn = [tuple(each) for each in types]
    names, noun = listed(map(type_name, drawn), conjunction), "types" if drawn[1:] and conjunction == "and" else "type"
    are_words = all(isinstance(kind.value, str) for each in drawn for kind in each)
    return ("the ", names, f" {noun}") if are_words else (f"{noun} ", names)


def belief_words(
    signal: Choice, chances: Sequence[tuple[Iterable[Type], Formula]], game: Game, after: str = ""
) -> Inline:
    """It introduces the letters of the belief, which are the chances of all types but the last."""
    letters, types = listed(math(x) for _, x in chances[:-1]), types_words(drawn for drawn, _ in chances[:-1])
    others = [name for player, name in enumerate(game.players) if player != signal.player]
    seen = f"{game.players[signal.player]}'s move" if signal.labels else math(Formula(signal.variable))
    holder = (listed(others), " assign to " if others[1:] else " assigns to ")
    noun = " be the probabilities that " if chances[2:] else " be the probability that "
    return (
        "Let ",
        letters,
        noun,
        holder,
        types,
        *((" after ", action_words(after)) if after else (" after seeing ", seen)),
        ".",
    )


def net_of_signal(payoff: Formula, given: Region) -> n.Expression:
    """With what the signal adds or costs as a term of its own, such as h − e/h."""
    signals = [letter for letter in payoff.variables if letter.kind is Kind.FREE]
    if not signals or any(letter in payoff.denominator.variables for letter in signals):
        return as_average(payoff, given)
    rest = payoff.substitute(dict.fromkeys(signals, ZERO))
    if rest not in (ZERO, ONE) and payoff == rest * (kept := 1 - Formula(signals[0])):  # what is left of a share
        return n.product_of([written(rest, given), written(kept)])
    parts = (payoff - rest, rest) if signs_on(rest, given) is Signs.LT else (rest, payoff - rest)
    return added(as_average(part, given) for part in parts if part)


def as_average(formula: Formula, given: Region) -> n.Expression:
    """Such as ph + (1 − p)l, for a probability p."""
    for letter in (letter for letter in formula.letters if formula.is_polynomial and formula.degree(letter) == 1):
        chance, ends = Formula(letter), [formula.substitute({letter: end}) for end in (ONE, ZERO)]
        is_plain = all(end.size == 1 and not end.is_constant and end.leading_sign > 0 for end in ends)
        is_plain &= set(ends[0].letters).isdisjoint(ends[1].letters)
        if is_plain and not calls_in([formula]) and signs_on(chance * (1 - chance), given) is Signs.GT:
            weights = written(chance), n.Sum((n.Number(1), n.Negative(written(chance))))
            return n.Sum(tuple(n.Product((weight, written(end))) for weight, end in zip(weights, ends)))
    return written(formula, given)


def choice_words(choice: Choice, value: Formula, given: Region) -> Inline:
    if isinstance(made := action(choice, value, given), n.Label):
        return action_words(made.text)
    return Math(made if choice.labels else as_average(value, given))


def reply_words(play: Mapping[Choice, Formula], given: Region) -> Inline:
    def words(choice: Choice, value: Formula) -> Inline:
        if isinstance(made := choice_words(choice, value, given), Math):
            return Math(n.relation(n.Letter(choice.variable.name), "=", cast(n.Expression, made.notation)))
        return made

    return listed(words(*each) for each in play.items())


def signal_words(signal: Choice, letter: Formula, region: Region, given: Region) -> Inline:
    """A region in the signal, with labels in place of their positions."""
    if not signal.labels:
        return math(simplify(region, given), given)
    (variable,) = letter.variables
    cases = []
    for position in range(len(signal.labels)):
        at = {variable: Formula(position)}
        if (when := simplify(possible(with_values(region & given, at)), inside := with_values(given, at))).cells:
            where = () if when == Region.EVERYWHERE else (" for ", math(when, inside))
            cases.append((choice_words(signal, Formula(position), inside), where))
    if len({where for _, where in cases}) == 1:
        return (listed((label for label, _ in cases), "or"), cases[0][1])
    return listed(cases, "or")


def course_blocks(answer: Signals) -> Blocks:
    if not answer.families:
        return (Paragraph("None was proved." if answer.missing else "There is none."),)
    kinds = FamilyColumn("", "kind", tuple(map(kind_of, map(answer.told_apart, answer.families, answer.verdicts))))
    return (*family_blocks(answer.families, answer.game, [kinds]), *absence_blocks(answer))


def gap_of(answer: Signals) -> Region:
    """Where the list is known to have no family."""
    if answer.missing or answer.omits_knife_edges:
        return Region.NOWHERE
    try:
        return simplify(possible(without(answer.game.domain, existence(answer.families))), answer.game.domain)
    except Undecided:
        return Region.NOWHERE


def absence_blocks(answer: Signals) -> Blocks:
    gap = gap_of(answer)
    return (Paragraph(("There is none for ", math(gap, answer.game.domain), ".")),) if gap.cells else ()


def belief_blocks(answer: Signals) -> Blocks:
    if not answer.families or answer.receivers is None:
        return ()
    parts = answer.parts
    belief = belief_words(parts.signalled, [(t.drawn, x) for t, x in zip(parts.types, parts.belief)], answer.game)
    supporting = ("On the path, the belief follows from Bayes' rule.", *off_path_lines(answer))
    return (
        Heading("Beliefs and replies", 2),
        Paragraph((belief, " The best replies are:")),
        *_reply_blocks(answer),
        Lines(supporting),
    )


def off_path_lines(answer: Signals) -> Iterator[Inline]:
    parts, signal = answer.parts, answer.parts.signalled
    given, letter = answer.game.domain & parts.sendable, Formula(parts.signal)

    def after(region: Region) -> Inline:
        if simplify(region, given) == Region.EVERYWHERE:
            return "Off the path"
        return ("Off the path, ", "after " if signal.labels else "for ", signal_words(signal, letter, region, given))

    for when, believed, response in fewest_threats(answer.threats):
        play = reply_words(response.play, given & when)
        belief = types_words([parts.types[believed].drawn])
        if parts.unsure & {*response.play}:
            reply = (", with the reply ", play, ",")
            yield (after(when), ", the belief that the deviator is ", belief, reply, " supports every equilibrium.")
    if answer.unthreatened.cells:
        yield (
            after(answer.unthreatened),
            ", no belief is the worst for all types, but in each equilibrium some belief deters them all.",
        )


def _replying(answer: Signals) -> Iterator[tuple[Inline, Region, list[Family[Choice]]]]:
    """The receivers' play after a number, or after each label."""
    assert answer.receivers is not None
    stage, signal = answer.receivers, answer.parts.signalled
    if not signal.labels:
        yield "", stage.history.given, stage.families
    for position, label in enumerate(signal.labels):
        at = {signal.variable: Formula(position)}
        given = with_values(stage.history.given, at)
        families = (Family(with_values(f.when, at), f.free, f.play, ()) for f in stage.families)
        yield f"After {label}, ", given, [family for family in families if possible(family.when & given).cells]


def _reply_blocks(answer: Signals) -> Iterator[Block]:
    game, lines = answer.parts.shared, []
    for opening, given, families in _replying(answer):
        choices = sorted({choice for family in families for choice in family.play})
        if len(choices) > 1 and any(rule(choice, families, given) is None for choice in choices):
            yield from [Paragraph(opening)] if opening else []
            yield play_grid(families, choices, given, game)
            continue
        for choice in choices:
            knowing = (" (", drawn_words(choice.types), ")") if choice.types else ()
            lines.append((opening, game.players[choice.player], knowing, ": ", rule_words(choice, families, given)))
    if lines:
        yield Lines(tuple(lines))


def criterion_blocks(answer: Signals) -> Blocks:
    def line(row: int, family: Family[Choice], verdict: Verdict) -> Inline:
        start = f"Row {row} ({kind_of(answer.told_apart(family, verdict))})"
        if verdict.intuitive is None:
            return f"{start} is not decided."
        return (start, passing_words(verdict.intuitive, family.when & answer.game.domain))

    lines = tuple(line(row, *each) for row, each in enumerate(zip(answer.families, answer.verdicts), 1))
    return (Heading("The intuitive criterion", 2), Lines(lines)) if lines else ()


def passing_words(passing: Region, given: Region) -> Inline:
    if not passing.cells:
        return " fails."
    return " passes." if passing == Region.EVERYWHERE else (" passes if and only if ", math(passing, given), ".")


def verdict_json(family: Family[Choice], verdict: Verdict, answer: Signals) -> Json:
    parts, inside = answer.parts, family.when & answer.game.domain

    def chances(pool: tuple[int, ...]) -> list[str]:
        return [python(written(chance.substitute(parts.posterior(pool)), inside)) for chance in parts.belief]

    return {
        "kind": kind_of(answer.told_apart(family, verdict)),
        "intuitive": None if verdict.intuitive is None else python(condition(verdict.intuitive, inside)),
        "beliefs": [{"types": list(pool), "belief": chances(pool)} for pool in answer.told_apart(family, verdict)],
    }


def signals_json(answer: Signals) -> Json:
    """What holds for all families."""
    parts, given = answer.parts, answer.game.domain & answer.parts.sendable

    def actions(play: Mapping[Choice, Formula]) -> dict[str, str]:
        return {choice.variable.name: python(action(choice, value, given)) for choice, value in play.items()}

    def spelt(region: Region) -> str:
        return python(condition(simplify(region, given), given))

    off_path = [
        {
            "when": spelt(threat.when),
            "belief": [str(int(t == threat.believed)) for t in range(len(parts.types))],
            "actions": actions(threat.response.play),
        }
        for threat in answer.threats
    ]
    if answer.unthreatened.cells:
        off_path.append({"when": spelt(answer.unthreatened), "belief": None, "actions": None})  # type: ignore[dict-item]
    stage = answer.receivers
    replies = (
        [
            {
                "free": [variable.name for variable in family.free],
                "when": python(condition(simplify(family.when, stage.history.given), stage.history.given)),
                "actions": actions({choice: value for choice, (value,) in family.play.items()}),
            }
            for family in stage.families
        ]
        if stage
        else []
    )
    return {
        "types": [{kind.name or "nature": kind.label for kind in each.drawn} for each in parts.types],
        "belief": [python(written(chance)) for chance in parts.belief],
        "responses": replies,
        "off_path": off_path,
        **({"none": {"when": python(condition(gap, answer.game.domain))}} if (gap := gap_of(answer)).cells else {}),
    }
