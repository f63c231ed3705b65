"""Shortens the working of a tree to a handout's length, by leaving out cases that say nothing new."""

from contextlib import suppress
from dataclasses import replace

from symgame.algebra import Formula, Region, Undecided, intersection, simplify, union, without
from symgame.algebra.generic import is_on_knife_edge
from symgame.working.claims import Rearrangement
from symgame.working.finite.by_outcome import for_some
from symgame.working.finite.records.choices import (
    Beliefs,
    Chooses,
    Cutoff,
    Decided,
    Eliminates,
    Exists,
    Named,
    Requires,
    Tie,
)
from symgame.working.finite.records.results import Found, OffPathReply
from symgame.working.finite.search.search_state import are_probabilities, unknowns_in
from symgame.working.steps import Begin, Distribution, Gap, Mover, Omitted, Split, Step, Steps, Subcase, Topic, every


def in_brief(working: Steps, domain: Region) -> Steps:
    with_rules = {step.options.mover for step in every(Cutoff, working)}
    beliefs = [belief for step in every(Beliefs, working) for belief in step.beliefs]

    most_worked = 1 if len(domain.variables) < 2 else 0  # inequalities at a tie; several parameters have many ties

    def brief(case: Subcase) -> Subcase:
        """A case that needs an equation among the parameters stops where it would split again."""
        steps = tuple(step for step in shortened(case.steps) if step != Begin(Topic.TRUNCATED_GAME))
        if beliefs:
            return replace(case, steps=_without_long_ties(steps, case.when, most_worked))
        first = steps[0] if steps else None
        is_tie = isinstance(first, Chooses) and first.indifferent and is_on_knife_edge(case.when)
        if is_tie and isinstance(steps[-1], Split) and any(every(Found, steps)):
            steps = (*steps[:-1], Omitted(Gap.TIES))
        return replace(case, steps=steps)

    def instead_of(split: Split) -> Steps:
        inner = [each for case in split.cases for each in case.steps]
        if _is_off_the_path(split, with_rules):
            with suppress(Undecided):
                return (_as_one(list(every(Found, split)), beliefs, domain),)
        if all(
            isinstance(each, Chooses | Exists | Decided | Eliminates | Named | Found) for each in inner
        ):  # the equilibria say the same
            return tuple(_with_its_tie(found, case) for case in split.cases for found in every(Found, case))
        cases = [*map(brief, split.cases)]
        ties = [case for case in cases if not case.supposing and _is_cut_short(case)]
        if ties[1:]:
            steps = (Omitted(Gap.BORDERLINE, sum(step.count for step in every(Omitted, tuple(ties)))),)
            last = replace(ties[0], steps=steps, when=union(case.when for case in ties))
            cases = [*(case for case in cases if case not in ties), last]
        return (Split(tuple(cases)),)

    def shortened(steps: Steps) -> tuple[Step, ...]:
        aside = union(step.when for step in steps if isinstance(step, Tie) and not step.mover)
        steps = tuple(_apart_from(aside, step, domain) for step in steps) if aside.cells else steps
        return tuple(new for step in steps for new in (instead_of(step) if isinstance(step, Split) else (step,)))

    return shortened(working)


def _is_cut_short(case: Subcase) -> bool:
    return len(case.steps) == 1 and any(step.gap is Gap.BORDERLINE and step.count for step in every(Omitted, case))


def _without_long_ties(steps: Steps, when: Region, most_worked: int) -> Steps:
    """A case ends where it comes to need an equation among the parameters, unless the rest is short."""
    needs = [
        when,
        *(s.claim.result if isinstance(s, Requires) and isinstance(s.claim, Rearrangement) else when for s in steps),
    ]
    start = next((i for i, region in enumerate(needs) if region.cells and is_on_knife_edge(region)), len(steps))
    rest = steps[start:]
    if not any(every(Split, rest)) and len([*every(Rearrangement, rest)]) <= most_worked:
        return steps
    gaps = [*every(Omitted, rest)]
    if any(step.gap is not Gap.BORDERLINE for step in gaps):
        return steps
    return (*steps[:start], Omitted(Gap.BORDERLINE, len([*every(Found, rest)]) + sum(step.count for step in gaps)))


def _apart_from(ties: Region, step: Step, domain: Region) -> Step:
    """Mirror images get the same range, though the search reached the tie in only one of them."""
    if isinstance(step, Split):
        cases = (replace(case, steps=tuple(_apart_from(ties, s, domain) for s in case.steps)) for case in step.cases)
        return Split(tuple(cases))
    if not isinstance(step, Found | Exists) or unknowns_in(map(Formula, step.when.variables)):
        return step
    strict = simplify(without(step.when, ties), domain)
    return (
        replace(step, when=strict)
        if len(strict.cells) == 1 and len(strict.cells[0]) <= sum(map(len, step.when.cells))
        else step
    )


def _with_its_tie(found: Found, case: Subcase) -> Found:
    """The equation that fixed a probability is the case's condition, though the letter is gone."""
    return (
        replace(found, when=found.when & case.when)
        if unknowns_in(case.when.equations) and not case.supposing
        else found
    )


def _is_off_the_path(split: Split, with_rules: set[Mover]) -> bool:
    """Whether the cases only match replies off the path with their beliefs, by rules that were worked out before."""
    found = list(every(Found, split))
    unreached = {belief.mover for belief in found[0].beliefs} & with_rules if found else set()
    movers = {step.mover for step in every(Requires, split)}
    movers |= {play.mover for case in every(Subcase, split) for play in case.supposing}
    paths = {tuple(play for play in each.plays if play.mover not in unreached) for each in found}
    return bool(unreached) and movers <= unreached and len(paths) == 1 and not any(every(Omitted, split))


def _as_one(found: list[Found], beliefs: list[Distribution], domain: Region) -> Found:
    unreached = {belief.mover for belief in found[0].beliefs}
    path = tuple(play for play in found[0].plays if play.mover not in unreached)
    letters = unknowns_in(odds for each in found for play in (*each.plays, *each.beliefs) for odds in play.odds)
    free = [belief for each in found if not each.fixed_beliefs for belief in each.beliefs]
    given = domain & are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in letters)
    given &= are_probabilities(belief.odds for belief in free if len(belief.odds) > 2)
    when = for_some(letters - unknowns_in(every(Formula, path)), (each.when for each in found), given)
    replies = (
        OffPathReply(
            tuple(play for play in each.plays if play not in path),
            intersection([simplify(each.when, given & when), *(value.region for value in each.fixed_beliefs)]),
        )
        for each in found
    )
    held = tuple(belief for belief in beliefs if belief.mover in unreached)
    return Found(path, held, found[0].payoffs, when, replies=tuple(replies))
