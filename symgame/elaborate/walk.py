"""Runs the rules once and branches at every move, which gives the tree in depth-first order.

A mistake ends only the play that meets it, so that the mistakes of other plays are found too.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import ZERO, Formula, Variable
from symgame.diagnostics import Diagnostic, GameError, LimitError, Place, mistake, past_limit
from symgame.elaborate import cards, endings, steps
from symgame.elaborate.accounts import Account, Earlier
from symgame.elaborate.cases import Cases
from symgame.elaborate.information import Information, Known
from symgame.elaborate.knowledge import Sight, Types
from symgame.elaborate.names import given_names
from symgame.elaborate.options import label_of, odds_of, offered, values_of
from symgame.elaborate.program import Program
from symgame.elaborate.rounds import Repetition, Schedule, value_of
from symgame.elaborate.scope import CardNeededError, FaceDown, Scope, Value, needs_values, unset
from symgame.elaborate.steps import END, NATURE, Target
from symgame.model.ending import State
from symgame.model.game import Leaf
from symgame.syntax import limits, tree

_STOP = -2  # the play has ended or branched


@dataclass(slots=True)
class Play(Scope):
    known: list[Known] = field(default_factory=list)  # for each player
    decks: tuple[cards.Deck, ...] = ()  # cards are dealt from the last
    unrevealed: tuple[tuple[int, str, Sight], ...] = ()  # the picks so far under `simultaneously`
    last: Place | None = None  # of the last branch taken
    account: Account = field(default_factory=Account)
    draws: tuple[tuple[Variable, steps.DrawNumber], ...] = ()  # from continuous distributions

    def fork(self) -> Play:
        return Play(
            self.names.copy(),
            self.cases,
            self.drawn,
            self.ranks,
            self.known.copy(),
            self.decks,
            self.unrevealed,
            self.last,
            self.account,
            self.draws,
        )


class Fork(NamedTuple):
    """A node with branches, before its information set has a name. Its children are added as they are met."""

    children: list[int]
    labels: tuple[str, ...]
    at: tuple[int, int] | None = None  # a player, and the index of the set
    odds: tuple[Formula, ...] = ()
    draws_card: bool = False
    name: str = ""


Branch: TypeAlias = Callable[[int], tuple[Target, Play]]  # where the n-th branch leads, and the play there


class Walk:
    def __init__(self, program: Program, values: Mapping[str, Value], cases: Cases) -> None:
        self.program, self.players = program, program.declared.players
        self.nodes: list[Leaf | Fork] = []
        self.information = Information(self.players)
        self.mistakes: dict[Place | None, Diagnostic] = {}
        self.reached = [False] * len(program.steps)
        self.repeated: dict[int, bool] = {}  # for each loop with several values, whether it had a second pass
        self.shaping: list[tuple[steps.Choose, int, Formula]] = []  # arms with moves that the parameters chose
        self._lasting = {*values, *(program.repetition.carried if program.repetition else ())}
        self._short_after = 0  # the most cards dealt from a deck that may run out
        self._size = 1  # the nodes met so far, and their children
        self._open: list[tuple[Fork, Branch]] = []
        self._fixed: dict[int, tuple[tuple[str, ...], list[Value]]] = {}
        self._sights: dict[tuple[int, str], Sight] = {}
        self._contents: dict[int, tuple[bool, list[str] | None]] = {}
        self._actions: dict[type, Callable[[Any, Play, int], int]] = {
            steps.Move: self._move,
            steps.Pick: self._pick,
            steps.Reveal: self._reveal,
            steps.Pay: self._pay,
            steps.Gain: self._gain,
            steps.Report: self._report,
            steps.Shuffle: self._shuffle,
            steps.Deal: self._deal,
            steps.Show: self._show,
            steps.Swap: self._swap,
            steps.Let: self._let,
            steps.Skip: lambda step, play, position: step.next,
            steps.Choose: self._choose,
            steps.Enter: self._enter,
            steps.Repeat: self._repeat,
            steps.Pause: self._pause,
        }
        self.total = program.total(Scope(dict(values), cases)) if program.total else ZERO
        self._run(Play(dict(values), cases, known=[Known()] * len(self.players)))

    def _run(self, start: Play) -> None:
        nodes, waiting = self.nodes, self._open
        self._follow(self.program.start, start)
        while waiting and len(self.mistakes) < limits.MISTAKES:
            fork, branch = waiting[-1]
            taken = len(fork.children)
            if taken + 1 == len(fork.labels):
                waiting.pop()
            fork.children.append(len(nodes))
            target, play = branch(taken)
            if isinstance(target, Leaf):
                nodes.append(target)
            else:
                self._follow(target, play)

    def _follow(self, position: int, play: Play) -> None:
        """Plays on to the next node."""
        program, act, reached, cost = self.program.steps, self._act, self.reached, 0
        step = program[position]
        try:
            while position >= 0:
                step = program[position]
                reached[position] = True
                cost += step.cost
                if cost > 1000:
                    play.cases.budget.spend(cost, step.place)
                    cost = 0
                position = act(step, play, position)
            if position == END and self.program.has_gains:
                self._end(play.account, play, play.last or step.place)
            elif position == END:
                hint = "give this branch its payoffs, or add a `payoff` line that every play reaches"
                raise mistake("a play can end here without a payoff", play.last or step.place, hint)
        except CardNeededError as needed:
            self._draw(needed.name, play, position, step.place)
        except LimitError:
            if not self.mistakes:
                raise
            raise GameError(*self.mistakes.values()) from None
        except GameError as error:
            self.mistakes.setdefault(error.diagnostics[0].place, error.diagnostics[0])
            cost += 100
        play.cases.budget.spend(cost, step.place)

    def _act(self, step: steps.Step, play: Play, position: int) -> int:
        return self._actions[type(step)](step, play, position)

    def _branch(self, fork: Fork, branch: Branch, place: Place) -> int:
        self._size += len(fork.labels)
        if self._size > limits.NODES:
            hint = "use fewer moves, options or cards"
            raise past_limit(f"the tree passes the limit of {limits.NODES:,} nodes", place, hint)
        self.nodes.append(fork)
        self._open.append((fork, branch))
        return _STOP

    # Moves

    def _fork(self, step: steps.Turn, labels: tuple[str, ...], play: Play, name: str = "") -> Fork:
        if (copied := len(play.names) // 16 + 4 * (len(self.players) - 2)) > 0:
            play.cases.budget.spend(copied * len(labels), step.place)
        if step.mover == NATURE:
            return Fork([], labels, odds=odds_of(step, len(labels), play), name=name)
        if step.at is not None and (seen := play.account.earlier.seen) and seen[step.mover]:
            step = replace(step, at=f"{step.at} ({seen[step.mover]})")  # a named set joins nodes of one round only
        return Fork([], labels, (step.mover, self.information.set_at(step, labels, play.known[step.mover])))

    def _after(self, step: steps.Turn, fork: Fork, label: str, value: Value, sight: Sight, play: Play) -> Play:
        play = play.fork()
        if self.program.repetition:
            carried = ((name, play.names.get(name)) for name in self.program.repetition.carried)
            state = tuple((name, held) for name, held in carried if isinstance(held, Formula | str))
            play.account = endings.with_move(
                play.account, step, fork.at, label, value, self.players, len(play.unrevealed), state
            )
        if step.at_once:
            play.unrevealed += ((step.mover, label, sight),)
        self.information.tell_move(play.known, step, fork.at, label, sight)
        return play

    def _sight(self, step: steps.Turn, position: int, labels: Sequence[str], label: str, value: Value) -> Sight:
        if (position, label) not in self._sights:
            name = step.name if isinstance(step, steps.Pick) else ""
            text = label if isinstance(value, str) else f"{name} = {label}"
            if step.mover != NATURE:
                sight = Sight("after", text, self.players[step.mover], step.mover)
            elif isinstance(value, str) and 1 < len(labels) <= 4:
                sight = Sight("", text, topic=Types(f"{', '.join(labels[:-1])} or {labels[-1]}"))
            else:
                sight = Sight("", text, topic=name or ("nature's move", "nature's moves"))
            self._sights[position, label] = sight
        return self._sights[position, label]

    def _move(self, step: steps.Move, play: Play, position: int) -> int:
        fork, repetition = self._fork(step, step.labels, play), self.program.repetition

        def branch(taken: int) -> tuple[Target, Play]:
            if isinstance(target := step.targets[taken], Leaf):
                return target, play
            label = step.labels[taken]
            value = value_of(label) if repetition else label
            after = self._after(step, fork, label, value, self._sight(step, position, step.labels, label, label), play)
            if repetition and step.mover != NATURE and self.players[step.mover] in repetition.movers:
                after.names[self.players[step.mover]] = value
            after.last = step.places[taken] if step.places else step.place
            return target, after

        return self._branch(fork, branch, step.place)

    def _pick(self, step: steps.Pick, play: Play, position: int) -> int:
        labels, values = self._fixed.get(position) or offered(step, play)
        if step.fixed:
            self._fixed[position] = labels, values
        fork = self._fork(step, labels, play, step.name)

        def branch(taken: int) -> tuple[Target, Play]:
            label, value = labels[taken], values[taken]
            sight = self._sight(step, position, labels, label, value)
            after = self._after(step, fork, label, value, sight, play)
            after.names[step.name], after.last = value, None
            return step.next, after

        return self._branch(fork, branch, step.place)

    def _reveal(self, step: steps.Reveal, play: Play, position: int) -> int:
        self.information.reveal(play.known, play.unrevealed)
        play.unrevealed = ()
        return step.next

    # Payoffs

    def _pay(self, step: steps.Pay, play: Play, position: int) -> int:
        account = play.account.paid([value(play) for value in step.values], self.program, play, step.place)
        return self._end(account, play, step.place)

    def _gain(self, step: steps.Gain, play: Play, position: int) -> int:
        play.account = play.account.paid([value(play) for value in step.values], self.program, play, step.place)
        return step.next

    def _report(self, step: steps.Report, play: Play, position: int) -> int:
        value = step.value(play)
        play.names[step.name], play.account = value, play.account.reported(step.name, value)
        return step.next

    def _end(self, account: Account, play: Play, place: Place, following: State | None = None) -> int:
        leaf = account.leaf(self.total, self.program, play, place)
        if self.program.schedule:
            leaf = replace(leaf, payoffs=account.earlier.with_round(leaf.payoffs))
        elif self.program.repetition:
            leaf = endings.with_ending(leaf, account, play, following)
        self.nodes.append(leaf)
        return _STOP

    def _pause(self, step: steps.Pause, play: Play, position: int) -> int:
        assert self.program.repetition is not None
        if self.program.schedule:
            return self._play_on(self.program.repetition, self.program.schedule, play, step.place)
        state = endings.state_of(play, self.program.repetition)
        return self._end(play.account, play, play.last or step.place, state)

    def _play_on(self, repetition: Repetition, schedule: Schedule, play: Play, place: Place) -> int:
        """Into the next round, where the whole game is wanted as one tree."""
        account, earlier = play.account, play.account.earlier
        payoffs = earlier.with_round(account.leaf(self.total, self.program, play, play.last or place).payoffs)
        weights = tuple(discount**earlier.rounds for discount in schedule.discounts)
        seen = tuple(known.seen for known in play.known)
        play.account = Account(reports=account.reports, earlier=Earlier(earlier.rounds + 1, payoffs, weights, seen))
        play.names = {name: value for name, value in play.names.items() if name in self._lasting}
        return repetition.after if earlier.rounds == schedule.length else repetition.body

    # Cards

    def _shuffle(self, step: steps.Shuffle, play: Play, position: int) -> int:
        deck = cards.shuffle(step, play)
        if play.decks and not play.decks[-1].dealt and play.decks[-1].full.ranks != deck.full.ranks:
            hint = "list all the ranks on one line, as in `deck 4 of Q, 4 of K`"
            raise mistake("this deck replaces one from which nothing was dealt", step.place, hint)
        play.cases.budget.spend(len(play.decks) + len(play.ranks), step.place)
        play.decks += (deck,)
        play.ranks = play.ranks | {rank: order for order, rank in enumerate(deck.full.ranks)}
        return step.next

    def _deal(self, step: steps.Deal, play: Play, position: int) -> int:
        if not play.decks and self.program.start:
            hint = "put a `deck` line in the round, or keep what is left in names that `let` changes"
            raise mistake("there is no deck here: a deck does not last from one round to the next", step.place, hint)
        if not play.decks:
            raise mistake("there is no deck to deal from", step.place, "add a line such as `deck 4 of 1..13` before it")
        deck = play.decks[-1]._replace(dealt=play.decks[-1].dealt + 1)
        if deck.dealt > self._short_after and (shortage := cards.shortage(deck, play, step.place)):
            if deck.full.size.number is not None:
                raise GameError(shortage)
            # The play goes on, so that the `assume` line in the hint is enough for the longest play.
            self.mistakes[None], self._short_after = shortage, deck.dealt
        play.decks = (*play.decks[:-1], deck)
        play.names[step.name] = FaceDown(len(play.decks) - 1)
        return step.next

    def _draw(self, name: str, play: Play, position: int, place: Place) -> None:
        """Nature draws the card, and each branch starts the statement again."""
        index = play.names[name].deck
        deck = play.decks[index]
        stock = deck.stock
        if not stock.left:  # no play can get here, or the deal would have been refused
            play.names[name] = stock.ranks[0]
            self._follow(position, play)
            return

        def branch(taken: int) -> tuple[Target, Play]:
            rank, after = stock.left[taken], play.fork()
            after.names[name] = stock.ranks[rank]
            if self.program.repetition:
                after.account = endings.with_card(play.account, name, stock.labels[taken], stock.ranks[rank])
            drawn = cards.Deck(deck.full, tuple(sorted((*deck.drawn, rank))), deck.dealt)
            after.decks = (*play.decks[:index], drawn, *play.decks[index + 1 :])
            if stock.counts[rank].number is None:
                after.drawn += (stock.counts[rank],)
            return position, after

        play.cases.budget.spend(len(deck.drawn) + len(stock.ranks) * (1 + len(play.names) // 16), place)
        has_cards = not play.drawn or play.cases.is_nonzero(stock.size, place)
        odds = stock.odds if has_cards else (Formula(1, len(stock.left)),) * len(stock.left)
        self._branch(Fork([], stock.labels, None, odds, True, name), branch, place)

    def _show(self, step: steps.Show, play: Play, position: int) -> int:
        value = step.value(play)
        if not isinstance(value, str) and not value.is_constant:
            raise needs_values("what is shown", [value], step.place)
        text, is_card = label_of(value), value in play.ranks
        if step.dealt and len(step.watchers) == 1:
            sight = Sight("holding", text, topic=("their own card", "their own cards"))
        elif step.dealt or (is_card and len(step.watchers) > 1):
            sight = Sight("", f"{step.written} = {text}", topic=("the shared card", "the shared cards"))
        elif is_card:
            sight = Sight("shown", text, topic=("any card shown to them",) * 2)
        elif isinstance(value, str):
            sight = Sight("", text, topic=step.written, is_shown=True)
        else:
            sight = Sight("", f"{step.written} = {text}", topic=step.written)
        if self.program.repetition and len(step.watchers) == len(self.players):
            play.account = play.account._replace(shown=(*play.account.shown, (step.written, value)))
        self.information.tell(play.known, step.watchers, (text, isinstance(value, str), None), sight)
        return step.next

    def _swap(self, step: steps.Swap, play: Play, position: int) -> int:
        for word in step.names:
            if word.text not in play.names:
                raise unset(word.text, word.place)
        names, (a, b) = play.names, (word.text for word in step.names)
        names[a], names[b] = names[b], names[a]
        return step.next

    # Control

    def _let(self, step: steps.Let, play: Play, position: int) -> int:
        play.names[step.name] = step.value(play)
        return step.next

    def _choose(self, step: steps.Choose, play: Play, position: int) -> int:
        asked, chosen = play.cases.open_questions, step.next
        for test, start in step.arms:
            if test(play):
                chosen = start
                break
        if play.cases.open_questions != asked:
            self._keep_shape(step, play, position, chosen)
        return chosen

    def _keep_shape(self, step: steps.Choose, play: Play, position: int, chosen: int) -> None:
        """For an `if` on parameters: draws now the cards that only some arms need, so that all cases have one tree."""
        if position not in self._contents:
            self._contents[position] = _contents(step.statement)
        has_move, used = self._contents[position]
        for name in play.names if used is None else used:
            if isinstance(play.names.get(name), FaceDown):
                raise CardNeededError(name)
        if has_move:
            self.shaping.append((step, chosen, play.cases.last_question))

    def _enter(self, step: steps.Enter, play: Play, position: int) -> int:
        values = [value for option in step.options for value in values_of(option, play)]
        play.names[step.next] = values, 0  # a loop keeps its state under the position of its Repeat
        if len(values) > 1:
            self.repeated.setdefault(step.next, False)
        return step.next

    def _repeat(self, step: steps.Repeat, play: Play, position: int) -> int:
        values, passes = play.names[position]
        if passes == len(values):
            del play.names[position]
            return step.next
        if passes == 1:
            self.repeated[position] = True
        play.names[step.name], play.names[position] = values[passes], (values, passes + 1)
        return step.body


def _contents(statement: tree.If) -> tuple[bool, list[str] | None]:
    """Whether the arms move or show anything, and the names that they read: None, for all, if one may end the play."""
    inside = list(tree.statements_in([statement]))
    has_move = any(isinstance(each, tree.Move | tree.Pick | tree.Table | tree.Deal | tree.Show) for each in inside)
    if any(isinstance(each, tree.Payoff | tree.Swap) for each in inside):
        return has_move, None
    read = tree.names_in(expression for each in inside for expression in tree.expressions_of(each))
    return has_move, read + [word.text for each in inside for word in given_names(each)]
