"""The sections of the lecture notes and exercise sheet for a signalling game."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Formula, Region, Undecided, dot
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice
from symgame.render.document import Block, Blocks, Figure, Grid, Heading, Inline, Math, Paragraph, joined
from symgame.solve.answers import Selection
from symgame.solve.continuous.signals.equilibria import Signals, kind_of
from symgame.solve.work import OutOfBudget, Work
from symgame.working.continuous.records import Part
from symgame.working.continuous.signal_benchmarks import FullInformation
from symgame.working.continuous.signal_criterion import Criterion
from symgame.working.continuous.signals import Belief, Deterrence, Pooling, exists_for
from symgame.working.steps import Steps
from symgame.writeup.continuous.equilibria import equilibria_blocks, heading, left_open
from symgame.writeup.continuous.plots.example import main_values
from symgame.writeup.continuous.rows import NOT_MADE
from symgame.writeup.continuous.signals.answer import (
    absence_blocks,
    choice_words,
    holding_words,
    net_of_signal,
    off_path_lines,
    type_name,
)
from symgame.writeup.continuous.signals.plots import only_reply, signal_figures
from symgame.writeup.continuous.signals.ranges import signal_range
from symgame.writeup.continuous.statement import statement_blocks
from symgame.writeup.continuous.words import signal_steps, stage_steps
from symgame.writeup.continuous.words.phrases import in_terms
from symgame.writeup.narration.voice import Voice, joined_up, tell
from symgame.writeup.plots.windows import name_of
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.textbook.formulas import math, written


def sections(answer: Signals, steps: Steps, work: Work) -> list[Section]:
    figures: list[Figure] = []
    with suppress(Undecided, ZeroDivisionError, OutOfBudget):
        figures = signal_figures(answer, main_values(answer), work) if only_reply(answer.parts) else []
    working = list(_working(answer, steps))
    before = len(working) - sum(isinstance(step, Criterion | FullInformation) for step in steps)  # these use the list
    task = "List all the equilibria in pure strategies, with beliefs that support them."
    listing = _summary(answer, steps) if answer.families and not answer.missing else equilibria_blocks(answer)
    found = [
        Section(SectionName.GAME, "The game", statement_blocks(answer.parts.shared, None)),
        *working[:before],
        Section(SectionName.EQUILIBRIA, heading(answer), listing, task),
        Section(SectionName.PICTURES, "", figures),
        *working[before:],
    ]
    return [section for section in found if section.blocks]


def _working(answer: Signals, steps: Steps) -> Iterator[Section]:
    voice, belief = Voice(answer.game, Shorthand(answer.game.domain), level=2), list[Block]()
    for step in steps:
        if isinstance(step, Belief):
            belief = joined_up(tell(step, voice))[1:]  # it opens the first stage
        elif isinstance(step, Part):
            title = stage_steps.heading(step, answer.game)
            task: Inline = ("Find ", title, ", for any signal and any belief about the type.")
            body = _with_averages(joined_up(stage_steps.body(step, voice)), answer, step.given)
            yield Section(SectionName.WORKING, title, [*belief, *body], task)
            belief = []
        elif isinstance(step, Deterrence | Pooling | Criterion | FullInformation):
            name = SectionName.BENCHMARK if isinstance(step, FullInformation) else SectionName.WORKING
            top, *body = joined_up(tell(step, voice))
            assert isinstance(top, Heading)
            yield Section(name, top.text, body, _question(step, answer))
        else:
            yield Section(SectionName.WORKING, "The method", joined_up(tell(step, voice)))


def _with_averages(blocks: list[Block], answer: Signals, given: Region) -> list[Block]:
    """A reply that is the average of the replies to each type is written as one: μh + (1 − μ)l."""
    parts, forms = answer.parts, {}
    letters = parts.belief_letters
    for reply in (
        mix[0] for family in (answer.receivers.families if answer.receivers else ()) for mix in family.play.values()
    ):
        if not reply.is_polynomial or {*letters}.isdisjoint(reply.variables):
            continue
        ends = [reply.substitute({x: Formula(int(x == sure)) for x in letters}) for sure in (*letters, None)]
        if (
            reply == dot(parts.belief, ends)
            and all(end.size == 1 and end.leading_sign > 0 for end in ends)
            and any(set(end.variables) & {*answer.game.parameters} for end in ends)
        ):
            weights = [
                *map(written, parts.belief[:-1]),
                n.Sum((n.Number(1), *(n.Negative(n.Letter(x.name)) for x in letters))),
            ]
            terms = (
                n.product_of([weight, *([] if end == 1 else [written(end)])]) for weight, end in zip(weights, ends)
            )
            forms[written(reply, given)] = forms[in_terms(reply, given)] = n.Sum(tuple(terms))
    return (
        [*n.rewritten(tuple(blocks), lambda part: forms.get(part) if isinstance(part, n.Sum) else None)]
        if forms
        else blocks
    )


def _question(step: Deterrence | Pooling | Criterion | FullInformation, answer: Signals) -> Inline:
    if isinstance(step, FullInformation):
        least = "least-cost " if any(case.trends for case in step.separating) else ""
        comparison = (
            f" Compare this with the {least}separating equilibrium, if there is one." if step.separating else ""
        )
        return f"What would each type choose if its type were known to all?{comparison}"
    if isinstance(step, Criterion):
        return "Which equilibria pass the intuitive criterion?"
    if isinstance(step, Deterrence):
        if step.is_cheap_talk:
            return "Which belief after an unsent message makes sure that no type gains by sending it?"
        gain = " How much can each type then get by deviating?" if step.fallbacks else ""
        return f"Which belief off the path best deters a deviation?{gain}"
    if step.kind != "semi-separating":
        where = ", and say for which values of the parameters they exist" if answer.game.parameters else ""
        least = " If there are several, which is the least-cost one, the best for every type?"
        return (
            f"Find all {step.kind} equilibria, if there are any{where}.{least * any(x.trends for x in step.least_cost)}"
        )
    return (signal_steps.heading(step), ": find all such equilibria, if there are any.")


def _summary(answer: Signals, steps: Steps) -> Blocks:
    """A row for each type in each equilibrium: its signal, the belief and the reply that it meets, and its payoff."""
    parts, game, rows = answer.parts, answer.game, list[tuple[Inline, ...]]()
    kinds = [kind for sender in parts.types for kind in sender.drawn]

    def column(choice: Choice) -> object:
        """A receiver who sees a further draw has a column for each of its outcomes."""
        return choice.player, choice.name, tuple(kind.label for kind in choice.types if kind not in kinds)

    moves = {column(c): c for c in (parts.signalled, *sorted(parts.types[0].later))}
    deterrence = next((step for step in steps if isinstance(step, Deterrence)), None)
    is_cheap_talk = deterrence and deterrence.is_cheap_talk
    for family, verdict in zip(answer.families, answer.verdicts):
        sent = (family.play[parts.copies[t][parts.types[t].node.choice]][0] for t, *_ in verdict.pools)
        is_renamed = is_cheap_talk and [*sent] != [*map(Formula, range(len(verdict.pools)))]
        if is_renamed and answer.question.selection is not Selection.ONE:
            continue
        inside, exists = game.domain & family.when, exists_for(family, game.domain)
        conditions = [math(exists, game.domain)] * (exists != Region.EVERYWHERE) + [
            signal_range(family.when, game.domain)
        ]
        for t, sender in enumerate(parts.types):
            made = {column(c): c for c in parts.copies[t].values() if c in family.play}
            signal, *replies = (
                choice_words(made[move], family.play[made[move]][0], inside) if move in made else NOT_MADE
                for move in moves
            )
            belief = parts.posterior(next(pool for pool in verdict.pools if t in pool)).values()
            play = (signal, *(math(chance, inside) for chance in belief), *replies)
            kind, where = "" if t else kind_of(verdict.pools), conditions[t] if conditions[t:] else ""
            rows.append((kind, type_name(sender.drawn), *play, Math(net_of_signal(verdict.earned[t], inside)), where))
    signal, *replies = (game.players[c.player] if c.labels else name_of(c.variable) for c in moves.values())
    payoff = f"{game.players[parts.sender]}'s {'cost' if game.costs else 'payoff'}"
    header = ("", "type", signal, *map(name_of, parts.belief_letters), *replies, payoff, "condition")
    support = [*off_path_lines(answer)]
    if is_cheap_talk:
        support = [
            "An unsent message gets the belief and the reply of one that is sent. Renaming the messages gives the "
            "other equilibria. Where all types pool, talk changes nothing: that is a babbling equilibrium."
        ]
    elif deterrence and deterrence.holding:
        support = [("Off the path, ", holding_words(deterrence), ", supports every equilibrium.")]
    beliefs = Paragraph(joined(support, " "))
    width = len(header) - all(family.when == Region.EVERYWHERE for family in answer.families)
    grid = Grid(header[:width], tuple(row[:width] for row in rows), stub=2)
    return (grid, *absence_blocks(answer), beliefs, *left_open(answer))
