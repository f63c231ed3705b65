"""Where a given profile is an equilibrium, and elsewhere who would deviate, to what, and for how much.

A profile is subgame-perfect if no player gains in any subgame with its own subgames cut.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Kind,
    Region,
    Signs,
    exists,
    intersection,
    is_empty,
    simplify,
    union,
    where,
    without,
)
from symgame.diagnostics import past_limit
from symgame.model.family import Family
from symgame.model.finite.decks import deck_cases
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import strategy_name
from symgame.model.finite.subgames import dealt_regions, nested_subgames, subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Profile, Tree
from symgame.solve.answers import Concept
from symgame.solve.finite.answers import Check, Deviation
from symgame.solve.finite.beliefs.assessments import Assessments, temptations, with_all_beliefs
from symgame.solve.finite.equilibria import require_perfect_recall
from symgame.solve.finite.finish import finished
from symgame.solve.finite.replies import Replies, direct_gains, played_values
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.subgame_perfect import Route, subgame_perfect
from symgame.solve.merge import maximal
from symgame.solve.work import Work, limits_as_errors


def check(game: FiniteGame, profile: Profile, concept: Concept, work: Work) -> Check:
    require_perfect_recall(game)
    with limits_as_errors(work):
        found = _check(game, profile, concept, work)
        return _with_beliefs(found, work) if concept.has_beliefs else found


def _check(game: FiniteGame, profile: Profile, concept: Concept, work: Work) -> Check:
    holds, strict, deviations = [], [], dict[Deviation, Region]()
    for piece in game.pieces:
        stable = piece.when
        for start, tree, dealt in _stages(piece, profile, concept):
            form = sequence_form(tree)
            gains = direct_gains(form, profile, game.better)
            replies = Replies(form, gains, piece.when & dealt, work)
            earned = played_values(form, profile, gains)
            for player in tree.movers:
                best = replies.best(player)
                content = intersection(where(earned[player] - plan.value, Signs.GE) for _, plan in best)
                stable = simplify(stable & (content | ~dealt), game.domain)
                for part, (value, actions) in best:
                    if not is_empty(tempted := part & where(value - earned[player], Signs.GT)):
                        name = deviation_name(piece.tree, player, profile, dict(actions))
                        found = Deviation(Region.NOWHERE, player, name, value - earned[player], start)
                        deviations[found] = deviations.get(found, Region.NOWHERE) | tempted
        holds.append(stable)
        strict.append(stable & _strictness(piece, profile, game.better, work))
    return Check(
        game,
        concept,
        profile,
        simplify(union(holds), game.domain),
        simplify(union(strict), game.domain),
        tuple((simplify(piece.when, game.domain), expected_payoffs(piece.tree, profile)) for piece in game.pieces),
        tuple(replace(found, when=simplify(when, game.domain)) for found, when in reversed(deviations.items())),
    )


def _with_beliefs(perfect: Check, work: Work) -> Check:
    """Narrows the check of subgame perfection to where some beliefs support the profile."""
    game, profile = perfect.game, perfect.profile
    route = Route(
        Assessments(perfect.concept).supporting(profile), maximal, lambda sets: _as_given(profile, sets), True
    )
    found = [family for piece in game.pieces for family in subgame_perfect(piece, game.better, route, work)]
    families = finished(with_all_beliefs(maximal(found, game.domain, work), game), game)
    when = simplify(union(exists(f.when & game.domain, f.free) for f in families), game.domain)
    if any(variable.kind is Kind.FREE for variable in when.variables):
        raise past_limit("the beliefs that support the profile could not be eliminated", hint="give values with --set")
    unsupported = without(perfect.when & game.domain, when)
    deviations = [
        Deviation(
            simplify(part, game.domain), at.player, deviation_name(piece.tree, at.player, profile, plan), gain, at=at
        )
        for piece in game.pieces
        for _, tree, dealt in _stages(piece, profile, perfect.concept)
        for part, at, plan, gain in temptations(
            Stage(tree, game.better, unsupported & piece.when & dealt), profile, work
        )
    ]
    strict = simplify(perfect.strict & when, game.domain)
    return replace(
        perfect, when=when, strict=strict, deviations=(*perfect.deviations, *deviations), supporting=families
    )


def _as_given(profile: Profile, sets: Sequence[InformationSet]) -> list[Family]:
    return [Family(Region.EVERYWHERE, (), {at: profile[at] for at in sets}, ())]


def _stages(piece: Piece, profile: Profile, concept: Concept) -> Iterator[tuple[str, Tree, Region]]:
    """From the smallest up, each tree in which the profile must be Nash, with the moves to it and where it is dealt."""
    if not concept.row.in_subgames:
        yield "", piece.tree, Region.EVERYWHERE
        return
    for when, whole, _ in deck_cases(piece.tree, piece.when):
        dealt, payoffs = dealt_regions(whole), dict[int, tuple[Formula, ...]]()
        for root, inner in reversed(nested_subgames(whole).items()):
            tree = subtree(whole, root, {node: payoffs.pop(node) for node in inner})
            payoffs[root] = expected_payoffs(tree, profile)
            yield _start(whole, root), tree, simplify(when & dealt[root], piece.when)


def _strictness(piece: Piece, profile: Profile, better: int, work: Work) -> Region:
    """Where, at each set that a player's own moves allow, one action is sure and any other earns less."""
    form = sequence_form(piece.tree)
    gains = direct_gains(form, profile, better)
    replies = Replies(form, gains, piece.when, work)
    earned = played_values(form, profile, gains)
    # For each sequence, where its player keeps to one strict plan from there on.
    strict = [Region.EVERYWHERE] * len(gains)
    for choice in reversed(form.choices):
        strict[choice.parent] &= union(
            intersection(
                [where(probability - 1, Signs.EQ), strict[sequence]]
                + [
                    where(earned[sequence] - plan.value, Signs.GT)
                    for other in choice.sequences
                    if other != sequence
                    for plan in replies.after(other)
                ]
            )
            for sequence, probability in zip(choice.sequences, profile[choice.at])
            if probability.variables or probability == 1
        )
    return intersection(strict[: piece.tree.player_count])


def deviation_name(tree: Tree, player: int, profile: Profile, changes: dict[InformationSet, int]) -> str:
    """The name of the player's strategy with these changes. A set at which the player still mixes shows as *."""
    sets = tree.information_sets(player)
    kept = {at: profile[at].index(sure) for at in sets for sure in profile[at] if sure == 1}
    return strategy_name(sets, tuple((kept | changes).get(at) for at in sets))


def _start(tree: Tree, root: int) -> str:
    return ", ".join(tree.branches(node)[branch] for node, branch in tree.path(root))
