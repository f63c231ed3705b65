"""Who moves when in a game with intervals, and what each has seen: a sentence for each draw and each stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import Distribution
from symgame.model.continuous.offers import offers_in
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, choices_from, nodes_from
from symgame.render.document import Inline, Math, joined, listed
from symgame.writeup.continuous.histories import last_moves
from symgame.writeup.continuous.phrases import interval, provided
from symgame.writeup.continuous.rounds import verb_for
from symgame.writeup.continuous.trees.as_typed import typed_form
from symgame.writeup.continuous.words.phrases import drawn, letter
from symgame.writeup.narration.names import action
from symgame.writeup.textbook.formulas import math, written


@dataclass(frozen=True)
class _Turn:
    """A choice, with what came before it."""

    node: Pick | Move
    depth: int  # how many choices were made before
    after: tuple[tuple[Choice, str], ...]  # the labels that must be chosen for play to get here
    seen: tuple[Inline, ...]  # the numbers, but for those that the mover knows from the start
    unseen: tuple[Choice, ...]


@dataclass(frozen=True)
class _Lottery:
    """A draw from a list, with what came before it."""

    node: Draw
    depth: int
    history: tuple[tuple[str, Inline], ...]  # such as: if t = 0


def order_of_play(game: ContinuousGame) -> Iterator[Inline]:
    draws = list(_private_draws(game))
    for draw in () if draws else game.draws:
        opening = "Independently, nature" if draws else "Nature"
        draws.append((distribution_words(draw, game.domain, opening), " ", _seen_by(_seers(draw, game), game)))
    yield from draws
    lotteries: dict[object, list[_Lottery]] = {}
    offers = offers_in(game)
    in_rounds = {node for pick, _ in offers[:1] for node in nodes_from(pick)}
    for lottery in (each for each in _lotteries(game.root, 0, ()) if each.node not in in_rounds):
        lotteries.setdefault(lottery.node.types, []).append(lottery)
    timed = ([_as_told(one, game) for one in own] for own in lotteries.values())
    events = [(min(one.depth for one in own), _lottery_words(own, game)) for own in timed]
    turns: dict[Choice, _Turn] = {}
    for turn in _turns(game.root, (), game):
        turns.setdefault(turn.node.choice, turn)
    for number, (pick, answer) in enumerate(offers, 1):
        events.append((turns[pick.choice].depth, _round(number, pick, answer, turns[pick.choice], game)))
        del turns[pick.choice], turns[answer.choice]
    stages: list[list[_Turn]] = []
    for turn in sorted(turns.values(), key=lambda turn: turn.depth):
        if stage := next((stage for stage in stages if _belongs(turn, stage)), None):
            stage.append(turn)
        else:
            stages.append([turn])
    branches = list(dict.fromkeys(turn.after for turn in turns.values()))
    is_forked = not events and all(turn.after for turn in turns.values() if turn.depth > stages[0][-1].depth)
    for stage in stages:
        if not (is_after_any := _is_after_any(stage, stages, game)) or _follows_first_label(stage[0]):
            rank = branches.index(stage[0].after) if is_forked else stage[0].depth  # one branch at a time
            events.append((rank, _stage(stage, game, is_after_any)))
    yield from (words for _, words in sorted(events, key=lambda event: event[0]))


def _round(number: int, pick: Pick, answer: Move, turn: _Turn, game: ContinuousGame) -> Inline:
    proposer, responder = (game.players[node.choice.player] for node in (pick, answer))
    seen = ("having seen ", listed(turn.seen), ", ") if number == 1 and turn.seen else ""
    after = ("after ", listed(last_moves(turn.after)), ", ") if number == 1 and turn.after else ""
    offer = (proposer, f" {verb_for(pick.choice, game)} ", range_of(pick, game.domain))
    reply = (f", and {responder} then chooses ", listed(map(action, answer.choice.labels), "or"), ".")
    sequels = (_sequel(*each, number, game) for each in zip(answer.choice.labels, answer.children))
    return (f"In round {number}, ", after, seen, offer, reply, *sequels)


def _sequel(label: str, node: Node, number: int, game: ContinuousGame) -> Inline:
    """The payoffs are given too, as a slide has no room for the tree of many rounds."""
    if isinstance(node, End):
        amounts = (Math(typed_form(x, game) or written(x, game.domain)) for x in node.amounts[: len(game.players)])
        gets = listed((x, f" for {name}") for x, name in zip(amounts, game.players))
        return (" After ", action(label), f", the {'costs' if game.costs else 'payoffs'} are ", gets, ".")
    if isinstance(node, Draw):
        odds = ((drawn(kind), " with probability ", math(p, game.domain)) for kind, p in zip(node.types, node.odds))
        sequels = (_sequel(kind.label, child, number, game) for kind, child in zip(node.types, node.children))
        return (" After ", action(label), ", nature draws ", listed(odds, "or"), ".", *sequels)
    return (" After ", action(label), f", play goes on to round {number + 1}.") if choices_from(node) else ""


def _lotteries(node: Node, depth: int, history: tuple[tuple[str, Inline], ...]) -> Iterator[_Lottery]:
    if isinstance(node, Draw):
        yield _Lottery(node, depth, history)
    for i, child in enumerate(node.children):
        if isinstance(node, Draw):
            yield from _lotteries(child, depth, (*history, (" if ", drawn(node.types[i]))))
        elif isinstance(node, Move):
            yield from _lotteries(child, depth + 1, (*history, (" after ", action(node.choice.labels[i]))))
        else:
            yield from _lotteries(child, depth + isinstance(node, Pick), history)


def _lottery_words(lotteries: Sequence[_Lottery], game: ContinuousGame) -> Inline:
    """One draw, whose odds may turn on what came before."""
    kinds, odds = lotteries[0].node.types, lotteries[0].node.odds
    seers = sorted({choice.player for choice in game.choices if {*choice.types} & {*kinds}})
    blind = {choice.player for choice in game.choices if not {*choice.types} & {*kinds}}
    seen = _seen_by([seer for seer in seers if seer not in blind], game)
    if blind & {*seers} and not blind >= {*seers}:
        seen = (seen, " Later play can reveal it.")
    if lotteries[0].depth:  # those who never move again may see it too
        seen = (
            listed(game.players[i] for i in seers) if seers else "No later mover",
            " see it." if seers[1:] else " sees it.",
        )
    is_last = not any(isinstance(node, Pick | Move) for one in lotteries for node in nodes_from(one.node))
    seen = "" if is_last else (" ", seen)
    if all(one.node.odds == odds for one in lotteries):
        each = ((drawn(kind), " with probability ", math(p, game.domain)) for kind, p in zip(kinds, odds))
        [*_, (word, event)] = lotteries[0].history or [("", "")]
        opening = ("After ", event, ", nature") if word == " after " and not lotteries[1:] else "Nature"
        return (opening, " draws ", listed(each, "or"), ".", seen)
    # One earlier event may settle the odds; else each whole history is named.
    shortest = min(len(one.history) for one in lotteries)
    for part in (*(slice(i, i + 1) for i in range(shortest)), slice(None)):
        cases = dict.fromkeys((one.history[part], one.node.odds) for one in lotteries)
        if len(dict(cases.keys())) == len(cases):
            break
    shown = 1 if len(kinds) == 2 else None
    chances = ((joined(math(p, game.domain) for p in own[:shown]), joined(when, " and")) for when, own in cases)
    lead = ("The probability of ", drawn(kinds[0]), " is ") if shown else "Their probabilities are "
    return (
        "Nature draws ",
        listed(map(drawn, kinds), "or"),
        ". ",
        lead,
        listed(chances) if shown else joined(chances, "; "),
        ".",
        seen,
    )


def _as_told(lottery: _Lottery, game: ContinuousGame) -> _Lottery:
    """The rules put a type below the picks of those who do not see it, though all pick at once."""
    draw = lottery.node
    above = [node for node in nodes_from(game.root) if not isinstance(node, Draw) and draw in nodes_from(node)]
    picks = {node.choice.variable for node in above if isinstance(node, Pick)}
    later = [node.choice for node in nodes_from(draw) if isinstance(node, Pick | Move)]
    is_blind = all(isinstance(node, Pick) for node in above) and not any(picks & choice.seen for choice in later)
    is_a_type = any({*choice.types} & {*draw.types} for choice in later)
    is_first = is_blind and is_a_type and all(picks.isdisjoint(odds.letters) for odds in draw.odds)
    return replace(lottery, depth=0) if is_first else lottery


def _follows_first_label(turn: _Turn) -> bool:
    return all(label == earlier.labels[0] for earlier, label in turn.after)


def _is_after_any(stage: Sequence[_Turn], stages: Sequence[Sequence[_Turn]], game: ContinuousGame) -> bool:
    """Whether the same stage follows every label that another player chooses on seeing a continuous draw."""
    if len(stage[0].after) != 1:
        return False
    [(earlier, _)] = stage[0].after
    if not any(d.variable in earlier.seen for d in game.draws) or any(
        t.node.choice.player == earlier.player for t in stage
    ):
        return False
    alike = {each[0].after for each in stages if _stage(each, game, True) == _stage(stage, game, True)}
    return alike == {((earlier, label),) for label in earlier.labels}


def _private_draws(game: ContinuousGame) -> Iterator[Inline]:
    """One sentence, if each player has a type of their own and all are uniform on one range."""
    draws = game.draws
    is_alike = all(draw.is_uniform and (draw.low, draw.high) == (draws[0].low, draws[0].high) for draw in draws)
    if draws[1:] and is_alike and [_seers(draw, game) for draw in draws] == [[i] for i in range(len(game.players))]:
        owned = listed((letter(draw.variable), f" for {name}") for draw, name in zip(draws, game.players))
        low, high = map(Math, interval(draws[0].low, draws[0].high, game.domain))
        how = (", independently and uniformly between ", low, " and ", high)
        yield ("Nature draws ", owned, how, ". Each player sees only their own.")


def _seers(draw: Distribution, game: ContinuousGame) -> list[int]:
    """The players who know the draw whenever they move."""
    blind = {choice.player for choice in game.choices if draw.variable not in choice.seen}
    return sorted({choice.player for choice in game.choices} - blind)


def _seen_by(seers: Sequence[int], game: ContinuousGame) -> Inline:
    if not seers:
        return "No player knows it at the start of play."
    if len(seers) == len(game.players) > 1:
        return "All players see it."
    return ("Only ", listed(game.players[seer] for seer in seers), " see it." if seers[1:] else " sees it.")


def _turns(node: Node, above: tuple[Pick | Move, ...], game: ContinuousGame) -> Iterator[_Turn]:
    if isinstance(node, Pick | Move):
        choice, after, unseen = node.choice, [], []
        for earlier in above:
            leading = [i for i, child in enumerate(earlier.children) if _leads_to(choice, child)]
            if isinstance(earlier, Move) and len(leading) == 1:
                after.append((earlier.choice, earlier.choice.labels[leading[0]]))
            elif earlier.choice.variable not in choice.seen and earlier.choice.player != choice.player:
                unseen.append(earlier.choice)
        numbers = [each.choice.variable for each in above if _is_shown_before(each.choice, choice, game)]
        numbers += [draw.variable for draw in game.draws if choice.player not in _seers(draw, game)]
        seen = tuple(letter(number) for number in numbers if number in choice.seen)
        yield _Turn(node, len(above), tuple(after), seen, tuple(unseen))
        above = (*above, node)
    for child in node.children:
        yield from _turns(child, above, game)


def _is_shown_before(earlier: Choice, choice: Choice, game: ContinuousGame) -> bool:
    """A player's own two picks are one move, unless another player acts on the first alone."""
    rivals = (other.seen for other in game.choices if other.player != choice.player)
    return earlier.player != choice.player or any(earlier.variable in s and choice.variable not in s for s in rivals)


def _leads_to(choice: Choice, node: Node) -> bool:
    return any(isinstance(each, Pick | Move) and each.choice == choice for each in nodes_from(node))


def _belongs(turn: _Turn, stage: Sequence[_Turn]) -> bool:
    """Whether the mover knows just what the stage's movers know of earlier play, and nothing of their choices."""
    first, rivals = stage[0], {each.node.choice.player for each in stage} - {turn.node.choice.player}
    is_blind = rivals <= {choice.player for choice in turn.unseen}
    return is_blind and (turn.after, turn.seen) == (first.after, first.seen)


def _stage(stage: Sequence[_Turn], game: ContinuousGame, is_after_any: bool) -> Inline:
    first, clauses = stage[0], []
    for player in dict.fromkeys(turn.node.choice.player for turn in stage):
        own = [turn.node for turn in stage if turn.node.choice.player == player]
        clauses.append((game.players[player], " chooses ", _options(own, game)))
    leads: list[tuple[str, Inline]] = []
    seen = list(first.seen)
    if is_after_any:
        seen[:0] = (f"{game.players[earlier.player]}'s choice" for earlier, _ in first.after)
    elif first.after:
        leads.append(("after ", listed(last_moves(first.after))))
    if seen:
        leads.append(("having seen ", listed(seen)))
    if first.unseen:
        hidden = (f"{game.players[c.player]}'s choice" if c.labels else letter(c.variable) for c in first.unseen)
        leads.append(("without seeing ", listed(dict.fromkeys(hidden), "or")))
    opening = (leads[0][0].capitalize(), leads[0][1], *((", ", lead) for lead in leads[1:]), ", ") if leads else ""
    together = joined(clauses, ", and ") if len(stage) > len(clauses) else listed(clauses)
    return (opening, together, ", at the same time." if clauses[1:] else ".")


def _options(nodes: Sequence[Pick | Move], game: ContinuousGame) -> Inline:
    """Types are named unless all of them move, and have the same options."""
    options = [
        listed(map(action, node.choice.labels), "or") if isinstance(node, Move) else range_of(node, game.domain)
        for node in nodes
    ]
    moving = {kind for node in nodes for kind in node.choice.types}
    draws = ({*node.types} for node in nodes_from(game.root) if isinstance(node, Draw))
    if len(set(options)) == 1 and all(kinds <= moving for kinds in draws if kinds & moving):
        return options[0]
    kinds = ((" if ", listed(map(drawn, node.choice.types))) if node.choice.types else "" for node in nodes)
    return listed(zip(options, kinds))


def distribution_words(draw: Distribution, domain: Region, opening: str = "Nature") -> Inline:
    ends = interval(draw.low, draw.high, domain)
    support = Math(n.Within(n.Letter(draw.variable.name), *ends, draw.low is not None, draw.high is not None))
    inside = domain & draw.support
    cases = ((math(cdf, inside), provided(" for ", when, inside)) for when, cdf in draw.cdf)
    return (f"{opening} draws ", support, " uniformly." if draw.is_uniform else (" with the cdf ", listed(cases), "."))


def range_of(pick: Pick, domain: Region) -> Math:
    low, high, includes_low, includes_high = pick.interval
    start = n.Negative(n.Infinity()) if low is None else written(low, domain)
    end = n.Infinity() if high is None else written(high, domain)
    return Math(n.Within(n.Letter(pick.choice.variable.name), start, end, includes_low, includes_high))
