"""The replies off the path that support an outcome, and the beliefs that each needs."""

from collections.abc import Mapping, Sequence

from symgame.algebra import Formula, Region, implies
from symgame.render.document import Items, listed
from symgame.working.finite.records.results import (
    OffPathReply,
)
from symgame.working.finite.search.search_state import are_probabilities, unknowns_in
from symgame.working.steps import Distribution, Mover
from symgame.writeup.finite.words.belief_steps import whereabouts
from symgame.writeup.finite.words.strategies import by_player
from symgame.writeup.narration.voice import (
    Told,
    Voice,
    more,
    paragraph,
)


def off_the_path(ways: Sequence[OffPathReply], beliefs: Sequence[Distribution], voice: Voice) -> Told:
    """Each way to play at the sets that are not reached, with what it needs. Sets that are unrelated are told apart."""
    letters = {play.mover: set[str]() for play in ways[0].plays}
    for part in (*beliefs, *(play for way in ways for play in way.plays)):
        letters[part.mover] |= {letter.name for letter in unknowns_in(part.odds)}
    groups, rest = [], [*ways]
    for mover in letters:
        if rest[0].plays[1:] and (parts := _set_apart(mover, letters, rest, voice)):
            groups.append(parts[0])
            rest = parts[1]
    groups.append(rest)
    fixed = [group for group in groups if not group[1:] and group[0].when == Region.EVERYWHERE]
    opening = "Off the path, "
    if len(fixed) > 1 or (fixed and voice.type_of(fixed[0][0].plays[0].mover)):
        yield more(opening, by_player([play for group in fixed for play in group[0].plays], voice), ".")
        groups, opening = [group for group in groups if group not in fixed], ""
    for group in groups:
        mover, is_choice = group[0].plays[0].mover, len(group) > 1
        needs = [voice.condition(" (if " if is_choice else ", which needs ", way.when) for way in group]
        needs = [(need, ")") if need and is_choice else need for need in needs]
        if any(needs) and any(belief.mover == mover for belief in beliefs):
            needs = [need or " (with any belief)" for need in needs]
        if not group[0].plays[1:]:
            where = whereabouts(mover, voice)
            who = (where[1:], ", ", mover.player) if isinstance(where, tuple) else mover.player
            if _is_unrestricted(group, beliefs, voice.game.domain):
                yield more(opening, who, " may hold any belief, and play any best reply to it.")
                opening = ""
                continue
            options = listed(((voice.mix(way.plays[0]), need) for way, need in zip(group, needs)), "or")
            yield more(opening, who, " can play " if is_choice else " plays ", options, ".")
        elif is_choice:
            yield more("Off the path, any of these will do:" if opening else "For the rest, any of these will do:")
            yield Items(tuple((paragraph(by_player(way.plays, voice), need, "."),) for way, need in zip(group, needs)))
        else:
            yield more(opening, by_player(group[0].plays, voice), needs[0], ".")
        opening = ""


def _is_unrestricted(ways: Sequence[OffPathReply], beliefs: Sequence[Distribution], domain: Region) -> bool:
    """Whether each of two actions and every mix will do, on the right side of one cutoff for the belief."""
    play = ways[0].plays[0]
    names = {letter.name for own in beliefs if own.mover == play.mover for letter in unknowns_in(own.odds)}
    if len(names) != 1 or len(play.labels) != 2 or len(ways) != 3 or any(way.when.cells[1:] for way in ways):
        return False
    cutoffs = []
    for way in ways:
        ends = [odds * sign for odds in way.plays[0].odds for sign in (1, -1)]
        bounds = tuple(c for cell in way.when.cells for c in cell if unknowns_in([c.polynomial]))
        letters = map(Formula, unknowns_in(c.polynomial for c in bounds))
        if not implies(domain & are_probabilities((x, 1 - x) for x in letters) & Region.of([bounds]), way.when):
            return False
        cutoffs += [c.polynomial for c in bounds if c.polynomial not in ends]
    is_of_belief = all(names == {letter.name for letter in unknowns_in([cutoff])} for cutoff in cutoffs)
    return is_of_belief and len(cutoffs) == 3 and len({str(cutoff) for cutoff in cutoffs}) == 1


def _set_apart(
    mover: Mover, letters: Mapping[Mover, set[str]], ways: Sequence[OffPathReply], voice: Voice
) -> tuple[list[OffPathReply], list[OffPathReply]] | None:
    """The ways to play at this set and those for the others, if each of the first goes with each of the second."""
    if any(len(way.when.cells) != 1 for way in ways):
        return None
    sides: tuple[dict[object, OffPathReply], ...] = ({}, {})
    pairs = set()
    for way in ways:
        names = {c: {letter.name for letter in c.polynomial.variables} for c in way.when.cells[0]}
        own = [c for c in names if names[c] & letters[mover]]
        if any(names[c] & others for c in own for other, others in letters.items() if other != mover):
            return None
        keys = []
        for side, is_own in zip(sides, (True, False)):
            plays = tuple(play for play in way.plays if (play.mover == mover) == is_own)
            conditions = [c for c in names if (c in own) == is_own]
            keys.append((tuple(map(voice.mix, plays)), frozenset(voice.region(Region(((c,),))) for c in conditions)))
            side.setdefault(keys[-1], OffPathReply(plays, Region.of([tuple(conditions)])))
        pairs.add(tuple(keys))
    return ([*sides[0].values()], [*sides[1].values()]) if len(pairs) == len(sides[0]) * len(sides[1]) else None
