"""The words and tables for a search of pure equilibria by best replies, or by the numbers who use each action."""

from collections.abc import Iterable, Sequence

from symgame.algebra import Formula, Region, simplify, union, without
from symgame.algebra.generic import is_on_knife_edge
from symgame.render.document import Grid, Inline, Paragraph, Span, Strong, joined, listed
from symgame.working.finite.records.pure_search import (
    Candidate,
    CandidatesTested,
    CommonPlansTested,
    Distributed,
    Distributions,
    Plan,
    PureDistributions,
    PureProfiles,
    RepliesToEach,
)
from symgame.working.steps import Mover
from symgame.writeup.finite.words.common_plans import common_plan
from symgame.writeup.narration.names import profile
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


def _verdict(when: Region, voice: Voice) -> Inline:
    return Strong(voice.condition("if ", when) or "yes") if when.cells else "no"


def _when(regions: Sequence[Region], voice: Voice) -> list[tuple[Inline, ...]]:
    """A column with its header, or an empty one if the regions are all everywhere."""
    cells: list[Inline] = ["when", *(voice.condition("", when) or "always" for when in regions)]
    return [(cell,) if set(regions) != {Region.EVERYWHERE} else () for cell in cells]


def _types(types: Sequence[Mover]) -> tuple[Inline, ...]:
    return tuple(mover.knowing or "plays" for mover in types)


def _owners(types: Iterable[Sequence[Mover]]) -> list[Span]:
    return [Span(own[0].player, len(own)) for own in types]


@tell.register
def _replies_to_each(step: RepliesToEach, voice: Voice) -> Told:
    leader, example = step.types[0].player, step.replies[0][1]
    follower, labels = example[0].options.mover.player, [option.action for option in example[0].options.options]
    rows: list[tuple[Inline, ...]] = []
    for plan, replies in step.replies:
        for i, (options, best) in enumerate(replies):
            paid = (voice.formula(option.payoff.value) for option in options.options)
            separator = "; " if any(when != Region.EVERYWHERE for _, when in best) else " or "
            choice = joined(((label, voice.condition(" if ", when)) for label, when in best), separator)
            choice = "any" if len(best) == len(labels) > 2 and separator == " or " else choice
            rows.append((*(("",) * len(plan) if i else plan), options.mover.knowing or "–", *paid, Strong(choice)))
    yield Paragraph(
        f"Take each {'pure' if step.are_all else 'remaining'} strategy of {leader} in turn. To find the best reply "
        f"of {'each type of ' if example[1:] else ''}{follower}, compare the expected {voice.payoff}s:",
        explains="below",
    )
    groups = (*_owners([step.types]), Span(f"{follower}'s"), Span(f"{voice.payoff} from", len(labels)), Span(""))
    yield Grid((*_types(step.types), "type", *labels, "best reply"), tuple(rows), groups)


@tell.register
def _candidates_tested(step: CandidatesTested, voice: Voice) -> Told:
    leader, follower = (own[0].player for own in step.types)
    yield paragraph(f"It is left to ask whether {leader}'s strategy is in turn a best reply to {follower}'s.")
    if step.skips_ties:
        yield more(
            f"Where {follower} is indifferent, several replies may give both players the same {voice.payoff}s. "
            f"It is enough to test the one that makes a switch least attractive to {leader}."
        )
    yield from _tests(step.types, step.candidates, voice)


@tell.register
def _common_plans_tested(step: CommonPlansTested, voice: Voice) -> Told:
    player, kind = step.types[0].player, "pure" if step.are_all else "remaining"
    yield paragraph("In a symmetric equilibrium both players use the same strategy, so it is a best reply to itself.")
    yield more(f"Take each {kind} strategy in turn, and suppose that both use it.")
    yield more(f"By symmetry, it is enough to ask whether any type of {player} would switch.")
    yield from _tests([step.types], step.candidates, voice)
    for worked in step.worked:
        yield from common_plan(worked, step.types, voice)


def _tests(types: Sequence[Sequence[Mover]], candidates: Sequence[Candidate], voice: Voice) -> Told:
    """With the types of one player alone, the other plays the same."""
    leader = types[0][0].player
    yield Paragraph(f"The table gives what {leader} expects from each action, with the one in use in bold:", "below")

    def paid(plan: Plan, options: Iterable[Sequence[tuple[str, Formula]]]) -> Iterable[Inline]:
        for used, own in zip(plan, options):
            yield from (Strong(voice.formula(x)) if label == used else voice.formula(x) for label, x in own)

    rows = (
        (
            *one.plan,
            *(one.reply if types[1:] else ()),
            *paid(one.plan, ([(o.action, o.payoff.value) for o in own.options] for own in one.options)),
            _verdict(one.when, voice),
        )
        for one in candidates
    )
    options = candidates[0].options
    gets = (
        Span(
            f"{own.mover.knowing or leader} {voice.gets}" if options[1:] else f"{leader}'s {voice.payoff} from",
            len(own.options),
        )
        for own in options
    )
    labels = (option.action for own in options for option in own.options)
    header = (*(name for own in types for name in _types(own)), *labels, "equilibrium?")
    owners = _owners(types) if types[1:] else [Span("common strategy", len(types[0]))]
    yield Grid(header, tuple(rows), (*owners, *gets, Span("")))


@tell.register
def _pure_profiles(step: PureProfiles, voice: Voice) -> Told:
    found = sorted(step.equilibria, key=lambda one: is_on_knife_edge(one.when))
    if not found:
        yield paragraph("No candidate stands, so there is none.")
        return
    title, *whens = _when([one.when for one in found], voice)
    rows = ((*when, *one.plan, *one.reply, *map(voice.formula, one.payoffs)) for when, one in zip(whens, found))
    players = voice.game.players
    groups = (*(Span("") for _ in title), *_owners(step.types), Span(f"expected {voice.payoff}s", len(players)))
    yield Grid((*title, *_types(step.types[0]), *_types(step.types[1]), *players), tuple(rows), groups)
    if (left := simplify(without(voice.game.domain, union(one.when for one in found)), voice.game.domain)).cells:
        yield Paragraph((voice.condition("There is none for ", left), "."), "above")
    if step.has_more:
        ties = f"ties are broken, and has the same {voice.payoff}s."
        yield Paragraph(f"Every other pure equilibrium differs from one of these only in how {ties}", "above")
    if 0 < len(step.unplayed) < 3:
        pairs, verb = listed(map(profile, step.unplayed)), " are" if step.unplayed[1:] else " is"
        yield paragraph("So in these equilibria ", Strong((pairs, verb, " never played")), ", whatever nature draws.")


def _counts(row: Distributed, voice: Voice) -> tuple[Inline, ...]:
    paid = ("–" if payoff is None else voice.formula(payoff) for payoff in row.payoffs)
    return (*(voice.formula(Formula(count)) for count in row.counts), *paid)


def _count_groups(actions: Sequence[str], voice: Voice) -> tuple[Span, ...]:
    return Span("number who play", len(actions)), Span(f"{voice.payoff} of one who plays", len(actions))


def distribution_grid(table: Distributions, voice: Voice) -> Grid:
    rows = tuple(_counts(row, voice) for row in table.rows)
    return Grid(table.actions * 2, rows, _count_groups(table.actions, voice))


@tell.register
def _distributions(step: Distributions, voice: Voice) -> Told:
    best, function = ("least cost", "min") if voice.game.costs else ("best payoff", "max")

    def best_of(payoffs: Sequence[Formula]) -> Inline:
        written = joined(map(voice.formula, payoffs))
        return (f"{function}(", written, ")") if payoffs[1:] else written or "–"

    yield Paragraph(
        "The players are alike, so only the number who play each action matters. A player who switches leads play to "
        f"another row, with one more on the new action, and has the {voice.payoff} shown there. "
        "A row is an equilibrium exactly if no one does better by a switch.",
        explains="below",
    )
    rows = (
        (
            *_counts(row, voice),
            *(best_of(own) for own in row.switches),
            _verdict(row.when, voice),
        )
        for row in step.rows
    )
    groups = (*_count_groups(step.actions, voice), Span(f"{best} on leaving", len(step.actions)), Span(""))
    yield Grid((*step.actions * 3, "equilibrium?"), tuple(rows), groups, stub=len(step.actions))


@tell.register
def _pure_distributions(step: PureDistributions, voice: Voice) -> Told:
    found = sorted(step.equilibria, key=lambda row: is_on_knife_edge(row.when))
    if not found:
        yield paragraph("In every row someone gains by a switch, so there is no equilibrium in pure strategies.")
        return
    title, *whens = _when([row.when for row in found], voice)
    yield Paragraph("Any way of giving the actions to the players in these numbers is an equilibrium:", "below")
    rows = tuple((*when, *_counts(row, voice)) for when, row in zip(whens, found))
    yield Grid((*title, *step.actions * 2), rows, (*(Span("") for _ in title), *_count_groups(step.actions, voice)))
