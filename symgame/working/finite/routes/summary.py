"""Works out and checks a few of the solver's equilibria, for games whose whole argument is too long to print."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import ONE, Formula, Undecided, is_empty, unknown
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import is_table
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.solve.work import OutOfBudget, Work
from symgame.working.claims import sharpest
from symgame.working.finite.records.choices import ActionPayoffs, Verdict
from symgame.working.finite.records.results import Verified
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.belief_classes import node_names
from symgame.working.finite.search.equations import equations_of, listed, subgames_around
from symgame.working.finite.search.glossary import Glossary, relettered
from symgame.working.finite.search.search_state import SearchState
from symgame.working.steps import Begin, Distribution, Gap, Omitted, Step, Steps, Topic

BUDGET_FOR_ONE_FAMILY = 600
MOST_FAMILIES = 3
MOST_DECISIONS = 12
MOST_ACTIONS = 12


def some_checked(answer: Equilibria, glossary: Glossary) -> Steps:
    """The first few families that hold on more than a threshold, mixed ones first: pure ones are plain to see."""
    game, concept = answer.game, answer.question.concept
    # Of families that pay the same to one player or another, as mirror images do, one is enough.
    ranked = sorted((f for f in answer.families if not f.radicals), key=lambda f: (bool(f.free), is_pure(f)))
    distinct: dict[frozenset[Formula], Family] = {}
    anyone = Formula(unknown("#", 0))
    for family in ranked:
        if is_pure(family) and is_table(game.shape) and answer.question.selection is Selection.ALL:
            continue  # the marks in the table have shown it
        payoffs = family.payoffs
        with suppress(ZeroDivisionError):
            payoffs = tuple(payoff.substitute(dict.fromkeys(family.free, anyone)) for payoff in payoffs)
        distinct.setdefault(frozenset(payoffs), family)
    steps: list[Step] = []
    shown = 0
    for family in relettered(list(distinct.values())[:MOST_FAMILIES], glossary, game):
        pieces = [piece for piece in game.pieces if not is_empty(piece.when & family.when)]
        if len(pieces) == 1:
            with suppress(Undecided, OutOfBudget), Work(BUDGET_FOR_ONE_FAMILY).counting_decisions():
                steps += [
                    listed(game, family),
                    *indifference_solved(game, pieces[0], family, glossary),
                    verified(game, pieces[0], family, concept),
                ]
                shown += 1
    rest = len(answer.families) - shown
    omitted = [Omitted(Gap.FAMILIES, rest)] if rest else []
    return (Begin(Topic.CHECK), *steps, *omitted) if shown else ()


def indifference_solved(game: FiniteGame, piece: Piece, family: Family, glossary: Glossary) -> Steps:
    mixing = [mix for mix in family.play.values() if ONE not in mix]
    are_linear = len(game.players) < 3 or len(mixing) < 3 or all(len(mix) == 2 for mix in mixing)
    if not (mixing and are_linear) or any(len(at.actions) > MOST_ACTIONS for at in family.play):
        return ()
    found = equations_of(game, piece, family, glossary)
    return found.steps if found.equations and not any(isinstance(step, Omitted) for step in found.steps) else ()


def verified(game: FiniteGame, piece: Piece, family: Family, concept: Concept) -> Verified:
    situation = SearchState(
        game,
        piece.tree,
        family.when & piece.when,
        has_beliefs=concept.has_beliefs,
        play=family.play,
        beliefs=family.beliefs,
    )
    sets = [at for at in sorted(family.play) if 1 < len(at.actions) <= MOST_ACTIONS]
    # In a large game, the sets at which someone mixes say the most.
    chosen = sorted(sorted(sets, key=lambda at: len(situation.support(at)) == 1)[:MOST_DECISIONS])
    believed = tuple(
        Distribution(situation.mover(at), node_names(piece.tree, at), family.beliefs[at])
        for at in chosen
        if concept.has_beliefs and len(family.beliefs.get(at, ())) > 1
    )
    skipped = sum(len(at.actions) > 1 for at in family.play) - len(chosen)
    return Verified(believed, tuple(_choices(situation, chosen, concept)), skipped, family.when)


def _choices(
    situation: SearchState, sets: list[InformationSet], concept: Concept
) -> Iterator[tuple[Distribution, ActionPayoffs, tuple[Verdict, ...]]]:
    roots = subgames_around(situation.tree) if concept.row.in_subgames else {}
    for at in sets:
        if options := weigh(replace(situation, tree=subtree(situation.tree, roots.get(at, 0), {})), at):
            payoffs, played = payoffs_at(situation, at, options), situation.support(at)[0]
            facts = {
                a: sharpest(payoffs[played], payoff, situation.region) for a, payoff in payoffs.items() if a != played
            }
            verdicts = tuple(Verdict(at.actions[played], at.actions[action], fact) for action, fact in facts.items())
            yield situation.shown(at), options, verdicts
