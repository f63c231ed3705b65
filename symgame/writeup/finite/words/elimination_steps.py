"""The words for dominant strategies and iterated elimination."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from symgame.algebra import Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Block, Grid, Inline, Items, Math, Strong, joined, listed
from symgame.working.claims import Expectation, Fact, Relation
from symgame.working.finite.records.payoff_tables import (
    Dominant,
    Domination,
    Elimination,
    Kept,
    NeverUsed,
    Nudge,
    OrdersTried,
    OtherOrder,
    PayoffTable,
    Removal,
)
from symgame.writeup.finite.words.table_steps import MOST_IN_SENTENCES, cell_name, mixture, plain_table
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.names import action, actions, profile
from symgame.writeup.narration.voice import BREAK, JointWords, More, Told, Voice, joint_words, more, paragraph, tell

MOST_CELLS_IN_EACH_ROUND = 36
LINKS = ("Likewise", "Also")  # between the removals of one player
MOST_IN_A_SENTENCE, MOST_COLUMNS = 5, 10  # ways for the others to play


def _dominant(steps: Sequence[Dominant], voice: Voice) -> Told:
    for (strategy, strictly), alike in itertools.groupby(steps, key=lambda step: (step.strategy, step.strictly)):
        players = listed(step.player for step in alike)
        yield more(action(strategy), f" is {'strictly' if strictly else 'weakly'} dominant for ", players, ".")


@joint_words.register
def _together(step: Dominant) -> JointWords:
    return JointWords(1, _dominant)


def _dominator(reason: Domination, voice: Voice) -> Inline:
    return (mixture(reason.mix, voice), voice.condition(" if ", reason.when))


def _reason(reason: Domination, voice: Voice) -> Inline:
    return (_dominator(reason, voice), " (", voice.facts_against(reason.facts, reason.against), ")")


def _is_dominated(table: PayoffTable, alike: Sequence[Removal], link: str = "") -> Inline:
    """For players who lose a strategy of the same name for the same reasons. A link stands in for their names."""
    removal = alike[0]
    ties = any(fact.relation.signs.allows(0) for reason in removal.reasons for fact in reason.facts)
    name = action(table.strategies[removal.player][removal.strategy])
    players = "each player" if 1 < len(alike) == len(table.players) else listed(table.players[r.player] for r in alike)
    return (link or ("For ", players), ", ", name, f" is {'weakly' if ties else 'strictly'} dominated by ")


def _removal(table: PayoffTable, alike: Sequence[Removal], voice: Voice, link: str = "") -> Inline:
    first, *others = reasons = alike[0].reasons
    if others:
        return (_is_dominated(table, alike, link), joined((_reason(r, voice) for r in reasons), ", and by "), ".")
    why = voice.facts_against(first.facts, first.against)
    if len(first.against) == 1 and len(table.players) == 2:
        why = (why, " against ", profile(first.against[0]))
    return (_is_dominated(table, alike, link), _dominator(first, voice), ": ", why, ".")


def _displayed(table: PayoffTable, alike: Sequence[Removal], voice: Voice, link: str) -> list[Block | More]:
    """A line for each column, if the comparisons are too long for a sentence."""
    reason, *others = alike[0].reasons
    if reason.sums and not others and voice.are_short(reason.facts):
        return list(_by_a_mix(table, alike, voice, link))
    relations = [fact.relation for fact in reason.facts]
    if not others and MOST_IN_A_SENTENCE < len(reason.against) <= MOST_COLUMNS and voice.are_short(reason.facts):
        return [more(_is_dominated(table, alike, link), _dominator(reason, voice), ":"), _two_rows(table, alike, voice)]
    inks = [voice.ink((relation.left, relation.right)) for relation in set(relations)]
    if others or len(reason.against) < 2 or 2 * sum(inks) <= ONE_LINE or max(inks) > ONE_LINE:
        return []
    lines = _by_column(map(voice.relation, relations), reason)
    return [more(_is_dominated(table, alike, link), _dominator(reason, voice), ":"), lines]


def _two_rows(table: PayoffTable, alike: Sequence[Removal], voice: Voice) -> Grid:
    removal, reason = alike[0], alike[0].reasons[0]
    others = [name for player, name in enumerate(table.players) if player != removal.player]
    corner = "the others" if alike[1:] and others[1:] else "the other" if alike[1:] else ", ".join(others)
    names = _dominator(reason, voice), action(table.strategies[removal.player][removal.strategy])
    sides = zip(*((fact.relation.left, fact.relation.right) for fact in reason.facts))
    rows: tuple[tuple[Inline, ...], ...] = tuple(
        ((f"{voice.payoff} from ", name), *map(voice.formula, side)) for name, side in zip(names, sides)
    )
    return Grid((f"play of {corner}", *(", ".join(labels) for labels in reason.against)), rows)


def _by_column(lines: Iterable[Inline], reason: Domination) -> Algebra:
    columns = (("against ", profile(labels)) for labels in reason.against)
    return Algebra(tuple(AlgebraLine(line, reason=column) for line, column in zip(lines, columns)))


def _by_a_mix(table: PayoffTable, alike: Sequence[Removal], voice: Voice, link: str) -> Told:
    """How the mix is found, where it has two strategies; otherwise its expected payoffs."""
    reason, opening = alike[0].reasons[0], _is_dominated(table, alike, link)
    loser, names = action(table.strategies[alike[0].player][alike[0].strategy]), [name for name, _ in reason.mix]

    def compared(expectation: Expectation, relation: Relation) -> Math:
        return Math(n.relation(voice.written_out(expectation), SIGNS[relation.signs], voice.expression(relation.right)))

    if reason.nudge:
        yield more(opening, "a mix of ", actions(names), ".")
        yield from _nudged(reason.nudge, reason.against, loser, voice)
    elif reason.bounds:
        weight = voice.expression(reason.bounds[0][0].terms[0].chances[0])
        yield more(opening, "a mix of ", actions(names), ".")
        yield more(
            "With probability ", Math(weight), " on ", action(names[0]), ", it does better than ", loser, " when:"
        )
        ends = (
            ", which always holds" if chain.result == Region.EVERYWHERE else ("  ⇔  ", voice.conclusion(chain))
            for _, chain in reason.bounds
        )
        yield _by_column(((compared(s, chain.lines[0]), end) for (s, chain), end in zip(reason.bounds, ends)), reason)
        value = Math(n.relation(weight, "=", voice.expression(reason.mix[0][1])))
        yield more("For example, ", value, f" meets {'both' if len(reason.bounds) == 2 else 'all these'} conditions.")
    else:
        yield more(opening, _dominator(reason, voice), f", whose expected {voice.payoff} is on the left:")
        yield _by_column((compared(mixed, fact.relation) for mixed, fact in zip(reason.sums, reason.facts)), reason)


def _nudged(nudge: Nudge, against: Sequence[tuple[str, ...]], loser: Inline, voice: Voice) -> Told:
    tied = [i for i, fact in enumerate(nudge.main_facts) if fact.relation.signs is Signs.EQ]
    won = [i for i in range(len(against)) if i not in tied]

    def columns(chosen: Sequence[int], facts: Sequence[Fact] = ()) -> Inline:
        if len({facts[i].relation for i in chosen if facts}) > 1:
            return ("(", voice.facts_against([facts[i] for i in chosen], [against[i] for i in chosen]), ")")
        names = (profile(against[i]) for i in chosen)
        return ("against ", listed(names), (" (", voice.facts([facts[i] for i in chosen]), ")") if facts else "")

    main, helper = action(nudge.main), action(nudge.helper)
    better = columns(won, nudge.main_facts)
    otherwise = "otherwise " if len({nudge.main_facts[i].relation for i in won}) > 1 else ""
    yield more(
        "Playing ", main, " does as well as ", loser, " ", columns(tied), f", and better {otherwise}", better, "."
    )
    yield more("Playing ", helper, " does better than ", loser, " ", columns(tied, nudge.helper_facts), ".")
    yield more("So ", main, ", mixed with a small enough chance of ", helper, ", does better in every case.")


def removals_in_words(table: PayoffTable, removals: Sequence[Removal], voice: Voice) -> Told:
    if len(removals) <= MOST_IN_SENTENCES:
        by_grounds: dict[object, list[Removal]] = {}
        for one in removals:
            by_grounds.setdefault((table.strategies[one.player][one.strategy], one.reasons), []).append(one)
        losers = [[one.player for one in alike] for alike in by_grounds.values()]
        for i, alike in enumerate(by_grounds.values()):
            run = len(list(itertools.takewhile(losers[i].__eq__, reversed(losers[:i]))))
            link = LINKS[(run - 1) % len(LINKS)] if run else ""
            if alike[0].reasons[0].unordered and voice.is_new(tuple(removal.player for removal in alike)):
                whom = (
                    "" if len(alike) == len(table.players) else (" to ", listed(table.players[r.player] for r in alike))
                )
                yield more(
                    "It does not matter", whom, " which of the others plays what, so each combination is listed once."
                )
            yield from _displayed(table, alike, voice, link) or [more(_removal(table, alike, voice, link))]
        return
    is_brief = all(0 < len(reason.against) <= MOST_IN_SENTENCES for r in removals for reason in r.reasons)
    why = _reason if is_brief else _dominator
    rows = (
        (
            table.players[r.player],
            table.strategies[r.player][r.strategy],
            joined((why(reason, voice) for reason in r.reasons), "; "),
        )
        for r in removals
    )
    yield Grid(("player", "strategy", "dominated by"), tuple(rows))


def survivors_in_words(table: PayoffTable, kept: Kept) -> Inline:
    left = (
        (actions(table.strategies[p][s] for s in own), f" for {table.players[p]}") for p, own in enumerate(kept) if own
    )
    return joined(left, "; " if len(kept) > 2 else ", and ")


@tell.register
def _elimination(step: Elimination, voice: Voice) -> Told:
    table, kept, how = step.table, step.table.everything, "strictly" if step.strictly else "weakly"
    if len(table.payoffs) == 1:
        yield paragraph("So ", voice.payoffs(next(iter(table.payoffs.values())), each="each"), ".")
        return
    if not step.rounds:
        yield more(f"No strategy is {how} dominated, by another or by a mix of others.")
        yield from plain_table(table, kept, voice)
        return
    for number, removals in enumerate(step.rounds, 1):
        losers = [(removal.player, removal.strategy) for removal in removals]
        yield paragraph(Strong(f"Round {number}.")) if step.rounds[1:] else BREAK
        if voice.game.parameters or voice.is_new((kept, removals)) or step.strictly:
            yield from removals_in_words(table, removals, voice)
            is_a_line = number > 1 and sum(len(own) > 1 for own in kept) < 2
            if not (prod(map(len, kept)) > MOST_CELLS_IN_EACH_ROUND or is_a_line or (kept[2:] and step.rounds[1:])):
                yield from plain_table(table, kept, voice, losers)
        else:
            gone = tuple(tuple(s for p, s in losers if p == player) for player in range(len(kept)))
            yield more("As under strict dominance, we remove ", survivors_in_words(table, gone), ".")
        kept = tuple(tuple(s for s in own if (player, s) not in losers) for player, own in enumerate(kept))
    if all(len(own) == 1 for own in kept):
        yield paragraph("Only ", cell_name(table, tuple(own[0] for own in kept)), " is left.")
    else:
        yield paragraph("This leaves ", survivors_in_words(table, kept), ".")
        if step.is_partial:
            yield more("More can be removed for some values of the parameters, but not for all.")
    if shows_rationalisability(step, voice.game) and voice.is_new("rationalisable"):
        if any(own[1:] for own in kept):
            yield more("None of these is strictly dominated in the game that remains, even by a mix.")
        yield more(
            "With two players, a strategy is a best reply to some belief about the other's play exactly when it is not "
            "strictly dominated, by another or by a mix. So the strategies that survive are the rationalisable ones: "
            "those that players may use if their rationality is common knowledge."
        )


def shows_rationalisability(step: Elimination, game: Game) -> bool:
    """Whether the elimination is more than a glance at a table for two: it takes several rounds, or a mix."""
    if not (isinstance(game, FiniteGame) and is_table(game.shape) and len(game.players) == 2) or game.zero_sum:
        return False
    by_a_mix = any(reason.mix[1:] for removals in step.rounds for one in removals for reason in one.reasons)
    is_long = bool(step.rounds[1:]) and len(step.table.payoffs) > 4
    return step.strictly and not step.is_partial and (by_a_mix or is_long)


def _never_used(steps: Sequence[NeverUsed], voice: Voice) -> Told:
    for i, (_, run) in enumerate(itertools.groupby(steps, key=lambda step: replace(step, strategy=""))):
        first, *rest = run
        yield paragraph("In what is left, for " if i else "For ", _why_unused(first, voice))
        if rest:
            later = joined((action(step.strategy) for step in rest), ", and then ")
            yield more("With that set aside, the same argument rules out ", later, ".")
    yield BREAK


def _why_unused(step: NeverUsed, voice: Voice) -> Inline:
    own, rival = action(step.strategy), action(step.dominator)
    who, other = "either player", "the opponent"
    if not step.players[1:]:
        who, other = step.players[0], next(player for player in voice.game.players if player not in step.players)
    never = ("So ", "no one uses " if step.players[1:] else f"{who} never uses ", own, ".")
    if not step.ties:
        return (f"{who}, ", rival, " is always better than ", own, ". ", never)
    replies = actions((reply for reply, _ in step.ties), "or")
    instead = listed((action(better), " to ", action(reply)) for reply, better in step.ties)
    return (
        (f"{who}, ", rival, " is better than ", own, f" unless {other} is sure to play ", replies, ". "),
        ("But against any mix that includes ", own, f", {other} prefers ", instead, ". ", never),
    )


@joint_words.register
def _in_one_list(step: NeverUsed) -> JointWords:
    return JointWords(1, _never_used)


@tell.register
def _other_order(step: OtherOrder, voice: Voice) -> Told:
    if voice.is_new("order matters"):
        start = f"Go back to the {f'end of round {step.after_round}' if step.after_round else 'full table'}"
        yield paragraph(Strong("The order matters."), f" {start}, and remove one strategy at a time:")
    else:
        yield paragraph("Now start again, and take this order instead:")
    yield Items(tuple((paragraph(_removal(step.table, [removal], voice)),) for removal in step.order), numbered=True)
    if any(own[1:] for own in step.survivors):
        yield paragraph("That leaves ", survivors_in_words(step.table, step.survivors), ".")
    else:
        yield paragraph("That leaves only ", cell_name(step.table, tuple(own[0] for own in step.survivors)), ".")


@tell.register
def _orders_tried(step: OrdersTried, voice: Voice) -> Told:
    if step.all_of_them:
        yield more("The order does not matter here: removing one strategy at a time, in any order, leaves the same.")
    else:
        yield more("The order may matter: there are too many orders to try them all.")
