"""Finds a payoff that has another player's written into it, as a public firm's, a government's or a manager's does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative
from symgame.model.continuous.rules import Choice, ContinuousGame, End, nodes_from
from symgame.writeup.continuous.trees.as_typed import typed_form


def counts_a_payoff_twice(game: ContinuousGame) -> bool:
    """Whether the sum of the payoffs would. It goes mostly by their typing, as any payoff is another plus a rest."""
    amounts = {node.amounts[: len(game.players)] for node in nodes_from(game.root) if isinstance(node, End)}
    picks = [choice for choice in game.choices if not choice.labels]
    rivals = [(own, other) for own, other in permutations(picks, 2) if own.player != other.player]
    if any(_is_total_surplus(payoffs, *pair) for payoffs in amounts for pair in rivals):
        return True
    typed = ([typed_form(amount, game) for amount in dict.fromkeys(each) if amount.variables] for each in amounts)
    return any(_contains(whole, part) for forms in typed for whole, part in permutations(filter(None, forms), 2))


def _is_total_surplus(payoffs: Sequence[Formula], own: Choice, other: Choice) -> bool:
    """Whether a rival's output adds price less marginal cost to one's payoff: the rival's margin, but for x·P′."""
    profit = payoffs[other.player]
    price_effect = derivative(profit, own.variable)
    margin = derivative(profit, other.variable) - price_effect
    return depends_on(price_effect, [other.variable]) and derivative(payoffs[own.player], other.variable) == margin


def _contains(whole: n.Expression, part: n.Expression) -> bool:
    """Partners who each get a share of one amount, or all of it less a cost of their own, do not count."""
    terms, own = Counter(_terms(whole)), Counter(_terms(part))
    factors = Counter(_factors(part))
    if own.total() == 1 and (not any(isinstance(x, n.Sum) for x in factors) or n.Quotient in map(type, factors)):
        return False
    if own <= terms:
        return not all(isinstance(term, n.Negative) for term in terms - own)
    weighted = (Counter(_factors(term)) for term in terms if terms.total() > 1 and isinstance(term, n.Product))
    return any(factors <= each for each in weighted)


def _terms(form: n.Expression) -> Iterator[n.Expression]:
    yield from (x for term in form.terms for x in _terms(term)) if isinstance(form, n.Sum) else (form,)


def _factors(form: n.Expression) -> Iterator[n.Expression]:
    yield from (x for factor in form.factors for x in _factors(factor)) if isinstance(form, n.Product) else (form,)
