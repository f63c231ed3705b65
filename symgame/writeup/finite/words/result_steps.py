"""The words for equilibria found and checked, why the list is complete, and what the working leaves out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from symgame.algebra import Formula, Kind, Region, Signs, Undecided, Variable, exists, implies, simplify, where
from symgame.algebra.writing import notation as n
from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Heading, Inline, Items, Math, Paragraph, Strong, joined, listed
from symgame.working.finite.records.choices import Beliefs, Solved
from symgame.working.finite.records.payoff_tables import Marks
from symgame.working.finite.records.results import (
    AllFound,
    Complete,
    Found,
    Guessed,
    Interchangeable,
    Listed,
    Reason,
    StatesApart,
    Verified,
)
from symgame.working.finite.records.supports import LinearSystem, Positive
from symgame.working.finite.search.search_state import are_probabilities, mover_at, unknowns_in
from symgame.working.roots import completed_power
from symgame.working.steps import Gap, Omitted, Steps, every
from symgame.writeup.finite.introduction import names_in_use
from symgame.writeup.finite.words.belief_steps import weights
from symgame.writeup.finite.words.off_path import off_the_path
from symgame.writeup.finite.words.strategies import by_player
from symgame.writeup.narration.names import action, counted
from symgame.writeup.narration.narrator import as_an_item
from symgame.writeup.narration.root_lines import root_statement
from symgame.writeup.narration.voice import BREAK, Told, Voice, capitalised, letters_wanted, more, paragraph, tell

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
INTERCHANGEABLE = (
    "In a zero-sum game, an equilibrium strategy is a best reply to every equilibrium strategy of the other player. "
    "Take an equilibrium from the table that plays every action in bold, and makes each other one strictly worse. "
    "Any equilibrium strategy is a best reply to this one, so it uses only actions in bold. "
    "And this one is a best reply to any equilibrium strategy, so the indifference conditions above always hold. "
    "The equilibria are therefore just the solutions of those conditions at which no one gains by switching. "
    "Only at an information set that a player's own moves rule out can play be different."
)
GAPS = {
    Gap.TIE_BREAKS: "The ways to break ties are too many to go through. Instead each distinct subgame is solved once, "
    "from the last ones back, for every payoff that its equilibria can give. Play is an equilibrium exactly if it goes "
    "on with one in each subgame, and no one gains by deviating before the next subgame begins. So a course of play "
    "holds if the subgames off its path have equilibria that deter every deviation.",
    Gap.THREATS: "Whole strategies are too many to go through. A course of play is that of a Nash equilibrium exactly "
    "if no one gains by leaving it when the others then hold that player to the minmax payoff of the subgame that "
    "follows. These payoffs, and then the courses, are found from the last subgames back.",
    Gap.SEARCH: "The cases are too many to go through by hand, so we state the equilibria without deriving them all.",
    Gap.MIXED_CANDIDATES: "The candidates in which a type mixes are too many to print, so only the pure ones follow. "
    "The final list is complete all the same.",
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


def _room_for_second(letters: Sequence[Variable], when: Region, voice: Voice) -> Told:
    """Bounds on one probability in terms of another may leave it no value, and so narrow the other's range."""
    if len(letters) != 2 or set(when.variables) != set(letters) or when.cells[1:] or when.equations:
        return
    first, second = letters
    given = are_probabilities([(Formula(first), 1 - Formula(first))])
    stated = Region((tuple(c for c in when.cells[0] if second not in c.polynomial.variables),))
    with suppress(Undecided):
        room = exists(when & given & are_probabilities([(Formula(second), 1 - Formula(second))]), [second])
        if second not in room.variables and not implies(given & stated, room):
            needed = voice.region(simplify(room, given))
            yield more("These bounds leave room for ", voice.formula(Formula(second)), " exactly when ", needed, ".")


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
        plays, rest = on_path, "; elsewhere, play is as above"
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
    if is_simultaneous(cast(FiniteGame, voice.game).shape):  # as in the list, no quotient is of two negative parts
        voice = replace(voice, short=voice.short.on(_on_parameters(voice.case) & _on_parameters(step.when)))
    play = (by_player(plays, voice), rest) if plays else "the players choose as above"
    yield paragraph(opening, play, (". Here ", Math(root)) if root else "", ".")
    if not root and (needed := _room_for(letters, step.when, voice)) != Region.EVERYWHERE:
        bounded = [voice.formula(Formula(letter)) for letter in letters if letter in step.when.variables]
        some = ("probabilities ", listed(bounded), " meet") if bounded[1:] else ("probability ", bounded[0], " meets")
        yield more("Some ", some, " that condition exactly when ", voice.region(needed), ".")
    if not root and not step.replies:
        yield from _room_for_second(letters, step.when, voice)
    if step.fixed_beliefs:
        yield more("Off the path, ", listed(map(voice.relation, step.fixed_beliefs)), ".")
    if any(len(paid.terms) > 1 for paid in step.sums) and voice.is_new(step.sums):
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
        marked = [Strong(one) if o.action in play.support else one for one, o in zip(paid, options.options)]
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
def _guessed(step: Guessed, voice: Voice) -> Told:
    yield paragraph("We guess which actions are used, and find the probabilities that make the players willing to mix.")
    if pure := [play for play in step.plays if not play.support[1:]]:
        yield more("Suppose that ", by_player(pure, voice), ". Suppose that they mix everywhere else.")
    yield BREAK


@tell.register
def _interchangeable(step: Interchangeable, voice: Voice) -> Told:
    yield paragraph(INTERCHANGEABLE)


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
