"""The sections of the lecture notes and exercise sheet for a signalling game."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Formula, Region, Undecided, dot
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Block, Blocks, Figure, Grid, Heading, Inline, Math, Paragraph, joined, listed
from symgame.solve.answers import Selection
from symgame.solve.continuous.signals.equilibria import Signals, Verdict, kind_of
from symgame.solve.work import OutOfBudget, Work
from symgame.working.continuous.disclosure import CutOff
from symgame.working.continuous.records import Part
from symgame.working.continuous.signal_benchmarks import FullInformation
from symgame.working.continuous.signal_criterion import Criterion
from symgame.working.continuous.signal_replies import Guess
from symgame.working.continuous.signals import DISCLOSURE, Belief, Deterrence, Pooling, exists_for
from symgame.working.steps import Steps
from symgame.writeup.continuous.equilibria import equilibria_blocks, heading, left_open
from symgame.writeup.continuous.plots.example import main_values
from symgame.writeup.continuous.rows import NOT_MADE
from symgame.writeup.continuous.signals.answer import (
    absence_blocks,
    choice_words,
    net_of_signal,
    off_path_lines,
    type_name,
    types_words,
)
from symgame.writeup.continuous.signals.plots import only_reply, signal_figures
from symgame.writeup.continuous.signals.ranges import signal_range
from symgame.writeup.continuous.signals.statement import rules_blocks
from symgame.writeup.continuous.signals.welfare import ban_section, talk_sections
from symgame.writeup.continuous.words import stage_steps
from symgame.writeup.continuous.words.phrases import in_terms
from symgame.writeup.continuous.words.signal_steps import holding_words
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Voice, joined_up, tell
from symgame.writeup.plots.windows import name_of
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.textbook.formulas import math, written

REVEALED = {"separating": "fully revealing", "semi-separating": "partly revealing", "pooling": "pooling"}


def sections(answer: Signals, steps: Steps, work: Work) -> list[Section]:
    figures: list[Figure] = []
    with suppress(Undecided, ZeroDivisionError, OutOfBudget):
        figures = signal_figures(answer, main_values(answer), work) if only_reply(answer.parts) else []
    working = list(_working(answer, steps))
    before = len(working) - sum(isinstance(step, Criterion | FullInformation) for step in steps)  # these use the list
    task = "List all the equilibria in pure strategies, with beliefs that support them."
    listing = _summary(answer, steps) if answer.families and not answer.missing else equilibria_blocks(answer)
    found = [
        Section(SectionName.GAME, "The game", rules_blocks(answer.parts)),
        *working[:before],
        Section(SectionName.EQUILIBRIA, heading(answer), listing, task),
        Section(SectionName.PICTURES, "", figures),
        *working[before:],
        *_who_gains(answer, steps),
    ]
    return [section for section in found if section.blocks]


def _who_gains(answer: Signals, steps: Steps) -> list[Section]:
    with suppress(Undecided):
        if bans := [step.ban for step in steps if isinstance(step, FullInformation) and step.ban]:
            return [ban_section(bans[0], answer)]
        rows = [*_listed(answer, steps)]
        if _is_cheap_talk(steps) and rows and not rows[-1][2].pools[1:]:
            return [*talk_sections([(name, family) for name, family, _ in rows], answer)]
    return []


def _is_cheap_talk(steps: Steps) -> bool:
    return any(isinstance(step, Deterrence) and step.is_cheap_talk for step in steps)


def _is_disclosure(steps: Steps) -> bool:
    return any(isinstance(step, Pooling) and step.kind == DISCLOSURE for step in steps)


def _listed(answer: Signals, steps: Steps) -> Iterator[tuple[str, Family[Choice], Verdict]]:
    """Each equilibrium with its name. Cheap talk is listed for one way to name the messages."""
    rows = [*zip(answer.families, answer.verdicts)]
    if _is_cheap_talk(steps) and answer.question.selection is not Selection.ONE:
        rows = [(f, v) for f, v in rows if all(answer.sent(f, pool[0]) == k for k, pool in enumerate(v.pools))]
    kinds = [kind_of(answer.told_apart(*row)) for row in rows]
    if _is_disclosure(steps):  # if no one replies to a label, the rules do not say what it reveals
        kinds = [REVEALED[kind] if answer.parts.revealing else "equilibrium" for kind in kinds]
    for i, (kind, row) in enumerate(zip(kinds, rows), 1):
        is_numbered = 1 < kinds.count(kind) <= 26 and (_is_cheap_talk(steps) or _is_disclosure(steps))
        yield f"{kind} {chr(ord('A') + kinds[:i].count(kind) - 1)}" if is_numbered else kind, *row


def _working(answer: Signals, steps: Steps) -> Iterator[Section]:
    voice, belief = Voice(answer.game, Shorthand(answer.game.domain), level=2), list[Block]()
    parts = answer.parts

    def reply(title: Inline, body: list[Block], needs_belief: bool, names_label: bool) -> Section:
        """The belief is introduced where it is first needed."""
        opening, cases = [], "" if names_label or parts.signalled.labels else "any signal and "
        if needs_belief:
            opening, belief[:] = [*belief], []
        task = ("Find ", title, f", for {cases}any belief about the type." if needs_belief else ".")
        return Section(SectionName.WORKING, title, [*opening, *body], task)

    for step in steps:
        if isinstance(step, Belief):
            belief += joined_up(tell(step, voice))[1:]
        elif isinstance(step, Part):
            title = stage_steps.heading(step, answer.game)
            body = _with_averages(joined_up(stage_steps.body(step, voice)), answer, step.given)
            yield reply(title, body, bool(parts.unsure & {*step.choices}) or not step.types, bool(step.moves))
        elif isinstance(step, Guess):
            top, *body = joined_up(tell(step, voice))
            assert isinstance(top, Heading)
            yield reply(top.text, body, bool(step.belief), bool(step.after))
        elif isinstance(step, CutOff | Deterrence | Pooling | Criterion | FullInformation):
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


def _question(step: CutOff | Deterrence | Pooling | Criterion | FullInformation, answer: Signals) -> Inline:
    if isinstance(step, CutOff):
        label = action(step.signal.labels[step.label])
        return ("What does each type get by choosing ", label, "? Which types gain most from that choice?")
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
    if step.kind == DISCLOSURE:
        where = ", and for which values of the parameters" if answer.game.parameters else ""
        if not (free := answer.parts.belief_free) or step.signal.labels[2:]:
            return f"Which choices by the types can be part of an equilibrium{where}?"
        return ("Which types can choose ", action(step.signal.labels[min(free)]), f" in an equilibrium{where}?")
    if step.kind != "semi-separating":
        where = ", and say for which values of the parameters they exist" if answer.game.parameters else ""
        least = " If there are several, which is the least-cost one, the best for every type?"
        return (
            f"Find all {step.kind} equilibria, if there are any{where}.{least * any(x.trends for x in step.least_cost)}"
        )
    sharing = joined(((types_words(pool), " send the same signal") for pool in step.pools if pool[1:]), ", and ")
    return ("Is there an equilibrium in which only ", sharing, "? Find all that there are.")


def _summary(answer: Signals, steps: Steps) -> Blocks:
    """A row for each type in each equilibrium: its signal, the belief and the reply that it meets, and its payoff."""
    parts, game, rows = answer.parts, answer.game, list[tuple[Inline, ...]]()
    kinds = [kind for sender in parts.types for kind in sender.drawn]

    def column(choice: Choice) -> tuple[int, str, tuple[str, ...]]:
        """A receiver who sees a further draw has a column for each of its outcomes."""
        return choice.player, choice.name, tuple(kind.label for kind in choice.types if kind not in kinds)

    moves = {column(c): c for c in (parts.signalled, *sorted(parts.types[0].later))}
    deterrence = next((step for step in steps if isinstance(step, Deterrence)), None)
    is_cheap_talk, is_disclosure = _is_cheap_talk(steps), _is_disclosure(steps)
    for name, family, verdict in _listed(answer, steps):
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
            is_moot = is_disclosure and answer.sent(family, t).number in parts.belief_free
            play = (signal, *(NOT_MADE if is_moot else math(chance, inside) for chance in belief), *replies)
            kind, where = "" if t else name, conditions[t] if conditions[t:] else ""
            rows.append((kind, type_name(sender.drawn), *play, Math(net_of_signal(verdict.earned[t], inside)), where))
    # A column holds the choice of every type, so its name has no type's subscript.
    letters = (c.variable if column(c)[2] else c.variable._replace(name=c.name) for c in moves.values())
    signal, *replies = (game.players[c.player] if c.labels else name_of(x) for c, x in zip(moves.values(), letters))
    payoff = f"{game.players[parts.sender]}'s {'cost' if game.costs else 'payoff'}"
    header = ("", "type", signal, *map(name_of, parts.belief_letters), *replies, payoff, "condition")
    support = [*off_path_lines(answer)]
    if is_disclosure:
        free = listed((action(parts.signalled.labels[k]) for k in sorted(parts.belief_free)), "or")
        why = "the type is known" if parts.revealing else "no reply turns on it"
        support.insert(0, ("No belief is needed after ", free, f", since {why}."))
        kinds_found = {kind_of(answer.told_apart(*each)) for each in zip(answer.families, answer.verdicts)}
        if parts.revealing and kinds_found == {"separating"}:
            support.append("Every equilibrium reveals the type, though disclosure is voluntary. This is unravelling.")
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
