"""The wording that all steps share: movers and their play, and sentences joined into paragraphs.

A form of game registers the words for its steps with the functions at the end, in `writeup/<form>/words`.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.model.game import Game
from symgame.render.document import (
    Block,
    Emphasis,
    Inline,
    Math,
    Paragraph,
    Strong,
    joined,
    listed,
)
from symgame.working.claims import Fact, Relation
from symgame.working.steps import Distribution, Mover, Step, Steps
from symgame.writeup.narration.algebra_writer import AlgebraWriter
from symgame.writeup.narration.names import (
    DRAWN_VALUE,
    action,
    actions,
    counted,
    if_of_type,
    place,
    profile,
    type_and_rest,
    type_name,
)

OPENINGS = {
    "the ",
    "this type",
    "type ",
    "given ",
    "in state ",
    "both types",
    "both players",
    "each player",
    "all ",
    "all types",
    "no type",
    "after ",
    "after (",
    "when ",
    "when shown ",
    "if ",
    "if of type ",
    "since ",
    "here ",
    "by Bayes' rule",
    "it follows that ",
    "at ",
    "at the start",
}


@dataclass(frozen=True)
class More:
    """A sentence that goes on in the paragraph before it, if there is one."""

    text: Inline


def more(*parts: Inline) -> More:
    return More(parts)


def paragraph(*parts: Inline) -> Paragraph:
    return Paragraph(capitalised(parts))


BREAK = Paragraph("")  # the next sentence starts a paragraph
Told: TypeAlias = Iterator[Block | More]


@dataclass(frozen=True)
class Voice(AlgebraWriter):
    level: int = 1  # of its headings
    depth: int = 0  # how many lists of cases it is inside
    case: Region = Region.EVERYWHERE  # the conditions of the cases that the narration is in
    tabulated: set[Mover] = field(default_factory=set)  # whose play a table above, in this case, has settled
    spoken_of: list[Mover] = field(default_factory=list)
    last_written: list[Any] = field(default_factory=list)  # the expected payoffs that were last written out

    def within(self, case: Region) -> "Voice":
        return replace(self, case=self.case & case, tabulated=set(self.tabulated))

    def move(self, player: str, label: str) -> Inline:
        """A number goes with the letter that the game gives it, as in x = 3."""
        is_number = label.isdecimal() and player in self.game.players
        if is_number and (name := self.game.number_name(self.game.players.index(player))):
            return Math(n.relation(n.Letter(name), "=", n.Number(int(label))))
        return action(label)

    def moves(self, mover: Mover, labels: Iterable[str], conjunction: str = "and") -> Inline:
        return listed((self.move(mover.player, label) for label in labels), conjunction)

    def type_of(self, mover: Mover) -> str:
        return self._parts(mover)[0]

    def is_a_type(self, mover: Mover) -> bool:
        """Whether the mover knows just a type."""
        return bool(mover.knowing) and bool(
            DRAWN_VALUE.fullmatch(mover.knowing) or self.type_of(mover) == mover.knowing
        )

    def _parts(self, mover: Mover) -> tuple[str, str]:
        if not mover.knowing:
            return "", ""
        player = self.game.players.index(mover.player)
        return type_and_rest(self.game.spoken_name(player, mover.knowing), self.game.type_labels(player))

    def where(self, mover: Mover) -> Inline:
        """As it follows a verb: if tough, after check. Nothing for a player's only move."""
        kind, rest = self._parts(mover)
        return place(", ".join(filter(None, (kind, rest))), [kind]) if mover.knowing else ""

    def place(self, mover: Mover) -> Inline:
        """The same, with a space before it."""
        return (" ", self.where(mover)) if mover.knowing else ""

    def place_of_type(self, mover: Mover) -> Inline:
        """The same, for a sentence that has named the type."""
        return (" ", place(rest)) if (rest := self._parts(mover)[1]) else ""

    def _name_and_place(self, mover: Mover) -> tuple[Inline, Inline]:
        """The place is left out if the last mover named was the same."""
        again, (kind, rest) = self.spoken_of == [mover], self._parts(mover)
        self.spoken_of[:] = [mover]
        where = place(rest) if rest and not again else ""
        if DRAWN_VALUE.fullmatch(mover.knowing):
            return "this type" if again else f"{mover.player} with {mover.knowing}", ""
        if not kind or self._is_public(kind):
            return mover.player, "" if again else self.where(mover)
        is_alone = sum(bool(self.game.type_labels(player)) for player in range(len(self.game.players))) == 1
        return "this type" if again else type_name(kind, "" if is_alone else mover.player), where

    def _is_public(self, label: str) -> bool:
        """What all see is the state of the world, and no one's type."""
        players = range(len(self.game.players))
        return (
            len(players) > 1
            and all(label in self.game.type_labels(player) for player in players)
            and self.game.is_common_knowledge(label)
        )

    def who(self, mover: Mover) -> Inline:
        """As the subject of a sentence: the strong type; after beer, Receiver."""
        name, where = self._name_and_place(mover)
        return (where, ", ", name) if where else name

    def named(self, mover: Mover, doing: Inline = "") -> Inline:
        """Anywhere in a sentence: Receiver after beer; Receiver plays duel after beer."""
        name, where = self._name_and_place(mover)
        return (name, doing, (" ", where) if where else "")

    def uses(self, play: Distribution) -> Inline:
        """Such as: Earp mixes Draw and Wait."""
        return self.named(
            play.mover, (" plays " if len(play.support) == 1 else " mixes ", self.moves(play.mover, play.support))
        )

    def by_type(self, moves: Sequence[tuple[Mover, Inline]]) -> Inline:
        """Such as: Study if high or middle, and Skip if low. Empty unless each mover knows just a type."""
        kinds: dict[Inline, list[Inline]] = {}
        for mover, move in moves:
            is_value = DRAWN_VALUE.fullmatch(mover.knowing)
            if not self.is_a_type(mover):
                return ""
            kinds.setdefault(move, []).append(mover.knowing if is_value else action(mover.knowing))
        condition = " " + if_of_type([mover.knowing for mover, _ in moves])
        parts = [(move, condition, listed(own, "or")) for move, own in kinds.items()]
        return (joined(parts[:-1]), ", and ", parts[-1]) if 1 < len(parts) < len(moves) else listed(parts)

    def all_use(self, plays: Sequence[Distribution], link: str = "; ") -> Inline:
        """Such as: Ann and Bob mix Call and Wait; Cy plays Wait."""
        if own := self.shared_by_all(plays):
            self.spoken_of.clear()
            if len({play.support for play in own}) == 1 and self._are_all_types(own):
                return (
                    "each player",
                    " always mixes " if own[0].support[1:] else " always plays ",
                    actions(own[0].support),
                )
            verbs = ["mixes " if play.support[1:] else "plays " for play in own]
            verbs = [verb if verb != before else "" for before, verb in zip(["", *verbs], verbs)]
            uses = ((verb, actions(play.support), self.place(play.mover)) for verb, play in zip(verbs, own))
            return ("each player", " ", listed(uses))
        if by_value := self._alike_by_value(plays):
            self.spoken_of.clear()
            return ("each player", " ", by_value)
        clauses = []
        for support, run in itertools.groupby(plays, key=lambda play: play.support):
            first, *others = alike = list(run)
            players = dict.fromkeys(play.mover.player for play in alike)
            places = {play.mover.knowing: self.where(play.mover) for play in alike}
            if not others:
                clauses.append(self.uses(first))
            elif len(alike) == len(players) == len(self.game.players) and not any(places):
                everyone = ("both players",) if len(players) == 2 else ("all ", counted(len(players), "player"))
                clauses.append((everyone, " mix " if support[1:] else " play ", actions(support)))
            elif len(players) == 1 and len(alike) == len(plays) and self._are_all_types(alike):
                clauses.append(
                    (
                        f"{'both' if len(alike) == 2 else 'all'} types",
                        f" of {first.mover.player}",
                        " mix " if support[1:] else " play ",
                        actions(support),
                    )
                )
                self.spoken_of.clear()
            elif len(players) > 1 and all(places) and len(alike) == len(players) * len(places):
                verb = " mix " if support[1:] else " play "
                clauses.append((listed(players), verb, actions(support), " ", listed(places.values())))
                self.spoken_of.clear()
            elif not self.type_of(first.mover) and len(players) == 1:
                verb = " mixes " if support[1:] else " plays "
                plan = self.by_type([(play.mover, actions(support)) for play in alike])
                clauses.append((first.mover.player, verb, plan or (actions(support), " ", listed(places.values()))))
            else:
                movers = listed(self.named(play.mover) for play in alike)
                clauses.append((movers, " mix " if support[1:] else " play ", actions(support)))
        return joined(clauses, link)

    def _alike_by_value(self, plays: Sequence[Distribution]) -> Inline:
        """Such as: plays Pay if of type 1, and Wait if of type 3. For players whose types have different letters."""
        names = {play.mover.knowing for play in plays}
        if len(names) < len(plays) or not all(map(DRAWN_VALUE.fullmatch, names)):
            return ""
        first, *others = (
            {play.mover.knowing.split(" = ")[1]: play.support for play in plays if play.mover.player == player}
            for player in self.game.players
        )
        if not others or any(own != first for own in others):
            return ""
        parts = [
            (
                "mixes " if support[1:] else "plays ",
                actions(support),
                " if of type ",
                listed((value for value in first if first[value] == support), "or"),
            )
            for support in dict.fromkeys(first.values())
        ]
        return (joined(parts[:-1]), ", and ", parts[-1]) if parts[1:] else parts[0]

    def shared_by_all(self, plays: Sequence[Distribution]) -> list[Distribution]:
        """The first player's, if every player has several decisions, and plays at them as the others do."""
        own = [[play for play in plays if play.mover.player == player] for player in self.game.players]
        ways = {tuple((play.mover.knowing, play.labels, play.odds) for play in each) for each in own}
        return own[0] if len(ways) == 1 < len(own) and own[0][1:] else []

    def _are_all_types(self, plays: Sequence[Distribution]) -> bool:
        """Whether these are all the decisions of one player, who moves once and knows just a type."""
        player = self.game.players.index(plays[0].mover.player)
        are_all = {play.mover.knowing for play in plays} == set(self.game.type_labels(player))
        return are_all and not self.game.has_compound_types(player)

    @property
    def pays(self) -> str:
        return "costs" if self.game.costs else "pays"

    @property
    def gets(self) -> str:
        return "pays" if self.game.costs else "gets"

    @property
    def payoff(self) -> str:
        return "cost" if self.game.costs else "payoff"

    def is_better(self, fact: Fact) -> bool:
        return fact.relation.signs is Signs.of(self.game.better)

    def facts_against(self, facts: Sequence[Fact], against: Sequence[tuple[str, ...]]) -> Inline:
        """Such as: 2 > 1 against L and C; 4 > 3 against R. Each fact is about one way for the others to play."""
        if not against and len({fact.relation for fact in facts}) > 2:
            return ("each way for the others to play gives one of the comparisons ", self.facts(facts))
        if len(against) < 2:
            return self.facts(facts)
        relations = [fact.relation for fact in facts]
        if not self.are_short(facts):
            return (self.facts(facts), f", over all {len(against)} ways to play against it")
        plays: dict[Relation, list[Inline]] = {}
        for relation, labels in zip(relations, against, strict=True):
            plays.setdefault(relation, []).append(profile(labels))
        return joined(((self.relation(r), " against ", listed(names)) for r, names in plays.items()), "; ")

    def mix(self, play: Distribution) -> Inline:
        """Such as: Draw with probability x."""
        used = [(self.move(play.mover.player, label), odds) for label, odds in zip(play.labels, play.odds) if odds]
        if len(used) == 1:
            return used[0][0]
        if len(play.labels) > 2 and len({odds for _, odds in used}) == 1:
            return (listed(label for label, _ in used), " with probability ", self.formula(used[0][1]), " each")
        if len(play.labels) == 2:
            return (used[0][0], " with probability ", self.formula(used[0][1]))
        return (
            listed(label for label, _ in used),
            " with probabilities ",
            listed(self.formula(odds) for _, odds in used),
        )

    def payoffs(self, payoffs: Sequence[Formula], each: str = "Each") -> Inline:
        verb = f" {self.gets} "
        players = self.game.players[: 1 if self.game.zero_sum else None]
        if len(players) > 1 and len(set(payoffs)) == 1:
            return (each, verb, self.formula(payoffs[0]))
        alike: dict[Formula, list[str]] = {}
        for player, payoff in zip(players, payoffs):
            alike.setdefault(payoff, []).append(player)
        clauses = [
            (listed(names), f" each {self.gets[:-1]} " if names[1:] else verb, self.formula(payoff))
            for payoff, names in alike.items()
        ]
        return listed(clauses) if len(alike) == len(players) else (joined(clauses[:-1]), ", and ", clauses[-1])


def capitalised(text: Inline) -> Inline:
    """For the start of a sentence. Only our own opening words change, and never a name."""
    match text:
        case str() if text in OPENINGS:
            return text[0].upper() + text[1:]
        case Strong(content):
            return Strong(capitalised(content))
        case ("", *rest):
            return capitalised(tuple(rest))
        case (first, *rest):
            return (capitalised(first), *rest)
    return text


def _ends_a_sentence(text: Inline) -> bool:
    while isinstance(text, tuple | Strong | Emphasis):
        text = next(filter(None, reversed(text)), "") if isinstance(text, tuple) else text.content
    return isinstance(text, str) and text.endswith(".")


def joined_up(told: Iterable[Block | More]) -> list[Block]:
    blocks: list[Block] = []
    for part in told:
        if not isinstance(part, More):
            blocks.append(part)
        elif blocks and isinstance(last := blocks[-1], Paragraph):
            text = capitalised(part.text) if not last.text or _ends_a_sentence(last.text) else part.text
            blocks[-1] = replace(last, text=(last.text, " ", text) if last.text else text)
        else:
            blocks.append(paragraph(part.text))
    return [block for block in blocks if block != BREAK]


@singledispatch
def tell(step: Step, voice: Voice) -> Told:
    """The words for one step. Each kind registers its own."""
    raise TypeError(f"there are no words for {type(step).__name__}")


class JointWords(NamedTuple):
    """The words for a run of at least `least` steps of one kind."""

    least: int
    tell: Callable[[Sequence[Any], Voice], Told]


@singledispatch
def joint_words(step: Step) -> JointWords | None:
    """Neighbouring steps for which this is the same are told together, as in one table."""
    return None


@singledispatch
def letters_wanted(game: Game, steps: Steps) -> tuple[list[Formula], list[Region], set[str]]:
    """The formulas and regions in a form's own steps that may need shorthand, and the names that it must avoid."""
    return [], [], {*game.players, *(parameter.name for parameter in game.parameters)}


def load_words(game: Game) -> None:
    """Importing a form's words registers them. They load on first use, since most answers show no working."""
    game.form.module("writeup", "words")
