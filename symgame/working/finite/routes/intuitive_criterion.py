"""The intuitive criterion, worked for each way in which the sender's types leave a message unsent."""

from dataclasses import replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    exists,
    implies,
    intersection,
    is_empty,
    reduced,
    signs_on,
    simplify,
    union,
    where,
)
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs, reach
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.solve.answers import Equilibria
from symgame.solve.finite.beliefs.signalling import SenderReceiver, kind_of, objections, sender_receiver
from symgame.working.finite.records.results import Criterion, Listed, Objection, Temptation
from symgame.working.finite.search.search_state import mover_at, unknowns_in
from symgame.working.steps import Begin, Distribution, Gap, Omitted, Step, Steps, Topic

MOST_WORKED = 6


def intuitive_criterion(answer: Equilibria) -> Steps:
    """Families that differ only off the path are judged alike, so each such group is worked once."""
    game, parts = answer.game, sender_receiver(answer.game.shape)
    if not answer.signalling or parts is None or len(game.pieces) > 1:
        return ()
    groups: dict[tuple[object, tuple[Formula, ...]], list[Family]] = {}
    for number, family in enumerate(answer.families):
        if not family.radicals and _unsent(parts, family):
            sent, earned = tuple(family.play[at] for at in parts.types), _earned(parts, game.shape, family)
            has_letters = unknowns_in(formula for formulas in (*sent, earned) for formula in formulas)
            groups.setdefault((number if has_letters else sent, earned), []).append(family)
    # Continua, in which what a type does or earns is a letter, add little to the others.
    chosen = [families for (sent, _), families in groups.items() if not isinstance(sent, int)] or list(groups.values())
    steps: list[Step] = []
    for families in chosen[:MOST_WORKED]:
        first = families[0]
        when = union(_without_letters(family, game) for family in families)
        plays = tuple(Distribution(mover_at(game, at), at.actions, first.play[at]) for at in parts.types)
        steps.append(Listed(plays, simplify(when, game.domain), kind_of(parts, first)))
        steps += [_worked(game, parts, replace(first, when=when), message) for message in _unsent(parts, first)]
    rest = sum(map(len, groups.values())) - sum(map(len, chosen[:MOST_WORKED]))
    omitted = [Omitted(Gap.FAMILIES, rest)] if rest else []
    return (Begin(Topic.INTUITIVE_CRITERION), *steps, *omitted) if steps else ()


def _earned(parts: SenderReceiver, tree: Tree, family: Family) -> tuple[Formula, ...]:
    return tuple(expected_payoffs(tree, family.play, tree.members[at][0])[parts.sender] for at in parts.types)


def _unsent(parts: SenderReceiver, family: Family) -> list[str]:
    sent = {message for at in parts.types for message, odds in zip(at.actions, family.play[at]) if odds}
    return [message for message in parts.replies if message not in sent]


def _without_letters(family: Family, game: FiniteGame) -> Region:
    """The family's region, less the letters that bear only on what happens off the path."""
    kept = unknowns_in(reach(game.shape, family.play).values())
    return exists(family.when & game.domain, [letter for letter in family.free if letter not in kept])


def _worked(game: FiniteGame, parts: SenderReceiver, family: Family, message: str) -> Criterion:
    tree, at, region = game.shape, parts.replies[message], family.when & game.domain
    earned, names = _earned(parts, tree, family), [own.name for own in parts.types]
    outcomes = {
        kind: [expected_payoffs(tree, {}, child) for child in tree.nodes[node].children]
        for kind, node in parts.nodes[message].items()
    }

    def gain(kind: int, reply: int) -> Signs:
        return signs_on(reduced(outcomes[kind][reply][parts.sender] - earned[kind]) * game.better, region)

    def where_best(kind: int) -> list[Region]:
        worth = [paid[parts.receiver] * game.better for paid in outcomes[kind]]
        return [intersection(where(own - other, Signs.GE) for other in worth) for own in worth]

    raised, covered = [], Region.NOWHERE
    for fails, sent, hopeful, tempted in objections(parts, tree, game.better, family, game.domain):
        if sent == message and not implies(fails, covered):
            covered |= fails
            best = (reply for reply, when in zip(at.actions, where_best(tempted)) if not is_empty(when & fails))
            replies = tuple(best) if len(hopeful) == 1 else ()
            raised.append(Objection(simplify(fails, region), tuple(names[k] for k in hopeful), replies, names[tempted]))
    left = [kind for kind in outcomes if any(gain(kind, reply) is not Signs.LT for reply in range(len(at.actions)))]
    deterrents = (
        at.actions[reply]
        for reply, when in enumerate(where_best(left[0]) if len(left) == 1 else ())
        if implies(region, when) and gain(left[0], reply).within(Signs.LE)
    )
    types = tuple(Temptation(names[k], earned[k], tuple(p[parts.sender] for p in row)) for k, row in outcomes.items())
    hopeless = tuple(names[kind] for kind in outcomes if kind not in left)
    return Criterion(
        game.players[parts.receiver], message, at.actions, types, tuple(raised), hopeless, next(deterrents, "")
    )
