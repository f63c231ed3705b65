"""The words for equilibria found and checked, why the list is complete, and what the working leaves out."""

import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import cast

from symgame.algebra import Formula, Kind, Region, Signs, Undecided, Variable, exists, implies, simplify, where
from symgame.algebra.writing import notation as n
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Heading, Inline, Items, Math, Paragraph, Strong, joined, listed
from symgame.working.finite.records.choices import Beliefs, LinearSystem, Positive, Solved
from symgame.working.finite.records.payoff_tables import Marks
from symgame.working.finite.records.results import (
    AllFound,
    Complete,
    Found,
    Listed,
    OffPathReply,
    Reason,
    StatesApart,
    Verified,
)
from symgame.working.finite.search.search_state import are_probabilities, mover_at, unknowns_in
from symgame.working.roots import completed_power
from symgame.working.steps import Distribution, Gap, Mover, Omitted, Steps, every
from symgame.writeup.finite.introduction import names_in_use
from symgame.writeup.finite.words.belief_steps import weights, whereabouts
from symgame.writeup.narration.narrator import as_an_item
from symgame.writeup.narration.root_lines import root_statement
from symgame.writeup.narration.voice import (
    Told,
    Voice,
    action,
    capitalised,
    counted,
    letters_wanted,
    more,
    paragraph,
    tell,
)

LONGEST_PAYOFF = 40  # a longer one is left to the table of equilibria
MOST_PLAYS = 6  # past this, play in the subgames that were tabulated is not repeated
MOST_PLAYS_OFF_THE_PATH = 3  # past this, neither is play in the subgames that are not reached

# The other reasons why the list is complete are plain from the working itself.
REASONS = {
    Reason.CUT: "All equilibria of a subgame pay the same, so replacing it by its payoffs loses none.",
    Reason.CONSISTENCY: "All these beliefs are consistent, so the equilibria are also sequential.",
    Reason.ALL_REACHED: "Here Bayes' rule fixes every belief, whatever is played. "
    "So the perfect Bayesian equilibria are just the subgame-perfect ones.",
    Reason.KUHN: "By Kuhn's theorem, a mix of strategies plays just like some probabilities at the information sets. "
    "So the tree has the equilibria of its table, with any play where a player's own moves never lead.",
}
GAPS = {
    Gap.TIE_BREAKS: "The ways to break ties are too many to go through. Instead each distinct subgame is solved once, "
    "from the last ones back, for every payoff that its equilibria can give. Play is an equilibrium exactly if it goes "
    "on with one in each subgame, and no one gains by deviating before the next subgame begins. So a course of play "
    "holds if the subgames off its path have equilibria that deter every deviation.",
    Gap.THREATS: "Whole strategies are too many to go through. A course of play is that of a Nash equilibrium exactly "
    "if no one gains by leaving it when the others then hold that player to the minmax payoff of the subgame that "
    "follows. These payoffs, and then the courses, are found from the last subgames back.",
    Gap.SEARCH: "The cases are too many to print. A computer has gone through them all, "
    "in exact arithmetic, so the final list is complete.",
    Gap.MIXED_CANDIDATES: "The candidates in which a type mixes are too many to print, so only the pure ones follow. "
    "A computer has tried them all, so the final list is complete.",
    Gap.SELECTION: "The solver's search for this list is not printed.",
    Gap.KNIFE_EDGES: "The parameters are taken to be generic, so cases that need an equation among them are set aside.",
    Gap.TIES: "Working back from each case in the same way gives the equilibria at this tie.",
    Gap.SUBGAMES: "Solving the subgames takes too many cases to print.",
    Gap.TABLE: "What is left is too large for a table, so only actions were compared. "
    "A strategy that is beaten only by a change at several sets at once may remain.",
    Gap.DEVIATIONS: "There are too many changes of strategy to print. "
    "The solver finds each player's best one, from the last move back to the first.",
    Gap.EQUATIONS: "The lines that solve the remaining equations are too long to print.",
    Gap.BELIEFS: "These comparisons leave beliefs out. The solver tries every belief, and none makes all play optimal.",
    Gap.CONSISTENCY: "The working below finds the perfect Bayesian equilibria. Some are not sequential, since no small "
    "trembles lead to their beliefs. The solver decides that exactly, and its working for it is not printed.",
}
MIXED_LEFT_OUT = (
    "We do not derive the mixed equilibria, since there are too many supports to try by hand. "
    "They were found by computer, in exact arithmetic, and the final list has them all."
)


def strategy(player: str, moves: Sequence[tuple[Mover, Inline, bool]], voice: Voice) -> tuple[str, Inline]:
    """From each set, what is played there, and whether that is a mix. Types that mix or move again have a clause."""
    index = voice.game.players.index(player)
    sets, types = cast(FiniteGame, voice.game).shape.information_sets(index), voice.game.type_labels(index)
    is_constant, has_mix = len({move for _, move, _ in moves}) == 1 < len(moves), any(mix for _, _, mix in moves)
    if is_constant and len(moves) == len(sets):
        return (player, (" always plays ", moves[0][1]))
    if is_constant and {mover.knowing for mover, _, _ in moves} == types:
        return (player, (" plays ", moves[0][1], ", whatever the type"))
    if not has_mix and (plan := voice.by_type([(mover, move) for mover, move, _ in moves])):
        return (player, (" plays ", plan))
    moves_again = any(mover.knowing not in types for mover, _, _ in moves)
    if not (all(voice.type_of(mover) for mover, _, _ in moves) and (has_mix or moves_again)):
        return (player, (" plays ", _in_turn([(move, voice.place(mover)) for mover, move, _ in moves], has_mix)))
    clauses: list[Inline] = []
    for kind, group in itertools.groupby(moves, key=lambda move: voice.type_of(move[0])):
        own = [(move, voice.place_of_type(mover)) for mover, move, _ in group]
        plan = _in_turn(own, not own[0][1] or has_mix)
        voice.spoken_of.clear()
        clauses.append(voice.named(Mover(player, kind), (" plays ", plan)))
    voice.spoken_of.clear()
    return ("", joined(clauses, "; ") if len(clauses) < len(moves) else _in_turn(clauses, True))


def _in_turn(parts: Sequence[Inline], with_comma: bool) -> Inline:
    return (joined(parts[:-1]), ", and ", parts[-1]) if with_comma and parts[1:] else listed(parts)


def by_player(plays: Sequence[Distribution], voice: Voice) -> Inline:
    """Such as: Earp plays Draw; Stranger plays Draw if gunslinger and Wait if cowpoke."""
    clauses = [
        strategy(player, [(play.mover, voice.mix(play), bool(play.support[1:])) for play in own], voice)
        for player, own in itertools.groupby(plays, key=lambda play: play.mover.player)
    ]
    if len(clauses) == len(voice.game.players) > 1 and len({verb for _, verb in clauses}) == 1 and clauses[0][0]:
        return ("each player", clauses[0][1])
    if own := voice.shared_by_all(plays):
        return ("each player plays ", _in_turn([(voice.mix(play), voice.place(play.mover)) for play in own], True))
    merged: list[Inline] = []
    for verb, run in itertools.groupby(clauses, key=lambda clause: clause[1]):
        names = [name for name, _ in run]
        if names[1:] and all(names) and isinstance(verb, tuple) and verb[0] == " plays ":
            merged.append((listed(names), " each play ", verb[1:]))
        else:
            merged += [(name, verb) for name in names]
    return joined(merged, "; ")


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
            if _is_unrestricted(group, beliefs):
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


def _is_unrestricted(ways: Sequence[OffPathReply], beliefs: Sequence[Distribution]) -> bool:
    """Whether each of two actions and every mix will do, on the right side of one cutoff for the belief."""
    play = ways[0].plays[0]
    names = {letter.name for own in beliefs if own.mover == play.mover for letter in unknowns_in(own.odds)}
    if len(names) != 1 or len(play.labels) != 2 or len(ways) != 3 or any(way.when.cells[1:] for way in ways):
        return False
    cutoffs = []
    for way in ways:
        ends = [odds * sign for odds in way.plays[0].odds for sign in (1, -1)]
        cutoffs += [c.polynomial for cell in way.when.cells for c in cell if c.polynomial not in ends]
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


def _on_parameters(region: Region) -> Region:
    """What the region says of the parameters alone."""
    cells = (tuple(c for c in cell if c.polynomial.variables[-1].kind is not Kind.FREE) for cell in region.cells)
    return Region.of(cells) if len(region.cells) == 1 else Region.EVERYWHERE


def _room_for(letters: Sequence[Variable], when: Region, voice: Voice) -> Region:
    """What the parameters must meet, beyond what has been said of them, for probabilities to lie in the region."""
    unknowns = sorted(unknowns_in(map(Formula, when.variables)))
    if not unknowns or not set(unknowns) <= set(letters) or len(unknowns) == len(when.variables):
        return Region.EVERYWHERE
    given = voice.game.domain & _on_parameters(voice.case) & _on_parameters(when)
    in_range = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in unknowns)
    try:
        return simplify(exists(when & in_range & given, unknowns), given)
    except Undecided:
        return Region.EVERYWHERE


def _as_a_root(when: Region, voice: Voice) -> tuple[n.Statement | None, Region]:
    """Such as x = 1 − √(c/v), if an equation fixes the one probability, and what is left of the region."""
    letters, given = list(unknowns_in(map(Formula, when.variables))), voice.game.domain
    equations = [equation for equation in when.equations if unknowns_in([equation])]
    if len(letters) != 1 or len(equations) != 1:
        return None, when
    in_range = given & are_probabilities([(Formula(letters[0]), 1 - Formula(letters[0]))])
    with suppress(Undecided):
        somewhere = simplify(exists(when & in_range, letters), given)
        power = completed_power(equations[0], in_range)
        root = root_statement(power, voice.expression) if power else None
        if root and implies(in_range & somewhere & where(equations[0], Signs.EQ), when):
            return root, somewhere
    return None, when


@tell.register
def _found(step: Found, voice: Voice) -> Told:
    plays = [play for play in step.plays if len(play.labels) > 1]
    later = ""
    if Beliefs in voice.said:  # every candidate has the same last moves
        game = cast(FiniteGame, voice.game)
        roots = subgame_roots(game.shape)[1:]
        last = {mover_at(game, at) for at, nodes in game.shape.members.items() if nodes[0] in roots}
        earlier = [play for play in plays if play.mover not in last or play.support[1:]]
        plays, later = earlier, "; the rest is as above" if earlier != plays else ""
    rest, on_path = later, [play for play in plays if play.mover not in step.aside or unknowns_in(play.odds)]
    if len(plays) > max(MOST_PLAYS_OFF_THE_PATH, len(voice.game.players)) and len(on_path) < min(
        len(plays) - 1, MOST_PLAYS + 1
    ):
        plays, rest = on_path, ". Elsewhere, play is as above"
    elif len(plays) > MOST_PLAYS and any(play.mover in voice.tabulated for play in plays):
        plays, rest = [play for play in plays if play.mover not in voice.tabulated], "; the rest is as above"
    shown = step.plays if step.replies else (*step.plays, *step.beliefs)
    letters = sorted(unknowns_in(odds for play in shown for odds in play.odds))
    loose = [voice.formula(Formula(v)) for v in letters if v not in step.when.variables]
    is_pinned = all(
        any(c.signs is Signs.EQ and c.polynomial.variables[-1] in letters for c in cell) for cell in step.when.cells
    )
    bounds: list[Inline] = []
    root, when = _as_a_root(step.when, voice)
    if voice.depth == 1 and voice.case != Region.EVERYWHERE and not unknowns_in(map(Formula, voice.case.variables)):
        own = simplify(when, voice.game.domain & voice.case)  # the label of the case has just said the rest
        when = own if _on_parameters(own) == Region.EVERYWHERE else when
    if when != Region.EVERYWHERE:
        bounds.append(_shared_first(when, voice.game.domain & voice.case & _on_parameters(step.when), voice))
    if loose:
        bounds.append(("any ", listed(loose)))
    are_several = step.replies or (letters and not is_pinned) or isinstance(root, n.AnyOf)
    opening = (
        Strong("Equilibria" if are_several else "Equilibrium"),
        (" for ", joined(bounds, " and " if sum(map(len, when.cells)) < 2 else ", and ")) if bounds else "",
        ": ",
    )
    play = (by_player(plays, voice), rest) if plays else "the players choose as above"
    yield paragraph(opening, play, (". Here ", Math(root)) if root else "", ".")
    if not root and (needed := _room_for(letters, step.when, voice)) != Region.EVERYWHERE:
        bounded = [voice.formula(Formula(letter)) for letter in letters if letter in step.when.variables]
        some = ("probabilities ", listed(bounded), " meet") if bounded[1:] else ("probability ", bounded[0], " meets")
        yield more("Some ", some, " that condition exactly when ", voice.region(needed), ".")
    if step.fixed_beliefs:
        yield more("Off the path, ", listed(map(voice.relation, step.fixed_beliefs)), ".")
    if any(len(paid.terms) > 1 for paid in step.sums):
        sums = [voice.expansion(paid) for paid in step.sums[: 1 if voice.game.zero_sum else None]]
        each = listed((player, f" {voice.gets} ", paid) for player, paid in zip(voice.game.players, sums))
        is_alike = len(sums) > 1 and len(set(step.payoffs)) == 1
        yield more("Averaging over nature's draws, ", (f"each {voice.gets} ", sums[0]) if is_alike else each, ".")
    elif not is_pinned and all(voice.ink([payoff]) <= LONGEST_PAYOFF for payoff in step.payoffs):
        yield more(voice.payoffs(step.payoffs), ".")
    if step.replies:
        yield from off_the_path(step.replies, step.beliefs, voice)


def _shared_first(when: Region, given: Region, voice: Voice) -> Inline:
    """What all the alternatives have in common is said once."""
    shared = tuple(c for cell in when.cells[:1] for c in cell if all(c in other for other in when.cells))
    if len(when.cells) < 2 or not shared:
        return voice.region(when, given)
    rest = Region.of(tuple(c for c in cell if c not in shared) for cell in when.cells)
    return (voice.region(Region((shared,)), given), ", provided ", voice.region(rest, given))


@tell.register
def _listed(step: Listed, voice: Voice) -> Told:
    mixing = [play for play in step.plays if len(play.support) > 1]
    pure = [play for play in step.plays if len(play.support) == 1]
    if step.kind:
        yield paragraph(
            Strong((step.kind.capitalize(), voice.condition(", for ", step.when), ":")),
            " ",
            by_player(step.plays, voice),
            ".",
        )
        return
    voice.spoken_of.clear()
    players = list(dict.fromkeys(play.mover.player for play in mixing))
    title = (
        listed(players),
        " mixes" if len(players) == 1 else " mix",
        f" at {counted(len(mixing), 'information set')}" if len(mixing) > len(players) else "",
    )
    in_full = joined(map(voice.uses, mixing), "; ")
    name = "A pure equilibrium" if mixing or voice.is_new(Listed) else "Another pure equilibrium"
    yield Heading(name if not mixing else capitalised(in_full) if len(mixing) <= 2 else title, voice.level + 1)
    if 0 < len(pure) <= MOST_PLAYS:
        yield more("Here ", by_player(pure, voice), ".")
    voice.spoken_of.clear()
    if step.when != Region.EVERYWHERE and all(variable.kind is not Kind.FREE for variable in step.when.variables):
        yield more("This is an equilibrium for ", voice.region(step.when), ".")


@tell.register
def _verified(step: Verified, voice: Voice) -> Told:
    for play in step.beliefs:
        yield more(voice.who(play.mover), " puts ", weights(play, voice), ".")
    labels = {tuple(option.action for option in options.options) for _, options, _ in step.choices}
    columns = labels.pop() if len(labels) == 1 else ()
    rows: list[tuple[Inline, ...]] = []
    for play, options, _ in step.choices:
        paid = [("" if columns else (o.action, ": "), voice.formula(o.payoff.value)) for o in options.options]
        marked = [Strong(one) if odds else one for one, odds in zip(paid, play.odds)]
        mover = (play.mover.player, voice.place(play.mover), "†" if options.weighted else "")
        rows.append((mover, voice.mix(play), *(marked if columns else [joined(marked, "; ")])))
    if rows:
        is_said = not unknowns_in(map(Formula, step.when.variables))  # `Listed` has given the range
        opening = "No one" if is_said else ("For ", voice.region(step.when), ", no one")
        shown = f"the expected {voice.payoff} of each action, with those in use in bold"
        yield paragraph(opening, f" gains by switching. The table gives {shown}:")
        yield Grid(("player", "plays", *(map(action, columns) if columns else [f"{voice.payoff}s"])), tuple(rows))
    if any(options.weighted for _, options, _ in step.choices):
        yield Paragraph("† With each node weighted by how likely it is to be reached.", explains="above")
    if step.skipped:
        yield more(f"The table leaves out {counted(step.skipped, 'more information set')}.")


@tell.register
def _all_found(step: AllFound, voice: Voice) -> Told:
    yield from ()  # the list has a section of its own


@tell.register
def _complete(step: Complete, voice: Voice) -> Told:
    if said := [words for reason, words in REASONS.items() if reason in step.reasons]:
        yield paragraph(" ".join(said))


@tell.register
def _omitted(step: Omitted, voice: Voice) -> Told:
    if step.gap is Gap.FAMILIES:
        yield paragraph("The other equilibria can be checked in the same way.")
    elif step.gap is Gap.BORDERLINE:
        result = "the borderline equilibria in the final list" if step.count else "no equilibrium"
        yield more("the ", "same checks then give ", result, ".")
    elif step.gap in (Gap.EQUATIONS, Gap.TIES):
        yield more(GAPS[step.gap])
    elif step.gap is Gap.KNIFE_EDGES:
        yield paragraph(GAPS[step.gap])
    elif step.gap is Gap.SEARCH and Marks in voice.said:
        yield paragraph(MIXED_LEFT_OUT if voice.is_new(step.gap) else "Here too we do not derive the mixed equilibria.")
    else:
        words = GAPS[step.gap] if voice.is_new(step.gap) else "Here too the cases are too many to print."
        yield paragraph(Strong("In summary only."), " ", words)


@letters_wanted.register
def _letters_wanted(game: FiniteGame, steps: Steps) -> tuple[list[Formula], list[Region], set[str]]:
    regions, systems = [step.when for step in every(Solved, steps)], list(every(LinearSystem, steps))
    if systems:
        regions += [step.when for step in every(Positive, steps)] + [step.when for step in every(Found, steps)]
    return [value for system in systems for _, value in system.values], regions, names_in_use(game)


@tell.register
def _states_apart(step: StatesApart, voice: Voice) -> Told:
    yield paragraph("Everyone sees the state before choosing, so each state is a game of its own.")
    items = (as_an_item(("In state ", action(label), "."), steps, voice) for label, steps in step.states)
    yield Items(tuple(items), numbered=not voice.depth)
    yield paragraph("An equilibrium of the whole game consists of one of these for each state, in any combination.")
