"""Writes out what each action pays at an information set, term by term.

Without beliefs, each node counts with the chance that play gets to it. Where those chances have a
known positive sum they are divided by it, which makes the payoffs conditional, as a type's are.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, common_factor, product, reduced, signs_on, total
from symgame.model.finite.play import branch_odds
from symgame.model.finite.tree import InformationSet, Leaf, Profile, Tree
from symgame.working.claims import Expectation, Term
from symgame.working.finite.records.choices import ActionPayoff, ActionPayoffs
from symgame.working.finite.search.search_state import SearchState, unknowns_in

MOST_TERMS = 4


def odds_on_the_way(tree: Tree, play: Profile, at: InformationSet) -> tuple[tuple[Formula, ...], ...]:
    """For each node of the set, the probability of each move that leads to it."""
    return tuple(tuple(branch_odds(tree.nodes[n], play)[i] for n, i in tree.path(node)) for node in tree.members[at])


def chances_of(tree: Tree, play: Profile, at: InformationSet) -> list[Formula]:
    """The chance that play gets to each node of the set."""
    return [reduced(product(odds)) for odds in odds_on_the_way(tree, play, at)]


def weigh(situation: SearchState, at: InformationSet) -> ActionPayoffs | None:
    """The actions that are not struck out, or None if play never gets to the set and it has no beliefs."""
    tree, weighted = situation.tree, False
    weights: Sequence[Formula]
    if situation.has_beliefs:
        weights = situation.beliefs.get(at, (ONE,))
        if classes := situation.classes.get(at):
            firsts = dict(zip((own[0] for own in classes.values()), situation.belief(at).odds))
            weights = [firsts.get(node, ZERO) for node in range(len(weights))]
    else:
        weights = chances_of(tree, situation.play, at)
        if signs_on(total(weights), situation.region) is Signs.EQ:
            return None
        weights, weighted = _scaled(weights, situation.region)
    options = []
    for action in situation.allowed(at):
        starts = [(tree.nodes[node].children[action], weight) for node, weight in zip(tree.members[at], weights)]
        options.append(ActionPayoff(at.actions[action], expectation(tree, situation.play, at.player, starts)))
    has_rule = situation.has_beliefs and at in situation.cutoffs and len(options) > 1
    belief = situation.beliefs_in_letters(at)[0] if has_rule else None
    return ActionPayoffs(situation.mover(at), tuple(options), weighted, belief=belief)


def total_weight(situation: SearchState, at: InformationSet) -> Formula:
    """Weighted payoffs divided by this are those that the mover expects once play is there."""
    return reduced(total(_scaled(chances_of(situation.tree, situation.play, at), situation.region)[0]))


def payoffs_at(situation: SearchState, at: InformationSet, options: ActionPayoffs) -> dict[int, Formula]:
    return {action: option.payoff.value for action, option in zip(situation.allowed(at), options.options)}


def compared(
    situation: SearchState, at: InformationSet, options: ActionPayoffs, first: int, second: int
) -> tuple[Formula, Formula]:
    """Two actions' payoffs. Where there are cutoffs, the belief and a cutoff compare in just the same way."""
    if options.belief is None or first == second:
        payoffs = payoffs_at(situation, at, options)
        return payoffs[first], payoffs[second]
    rises = (first, second) in situation.cutoffs[at]
    cutoff = reduced(situation.cutoffs[at][(first, second) if rises else (second, first)].substitute(situation.values))
    return (options.belief.right, cutoff) if rises else (cutoff, options.belief.right)


def _scaled(chances: list[Formula], region: Region) -> tuple[list[Formula], bool]:
    """The chances divided by their sum if that leaves no unknown below the line, or else by a positive factor."""
    whole = reduced(total(chances))
    is_plain = not unknowns_in([whole]) or not unknowns_in((chance / whole).denominator for chance in chances)
    if is_plain and signs_on(whole, region) is Signs.GT:
        return [reduced(chance / whole) for chance in chances], False
    factors = [(f, n, signs_on(f, region)) for f, n in common_factor(chances).factored()[1]]
    scale = product((f if signs is Signs.GT else -f) ** n for f, n, signs in factors if signs in (Signs.GT, Signs.LT))
    return [reduced(chance / scale) for chance in chances], True


def expectation(tree: Tree, play: Profile, player: int, starts: Sequence[tuple[int, Formula]]) -> Expectation:
    """The player's payoff when play goes on from these nodes, each with a weight."""
    terms = [term for node, weight in starts if weight for term in _terms(tree, play, player, node, weight)]
    is_a_bet = {term.payoff for term in terms} == {ZERO, ONE} and all(x.is_constant for t in terms for x in t.chances)
    if not is_a_bet and (len(terms) > MOST_TERMS or any(t.is_compound for t in terms)):  # a plain row keeps its zeros
        terms = [term for term in terms if term.payoff]
    if tree.player_count > 2 and len(terms) > 1:
        # Two rivals' play reads better as x² + 2x(1 − x), or as x² + (1 − x)², than multiplied out.
        alike = _like_terms_added(terms)
        is_short = len(alike) <= 3 and (_has_powers(terms) or 3 in Counter(term.payoff for term in terms).values())
        if is_short and unknowns_in([Expectation(alike).value]):
            return Expectation(alike)
    if _reads_better_gathered(terms):
        by_payoff: dict[Formula, list[Formula]] = {}
        for chances, payoff in terms:
            by_payoff.setdefault(payoff, []).append(product(chances))
        terms = [Term((reduced(total(chances)),), payoff) for payoff, chances in by_payoff.items()]
    return Expectation(tuple(terms))


def _reads_better_gathered(terms: Sequence[Term]) -> bool:
    """Whether the terms with one payoff should be added up: they are many, or without unknowns, or all there is."""
    payoffs = len({term.payoff for term in terms})
    is_arithmetic = not unknowns_in(chance for term in terms for chance in term.chances)
    has_powers = _has_powers(terms) or any(t.payoff in t.chances and not t.payoff.is_constant for t in terms)
    return has_powers or (payoffs < len(terms) and (payoffs == 1 or is_arithmetic or len(terms) > MOST_TERMS))


def _like_terms_added(terms: Sequence[Term]) -> tuple[Term, ...]:
    alike: dict[tuple[Formula, Formula], list[Term]] = {}
    for term in terms:
        alike.setdefault((reduced(product(term.chances)), term.payoff), []).append(term)
    return tuple(
        own[0] if len(own) == 1 == len(set(own[0].chances)) else Term((chance * len(own),), payoff)
        for (chance, payoff), own in alike.items()
    )


def _has_powers(terms: Sequence[Term]) -> bool:
    return any(len(set(term.chances)) < len(term.chances) for term in terms)


def _terms(tree: Tree, play: Profile, player: int, start: int, weight: Formula) -> Iterator[Term]:
    pending: list[tuple[int, tuple[Formula, ...]]] = [(start, (weight,))]
    while pending:
        position, chances = pending.pop()
        node = tree.nodes[position]
        if isinstance(node, Leaf):
            yield Term(tuple(chance for chance in chances if chance != 1), node.payoffs[player])
        branches = zip(node.children[::-1], branch_odds(node, play)[::-1])
        pending += [(child, (*chances, odds)) for child, odds in branches if odds]
