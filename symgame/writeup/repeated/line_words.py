"""The parts of one line of play in writing: its moves, its conditions, and payoffs as geometric sums."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from symgame.algebra import ONE, Formula, Region, Signs, Undecided, implies, is_empty, product, simplify, where
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import expanded
from symgame.calculus.signs import projected
from symgame.model.ending import Ending, Value
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Emphasis, Inline, Math, joined, listed
from symgame.solve.repeated.lines import Line, Played
from symgame.working.claims import Relation
from symgame.writeup.columns import FamilyRow
from symgame.writeup.narration.names import action
from symgame.writeup.repeated.sums import over, weighted

LONGEST_SUM = 4  # terms; a longer one is summed if it is geometric


@dataclass(frozen=True)
class LineWords:
    game: RepeatedGame
    line: Line

    @property
    def given(self) -> Region:
        return self.game.domain & self.line.when

    def expression(self, value: Value) -> n.Expression:
        if isinstance(value, str):
            return n.Label(value)
        return self._summed(value) or self._plain(value)

    def _plain(self, value: Formula) -> n.Expression:
        notation = self.game.round_form.module("writeup.repeated", "notation")
        written: n.Expression = notation.expression(value, self.given, self.line.radicals)
        return written

    def _summed(self, value: Formula) -> n.Expression | None:
        """Such as (1 − d^50)/(1 − d), where d is never 1."""
        if value.size <= LONGEST_SUM or self.line.radicals:
            return None
        for d in dict.fromkeys(self.game.discounts):
            if not d.letters or not is_empty(self.given & where(1 - d, Signs.EQ)):
                continue
            top = value * (1 - d)
            rounds = top.degree(d.letters[0]) // max(1, d.degree(d.letters[0]))
            if rounds >= LONGEST_SUM and d.letters[0] not in (each := top / (1 - d**rounds)).variables:
                whole = n.Sum((n.Number(1), n.Negative(n.Power(self._plain(d), rounds))))
                return over(weighted(whole, self._plain(each)), self._plain(1 - d))
            if top.is_polynomial and 2 * top.size < value.size:
                return n.Quotient(expanded(top), self._plain(1 - d))
        return None

    def in_factors(self, value: Formula) -> n.Expression:
        """For a positive formula, so that its sign can be read off."""
        top, bottom = value.numerator, value.denominator
        parts = [factor for factor, count in top.factored()[1] for _ in range(count)]
        if len({*parts}) < len(parts) or not parts[1:]:
            return self.expression(value)
        parts = [-part if implies(self.given, where(part, Signs.LE)) else part for part in parts]
        rest = top / product(parts)
        rest, bottom = (-rest, -bottom) if rest.leading_sign < 0 else (rest, bottom)
        above = n.product_of([self.expression(x) for x in (rest, *sorted(parts, key=lambda x: x.size)) if x != ONE])
        return above if bottom == ONE else n.Quotient(above, self.expression(bottom))

    def statement(self, region: Region, given: Region) -> n.Statement:
        written: n.Statement = self.game.round_form.module("writeup.repeated", "notation").statement(region, given)
        return written

    def relation(self, relation: Relation) -> Math:
        return Math(n.relation(self.expression(relation.left), SIGNS[relation.signs], self.expression(relation.right)))

    def inline(self, value: Value) -> Inline:
        return value if isinstance(value, str) else Math(self.expression(value))

    def vector(self, payoffs: Sequence[Formula]) -> Inline:
        return self.inline(payoffs[0]) if self.game.zero_sum else in_brackets(map(self.inline, payoffs))

    def row(self) -> FamilyRow:
        line, domain = self.line, self.game.domain
        payoffs, reports = (tuple(map(self.inline, amounts)) for amounts in (line.payoffs, line.reports))
        if not line.free:
            return FamilyRow(self.statement(line.when, domain), n.ALWAYS, payoffs, reports=reports)
        try:
            when = simplify(projected(self.given, line.free), domain)
        except Undecided:
            return FamilyRow(None, self.statement(line.when, domain), payoffs, reports=reports)
        ranges = self.statement(simplify(line.when, domain & when), domain & when)
        return FamilyRow(self.statement(when, domain), ranges, payoffs, reports=reports)

    def mix(self, move: Played) -> Inline:
        if len(move.mix) == 1:
            return self.inline(move.mix[0][0])
        named = move.mix[:1] if move.has_two_actions else move.mix
        return joined((self.inline(action), " with ", self.inline(odds)) for action, odds in named)

    def move(self, name: str, player: int) -> Inline:
        """What is played under this name, by what the player has seen if that matters."""
        own = self._own(name, player)
        if len({move.mix for move in own}) < 2:
            return self.mix(own[0]) if own else Emphasis("–")
        return joined(((self.mix(move), " after ", self._seen(move.seen)) for move in own), "; ")

    def _seen(self, seen: Iterable[tuple[str, Value]]) -> Inline:
        return joined(v if isinstance(v, str) else (f"{name} = ", self.inline(v)) for name, v in seen)

    def _own(self, name: str, player: int) -> list[Played]:
        return [move for move in self.line.play if (move.name, move.player) == (name, player)]

    def _action(self, value: Value) -> Inline:
        return action(value) if isinstance(value, str) else self.inline(value)

    @property
    def is_profile(self) -> bool:
        """Whether one action for each move says all."""
        mixes = [{move.mix for move in self._own(*each)} for each in move_names([self.line])]
        return all(len(own) == 1 and len(next(iter(own))) == 1 for own in mixes)

    @property
    def _has_one_mover(self) -> bool:
        """Whether the moves are all alike, and every play of a round has just one of them."""
        ends = (ending for part in self.game.parts for ending in part.endings)
        is_alone = all(sum(move.player is not None for move in end.moves) < 2 for end in ends)
        return len(move_names([self.line])) > 1 and len({move.mix for move in self.line.play}) == 1 and is_alone

    @property
    def _has_tables(self) -> bool:
        """Whether in some round several players move, all at once."""
        ends = (ending for part in self.game.parts for ending in part.endings)
        return not self.game.has_turns and any(len({x.player for x in end.moves} - {None}) > 1 for end in ends)

    @property
    def _is_common(self) -> bool:
        """Whether every player has one move, and all do the same at it, whatever they have seen."""
        players = [player for _, player in move_names([self.line])]
        is_each = sorted(players) == [*self.game.deciders] and len({move.mix for move in self.line.play}) == 1
        return is_each and len(self.game.players) > 1

    @property
    def _is_crowd(self) -> bool:
        """Whether more than two take one labelled action."""
        is_many = self.game.players[2:] or self.game.stand_ins
        return bool(is_many) and self._is_common and self.is_profile and isinstance(self.line.play[0].mix[0][0], str)

    def profile(self) -> Inline:
        """Such as (C, D); or in words, if somebody mixes or an action depends on what was seen."""
        if not self.is_profile:
            return ("(", self.plays(), ")")
        if self._is_crowd:
            return (self._action(self.line.play[0].mix[0][0]), " by all")
        if len(self.line.play) == 1 and self._has_tables:
            return (self._action(self.line.play[0].mix[0][0]), f" by {self.game.players[self.line.play[0].player]}")
        names = move_names([self.line])[: 1 if self._has_one_mover else None]
        if self.game.has_turns and len({player for _, player in names}) < len(names):  # then in the order of play
            names.sort(key=lambda each: sum(name not in self.game.twin_picks for name, _ in self._own(*each)[0].seen))
        values = (self._own(*each)[0].mix[0][0] for each in names)
        return in_brackets(Emphasis(value) if isinstance(value, str) else self.inline(value) for value in values)

    def outcome(self) -> Inline:
        """Such as (C, D); or, with picks from intervals, x = y = 1/4."""
        play, endings = self.line.play, (ending for part in self.game.parts for ending in part.endings)
        picks = {move.name for ending in endings for move in ending.moves if move.is_interval}
        if not play or any(move.name not in picks for move in play) or len(move_names([self.line])) < len(play):
            return self.profile()
        letters, values = [n.Letter(move.name) for move in play], [self.expression(move.mix[0][0]) for move in play]
        if len(set(values)) > 1:
            return self.profile() if letters == values else (in_brackets(map(Math, letters)), " = ", self.profile())
        sides = tuple(dict.fromkeys([*letters, values[0]]))
        return Math(n.Chain(sides, ("=",) * len(sides[1:])) if sides[1:] else sides[0])

    def prescribed(self) -> Inline:
        """As a clause. Moves that are made in turn, or by chance, are spelled out."""
        if isinstance(outcome := self.outcome(), Math):
            return ("the players choose ", outcome)
        is_listed = self.is_profile and not (self.game.has_turns or self._is_crowd)
        has_picks = any(not isinstance(move.mix[0][0], str) for move in self.line.play)
        return (f"the players {'choose' if has_picks else 'play'} ", outcome) if is_listed else self.plays()

    def plays(self) -> Inline:
        """Such as: Ann chooses x = 1/2 and Bob plays accept."""
        first, names = self.line.play[:1], move_names([self.line])
        if self._has_one_mover:
            return ("the player who moves ", self.does(first[0]))
        if self._is_common and (first[0].mix[1:] or self._is_crowd or self.line.play[len(names) :]):
            value = first[0].mix[0][0]  # the pick's name would be that of one player only
            does = (
                self.does(first[0]) if first[0].mix[1:] or isinstance(value, str) else ("chooses ", self.inline(value))
            )
            return ("each player ", "always " if self.line.play[len(names) :] else "", does)
        rules = {tuple((move.seen, move.mix) for move in self._own(*each)) for each in names}
        is_pure = all(len(move.mix) == 1 for move in self.line.play)
        if len(rules) == 1 and len(names) == len(self.game.players) > 1 and len(next(iter(rules))) > 1 and is_pure:
            cases = ((self._action(move.mix[0][0]), " after ", self._seen(move.seen)) for move in self._own(*names[0]))
            return ("each player chooses ", listed(cases))
        told: dict[int, list[Inline]] = {}
        for name, player in names:
            own, parts = self._own(name, player), told.setdefault(player, [])
            is_later = any(move.seen for move in own) and name not in self.game.twin_picks
            parts.append((" and later " if is_later else " and ") if parts else (self.game.players[player], " "))
            if len({move.mix for move in own}) == 1:
                parts.append(("always " if own[1:] else "", self.does(own[0])))
            else:
                parts.append(listed((self.does(move), " after ", self._seen(move.seen)) for move in own))
        clauses = [tuple(parts) for parts in told.values()]
        return listed(clauses) if self.is_profile and len(told) == len(names) else joined(clauses, "; ")

    def does(self, move: Played) -> Inline:
        """Such as: plays C; chooses x = 1/2."""
        values, odds = zip(*move.mix)
        if values[1:]:
            chances = (
                ("probabilities ", listed(map(self.inline, odds))) if len(set(odds)) > 1 else "equal probabilities"
            )
            return ("mixes ", listed(map(self._action, values)), " with ", chances)
        if move.name in self.game.twin_picks and isinstance(values[0], str):
            return ("chooses ", Math(n.Letter(move.name)), " = ", self._action(values[0]))
        if move.name == self.game.players[move.player] or isinstance(values[0], str):
            return ("plays ", self._action(values[0]))
        sides = dict.fromkeys([n.Letter(move.name), self.expression(values[0])])
        return ("chooses ", joined(map(Math, sides), " = "))

    def history(self, ending: Ending) -> Inline:
        moves = [move for move in ending.moves if not move.is_interval] or list(ending.moves)
        return in_brackets(self.inline(move.value) for move in moves)


def move_names(lines: Iterable[Line]) -> list[tuple[str, int]]:
    """Each with its player, since two players may use one name."""
    return list(dict.fromkeys((move.name, move.player) for line in lines for move in line.play))


def in_brackets(parts: Iterable[Inline]) -> Inline:
    items = list(parts)
    return items[0] if len(items) == 1 else ("(", joined(items), ")")


def plain_words(game: RepeatedGame, given: Region = Region.EVERYWHERE) -> LineWords:
    """For formulas that belong to no line. Their factors are turned so as to be positive on the region."""
    return LineWords(game, Line(given, (), (), (), (ONE,)))
