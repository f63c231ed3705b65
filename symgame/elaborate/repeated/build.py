"""Makes a repeated game: the rules before the block, a round for each state, and the rules after it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, Variable
from symgame.diagnostics import Diagnostic, GameError, Place, mistake, past_limit
from symgame.elaborate.cases import Budget, Cases
from symgame.elaborate.groups.roster import Group, require_members
from symgame.elaborate.names import dependent_names
from symgame.elaborate.program import Program
from symgame.elaborate.reach import Reach
from symgame.elaborate.repeated.automata import strategies_of
from symgame.elaborate.rounds import Repetition
from symgame.elaborate.scope import Compute, Scope, needs_values
from symgame.elaborate.source import Source
from symgame.elaborate.steps import DrawNumber
from symgame.model.ending import State, Value
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame, Round, has_cycle
from symgame.model.repeated.plays import safe_successors
from symgame.syntax import limits, tree
from symgame.syntax.slips import quoted


class _Parts:
    """Runs the rules from one step to the next boundary between rounds."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.walks: list[Reach] = []
        self.nodes = 0

    def from_step(self, start: int, state: State) -> Round:
        game, walks = self.source.assemble(replace(self.source.program, start=start), state)
        if (expansion := self.source.program.expansion) and expansion.symbolic:
            game = Form.GROUP.module("elaborate", "build").with_copies(game, expansion, {})
        self.walks += walks
        self.nodes += walks[0].nodes
        return Round(replace(game, zero_sum=game.zero_sum and not game.total, total=ZERO))


def build(source: Source) -> RepeatedGame:
    program, parameters, domain = source.program, source.parameters, source.domain
    repetition, declared = program.repetition, program.declared
    assert repetition is not None
    for draw in (step for step in program.steps if isinstance(step, DrawNumber)):
        hint = "draw from a list of values, or write a few rounds with `for`"
        raise past_limit("a repeated game cannot have a draw from a continuous distribution", draw.place, hint)
    groups = program.lettered_groups
    for group in groups:
        _check_group(group, source.names[str(group.size)], domain, program)
    parts = _Parts(source)
    opening = parts.from_step(0, ())
    if not opening.successors:
        hint = "every play ends before it: a `payoff` ends the game, and so does a table outside the block"
        raise mistake("no play can reach this `repeat`", repetition.statement.place, hint)
    scope = Scope(opening.settled_names(), Cases(domain, domain, Budget()))
    count = _count(repetition.length, repetition.statement.count, "the number of rounds", repetition, scope)
    lag = _count(repetition.lag, repetition.statement.lag, "the lag", repetition, scope) or 1
    for expression in repetition.statement.discounts:
        _check_settled(expression, "the discount", repetition, scope)
    discounts = [_discount(discount, place, scope) for discount, place in repetition.discounts] or [ONE]
    rounds, last = _rounds(parts, repetition, opening.successors, count)
    closings = {state: parts.from_step(repetition.after, state) for state in last}
    if count is None and has_cycle({state: safe_successors(x.plays, domain) for state, x in rounds.items()}):
        _check_endless(discounts, repetition, scope)
    if count != 1 and not source.narrowed and not any(each.successors for each in rounds.values()):
        hint = "a `payoff` ends the whole game, and so do bare numbers; write `gain` for what one round pays"
        raise mistake("no play can reach a second round", repetition.statement.place, hint)
    source.check_reached(parts.walks)
    games = [each.game for each in (opening, *rounds.values(), *closings.values())]
    advice = [] if count else _discount_by_lottery(rounds, repetition.statement.place)
    game = RepeatedGame(
        tuple(declared.players),
        parameters,
        domain,
        declared.title,
        opening.game.zero_sum and len(set(discounts)) == 1,
        declared.costs,
        warnings=(*dict.fromkeys(warning for game in games for warning in game.warnings), *advice),
        reports=program.reports,
        subject=next((letter.name for discount in discounts for letter in discount.letters), ""),
        stand_ins=sum(len(group.members) - 1 for group in groups),
        sizes=tuple(str(group.size) for group in groups),
        opening=opening,
        rounds=rounds,
        closings=closings,
        count=count,
        lag=lag,
        has_lettered_deck=_has_lettered_deck(program, parameters),
        discounts=tuple(discounts if discounts[1:] else discounts * len(declared.players)),
        place=repetition.statement.place,
    )
    game = replace(game, strategies=strategies_of(program, game))
    if lag > 1:
        _check_lag(game)
    return game


def _check_lag(game: RepeatedGame) -> None:
    """Only then does a deviator face the same round, with the same best reply, until the others react."""
    moves = (move for part in game.parts for ending in part.endings for move in ending.moves)
    if game.count or game.may_end or game.state_names or game.start is None:
        needed = "one round that is repeated for ever, with no state and no `payoff`"
    elif game.has_turns or any(move.player is None for move in moves) or not game.rounds[game.start].is_observed:
        needed = "a round in which all move at once, with no draw and no secret move"
    elif game.strategies:
        needed = "a file with no `strategy`; grim trigger is worked out without one"
    else:
        return
    raise past_limit(f"`seen after` needs {needed}", game.place)


def _check_group(group: Group, size: Formula, domain: Region, program: Program) -> None:
    """One player can stand for all the other members only while they have done, and kept, the same."""
    assert program.repetition is not None and program.expansion is not None
    least, place = 2 if program.expansion.needs_rivals else 1, program.repetition.statement.place
    require_members(group, size, least, domain)
    has_state = any(name.endswith(member.suffix) for name in program.repetition.carried for member in group.others)
    if len(group.singles) > 1 or has_state:
        message = "in a repeated game, a group of any size can only pick once a round, and keep nothing"
        raise past_limit(message, place, f"give the size a value, as in `--set {group.size}=3`")


def _has_lettered_deck(program: Program, parameters: tuple[Variable, ...]) -> bool:
    statements = list(tree.statements_in(program.rules))
    counts = (count for deck in statements if isinstance(deck, tree.Deck) for count, _ in deck.suits)
    return not dependent_names(statements, (each.name for each in parameters)).isdisjoint(tree.names_in(counts))


def _head_value(compute: Compute, what: str, place: Place, scope: Scope) -> Formula:
    """A formula on the `repeat` line, which must be one formula in every play."""
    value = compute(scope)
    if scope.cases.first_split:
        raise needs_values(f"the form of {what}", [scope.cases.first_split[1]], place)
    return value


def _count(
    compute: Compute | None, typed: tree.Expression | None, what: str, repetition: Repetition, scope: Scope
) -> int | None:
    if compute is None or typed is None:
        return None
    place = typed.place
    _check_settled(typed, what, repetition, scope)
    count = _head_value(compute, what, place, scope)
    if count.letters:
        raise needs_values(what, [count], place)
    if count.number is None or count.number.q != 1 or count.number < 1:
        raise mistake(f"{what} is {count}", place, "it must be a whole number, and at least 1")
    if count.number > limits.ROUNDS:
        raise past_limit(f"this passes the limit of {limits.ROUNDS:,} rounds", place, "use fewer, or `repeat forever`")
    return int(count.number.p)


def _check_settled(expression: tree.Expression, what: str, repetition: Repetition, scope: Scope) -> None:
    block = tree.statements_in(repetition.statement.body)
    changed = {each.name.text for each in block if isinstance(each, tree.Let)}
    for name in tree.names_in([expression]):
        if name not in scope.names or (name in changed and what == "the discount"):
            hint = "use a number or a parameter; a round can end the game sooner with `payoff`"
            raise mistake(f"{what} depends on {quoted(name)}, which changes with play", expression.place, hint)


def _discount(compute: Compute, place: Place, scope: Scope) -> Formula:
    discount = _head_value(compute, "the discount", place, scope)
    if (when := scope.cases.failure(discount, Signs.GE, (), place)) is not None:
        hint = scope.cases.mend((discount, Signs.GT), (1 - discount, Signs.GT)) or "use a number between 0 and 1"
        raise mistake(f"the discount is negative{when}", place, hint)
    return discount


def _rounds(
    parts: _Parts, repetition: Repetition, first: tuple[State, ...], count: int | None
) -> tuple[dict[State, Round], tuple[State, ...]]:
    """The rounds that play can reach, and the states in which the last of `count` rounds can leave the game."""
    rounds: dict[State, Round] = {}
    states, played, pairs = first, 0, 0
    while states and played != count:
        for state in (state for state in states if state not in rounds):
            rounds[state] = parts.from_step(repetition.body, state)
            if len(rounds) > limits.STATES or parts.nodes > limits.NODES:
                raise _too_many_states(rounds, repetition.statement.place, count)
        following = dict.fromkeys(later for state in states for later in rounds[state].successors)
        states = tuple(state for state in following if count is not None or state not in rounds)
        played, pairs = played + 1, pairs + len(states)
        if pairs > limits.NODES:
            message = f"the rounds, each counted once for each of its states, pass the limit of {limits.NODES:,}"
            raise past_limit(message, repetition.statement.place, "use fewer rounds or fewer states")
    return rounds, states


def _too_many_states(rounds: Collection[State], place: Place, count: int | None) -> GameError:
    values: dict[str, set[Value]] = {}
    for name, value in (pair for state in rounds for pair in state):
        values.setdefault(name, set()).add(value)
    name = max(values, key=lambda name: len(values[name]))
    limit = f"{limits.STATES:,} states" if len(rounds) > limits.STATES else f"{limits.NODES:,} nodes in all its rounds"
    cause = f"the game passes the limit of {limit}: {quoted(name)} has taken {len(values[name]):,} values"
    hint = f"keep it in bounds, as in `let {name} = min({name}, 10)`, or end the game with `payoff`"
    return past_limit(cause if count else f"{cause}, and may never stop", place, hint)


def _discount_by_lottery(rounds: Mapping[State, Round], place: Place) -> list[Diagnostic]:
    """Where nature alone ends one repeated round, at no cost, a discount says the same and gets more."""
    first, *others = rounds.values()
    going_on = {(end.moves[:-1], end.gains) for end in first.endings if end.next is not None}
    ended = {(end.moves[:-1], end.gains) for end in first.endings if end.next is None}
    if others or going_on != ended or any(move.player is not None for end in first.endings for move in end.moves[-1:]):
        return []
    hint = "write a fixed chance p to go on as `repeat forever, discounted by p`"
    return [Diagnostic("trigger strategies are not tried, since a round may end the game", place, hint)]


def _check_endless(discounts: list[Formula], repetition: Repetition, scope: Scope) -> None:
    """The sum of endless gains needs a discount below 1, unless every cycle of rounds has a chance to end."""
    if not repetition.discounts:
        hint = "add `, discounted by d` with `param d in (0, 1)`, or let nature end the game with some chance"
        raise mistake("this game need not end, and has no discount", repetition.statement.place, hint)
    for discount, (_, place) in zip(discounts, repetition.discounts):
        if (when := scope.cases.failure(1 - discount, Signs.GT, (), place)) is not None:
            hint = scope.cases.mend((1 - discount, Signs.GT)) or "use a discount below 1, or `repeat 10 times`"
            raise mistake(f"this game need not end, but its discount is not below 1{when}", place, hint)
