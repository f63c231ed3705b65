"""Reads and writes Gambit's .efg files, whose syntax is in `grammar/efg.lark`. The tree may lack perfect recall."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from lark import Token

from symgame.algebra import ZERO, Formula, sign, total
from symgame.diagnostics import Diagnostic, GameError, mistake, past_limit
from symgame.elaborate.knowledge import distinct
from symgame.elaborate.steps import NATURE
from symgame.formats.finite import gambit
from symgame.formats.finite.described import knowledge_in, with_named_sets
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf, Node, Tree
from symgame.syntax import limits
from symgame.syntax.lines import located, locating

_CHANCE_AS_PLAYER = "Chance (player)"  # in a tree, Gambit keeps the name Chance for nature


def read_efg(text: str, name: str = "") -> FiniteGame:
    with locating(text, name):
        game = _Reader(text).read()
    return replace(game, warnings=located(game.warnings, text, name))


class _Outcome(NamedTuple):
    payoffs: tuple[Formula, ...]
    token: Token


@dataclass(slots=True)
class _Set:
    """An information set of a player or of nature, as the file first describes it."""

    token: Token
    labels: tuple[str, ...]
    at: InformationSet | None = None
    written: tuple[Formula, ...] = ()  # nature's probabilities, before any rounding in them is undone
    odds: tuple[Formula, ...] = ()


@dataclass(slots=True)
class _Fork:
    at: _Set
    paid: tuple[Formula, ...] | None  # the outcomes down to here, added up
    token: Token
    children: list[int] = field(default_factory=list)

    def node(self) -> Node:
        if self.at.at:
            return Decision(self.at.at, tuple(self.children))
        return Chance(self.at.labels, self.at.odds, tuple(self.children))


class _Reader(gambit.Reader):
    ending = "efg"
    opening = 'EFG 2 R "Title" { "Ann" "Bob" }'

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._nodes: list[Leaf | _Fork] = []
        self._open: list[_Fork] = []  # the nodes that still wait for children
        self._sets: dict[tuple[int, int], _Set] = {}
        self._outcomes: dict[int, _Outcome] = {}
        self._warnings: list[Diagnostic] = []

    def header(self, parts: list[Any]) -> tuple[str, str]:
        version, title, names, comment = parts
        self.check_version(version)
        self._players = self.players_named(["Chance" if name == _CHANCE_AS_PLAYER else name for name in names], title)
        self._set_counts = [0] * len(names)
        return gambit.text_of(title), comment

    def actions(self, parts: list[list[str]]) -> list[str] | None:
        return parts[0] if parts else None

    def chances(self, parts: list[Token]) -> list[Token]:
        return list(parts)

    def outcome(self, parts: list[Token]) -> tuple[Formula, ...] | None:
        token, number = parts[0], self.whole(parts[0], "an outcome")
        payoffs = tuple(self.number(part) for part in parts[1:] if part.type == "NUMBER")
        if payoffs and len(payoffs) != len(self._players):
            message = f"this outcome has {len(payoffs)} payoffs, for {len(self._players)} players"
            raise mistake(message, self.place(parts[-1]), "give one for each player; a decimal needs a point")
        if number == 0:
            if any(payoffs):
                raise mistake("outcome 0 cannot have payoffs", self.place(token), "give this outcome a new number")
            return None
        known = self._outcomes.setdefault(number, _Outcome(payoffs, token))
        if not known.payoffs:
            hint = 'describe it where it is first used, as in `1 "" { 3, 1 }`'
            raise mistake(f"outcome {number} has no payoffs", self.place(token), hint)
        if payoffs and payoffs != known.payoffs:
            raise self._differs(f"outcome {number} has other payoffs", token, known.token)
        return known.payoffs

    def _differs(self, message: str, token: Token, first: Token) -> GameError:
        hint = "make the two agree, or give this one a new number"
        return mistake(f"{message} on line {self.place(first).line}", self.place(token), hint)

    def _known_set(self, player: int, token: Token, count: int) -> tuple[tuple[int, int], _Set | None]:
        key = player, self.whole(token, "an information set")
        known = self._sets.get(key)
        if known is None and not count:
            hint = "list them in braces where the set is first used"
            raise mistake(f"information set {token} has no actions", self.place(token), hint)
        return key, known

    def decision(self, parts: list[Any]) -> None:
        token, mover, number, name, actions, paid = parts
        player = self.whole(mover, "a player") - 1
        if not 0 <= player < len(self._players):
            hint = f"the players are counted from 1 to {len(self._players)}"
            raise mistake(f"there is no player {mover}", self.place(mover), hint)
        key, known = self._known_set(player, number, len(actions or ()))
        if known is None:
            labels = gambit.action_labels(actions)
            at = InformationSet(player, self._set_counts[player], name, labels)
            known = self._sets[key] = _Set(number, labels, at)
            self._set_counts[player] += 1
        elif actions and tuple(actions) != known.labels and gambit.action_labels(actions) != known.labels:
            raise self._differs(f"information set {number} of this player has other actions", number, known.token)
        self._add(token, paid, known)

    def chance(self, parts: list[Any]) -> None:
        token, number, _, branches, paid = parts
        written = tuple(map(self.number, branches[1::2]))
        labels = gambit.action_labels(map(gambit.text_of, branches[::2]))
        key, known = self._known_set(NATURE, number, len(labels))
        if known is None or (labels and labels != known.labels and written == known.written):
            known = self._sets[key] = _Set(number, labels, None, written, self._odds(written, branches[1::2]))
        elif labels and written != known.written:
            raise self._differs(f"nature's information set {number} has other probabilities", number, known.token)
        self._add(token, paid, known)

    def _odds(self, written: tuple[Formula, ...], tokens: list[Token]) -> tuple[Formula, ...]:
        for chance, token in zip(written, tokens):
            if sign(chance) < 0:
                raise mistake("this probability is negative", self.place(token), "a probability lies between 0 and 1")
        if (whole := total(written)) == 1:
            return written
        # Older versions of Gambit wrote 1/3 as 0.333333. Each such decimal is off by at most its last digit.
        digits = [len(token.partition(".")[2]) for token in tokens if re.fullmatch(r"[0-9]*\.[0-9]{3,}", token)]
        slack = total(Formula(1, 10**count) for count in digits)
        message = f"these probabilities add up to {whole}, which is not 1"
        if not whole or sign(whole - 1 - slack) > 0 or sign(1 - whole - slack) > 0:
            raise mistake(message, self.place(tokens[0]), "correct them; a third is written 1/3")
        if not self._warnings:
            hint = (
                "these and any like them are taken as rounded, and scaled to add up to 1; write fractions to be exact"
            )
            self._warnings.append(Diagnostic(message, self.place(tokens[0]), hint))
        return tuple(chance / whole for chance in written)

    def terminal(self, parts: list[Any]) -> None:
        self._add(parts[0], parts[1], None)

    def _add(self, token: Token, paid: tuple[Formula, ...] | None, at: _Set | None) -> None:
        if len(self._nodes) == limits.NODES:
            hint = "use fewer moves or actions"
            raise past_limit(f"the tree passes the limit of {limits.NODES:,} nodes", self.place(token), hint)
        if self._open:
            parent = self._open[-1]
            parent.children.append(len(self._nodes))
            if len(parent.children) == len(parent.at.labels):
                self._open.pop()
            if parent.paid:
                paid = tuple(a + b for a, b in zip(parent.paid, paid)) if paid else parent.paid
        elif self._nodes:
            hint = "a node above has fewer actions than children"
            raise mistake("the tree is complete before this node", self.place(token), hint)
        if at is None:
            self._nodes.append(Leaf(paid or (ZERO,) * len(self._players)))
        else:
            self._open.append(_Fork(at, paid, token))
            self._nodes.append(self._open[-1])

    def start(self, parts: list[Any]) -> FiniteGame:
        if self._open:
            fork = self._open[-1]
            message = f"the file ends before the branch `{fork.at.labels[len(fork.children)]}` of this node"
            raise mistake(message, self.place(fork.token), "every action needs a node; was the file cut short?")
        title, comment = parts[0]
        tree = with_named_sets(Tree(tuple(node if isinstance(node, Leaf) else node.node() for node in self._nodes)))
        game = gambit.game_of(title, self._players, comment, tree)
        return replace(game, knowledge=knowledge_in(tree, self._players), warnings=tuple(self._warnings))


def write_efg(game: FiniteGame) -> str:
    string, numeral, braces = gambit.string, partial(gambit.numeral, game=game), gambit.braces
    players = distinct(_CHANCE_AS_PLAYER if name == "Chance" else name for name in game.players)
    lines = [gambit.heading(replace(game, players=tuple(players)), "EFG 2 R"), gambit.comment_of(game), ""]
    chances = outcomes = 0
    for node in gambit.tree_to_write(game, "efg").nodes:
        if isinstance(node, Decision):
            at = node.at
            lines.append(f'p "" {at.player + 1} {at.index + 1} {string(at.name)} {braces(map(string, at.actions))} 0')
        elif isinstance(node, Chance):
            chances += 1
            branches = (f"{string(label)} {numeral(odds)}" for label, odds in zip(node.labels, node.odds))
            lines.append(f'c "" {chances} "" {braces(branches)} 0')
        else:
            outcomes += 1
            lines.append(f't "" {outcomes} "" {{ {", ".join(map(numeral, node.payoffs))} }}')
    return "\n".join(lines) + "\n"
