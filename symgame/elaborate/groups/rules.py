"""Rewrites the statements of a game with groups, with a pick, a `let` and a payoff for each member."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from symgame.algebra import Formula
from symgame.diagnostics import Diagnostic, GameError, Place, closest, mistake, plural
from symgame.elaborate.declarations import Declarations, too_many_players
from symgame.elaborate.groups.formulas import NotAlikeError, Rewriter, Viewpoint, if_any
from symgame.elaborate.groups.roster import (
    Group,
    Member,
    difference,
    group_named,
    number,
    read_groups,
    stages_in,
)
from symgame.elaborate.names import given_names
from symgame.syntax import limits, tree
from symgame.syntax.slips import quoted


@dataclass
class Expansion:
    """The rules without groups, and what was lost in writing them out."""

    groups: list[Group]
    written: Sequence[tree.Statement]
    roster: list[str]  # each player, and each group by its name
    players: list[str] = field(default_factory=list)  # for a size that is a letter, the further stand-ins come last
    rules: list[tree.Statement] = field(default_factory=list)
    # For a pick of the others, by its name and place, the name of the member's pick that it equals.
    copies: dict[tuple[str, Place | None], str] = field(default_factory=dict)
    is_aggregative: bool = False  # whether members affect each other only through the sums of their picks
    needs_rivals: bool = False  # whether the least or the greatest of the others is taken
    formulas: Rewriter | None = None  # for strategies, which are read later

    @property
    def symbolic(self) -> list[Group]:
        return [group for group in self.groups if isinstance(group.size, str)]

    @property
    def shown(self) -> list[str]:
        """The players without the further stand-ins."""
        return self.players[: len(self.players) - sum(len(group.members) - 1 for group in self.symbolic)]


def expanded(
    declared: Declarations,
    rules: Sequence[tree.Statement],
    values: Mapping[str, Formula],
    stand_ins: Sequence[Group] = (),
) -> Expansion | None:
    """None for a game with no group."""
    if not (groups := list(stand_ins) or read_groups(declared, rules, values)):
        return None
    names = {f"of {group.name}": group.name for group in groups}
    roster = [names.get(player.partition(" ")[2], player) for player in declared.players]
    return _Writer(Expansion(groups, rules, roster)).result


class _Writer:
    def __init__(self, result: Expansion) -> None:
        self.result, self.groups = result, {group.name: group for group in result.groups}
        self.mistakes: list[Diagnostic] = []
        self.places = self._places()
        result.players = [member.player for _, member in self.places]
        if repeated := [name for name, n in (Counter(result.roster) | Counter(result.players)).items() if n > 1]:
            hint = "give each player and each group a name of their own"
            raise mistake(f"two players are called {quoted(repeated[0])}", result.groups[0].place, hint)
        if len(result.players) > limits.PLAYERS:
            raise too_many_players(result.groups[0].place)
        statements = list(tree.statements_in(result.written))
        self.formulas = result.formulas = self._rewriter(statements)
        result.rules = self._block(result.written, dict.fromkeys(self.groups, 0))
        if self.mistakes:
            raise GameError(*self.mistakes[: limits.MISTAKES])
        self._note_aggregates(statements)

    def _places(self) -> list[tuple[int, Member]]:
        """Each player of the new rules, with their place in a list of payoffs."""
        first, last = [], []
        for place, name in enumerate(self.result.roster):
            group = self.groups.get(name)
            members = [(place, member) for member in (group.members if group else [Member(name, "")])]
            shown = 1 if group and isinstance(group.size, str) else len(members)
            first += members[:shown]
            last += members[shown:]
        return first + last

    def _rewriter(self, statements: Sequence[tree.Statement]) -> Rewriter:
        """A name differs between members if they pick it, or if some `let` makes it from such a name."""
        picks = (each for each in statements if isinstance(each, tree.Pick))
        owners = {pick.name.text: group for pick in picks if (group := self.groups.get(group_named(pick) or ""))}
        formulas = Rewriter(owners, {each.name.text for each in statements if isinstance(each, tree.Function)})
        lets = [each for each in statements if type(each) is tree.Let or isinstance(each, tree.Function)]
        while new := {
            each.name.text: groups[0]
            for each in lets
            if each.name.text not in owners and (groups := _inside(each, formulas).groups_in(each.value))
        }:
            owners |= new
        return formulas

    def _note_aggregates(self, statements: Sequence[tree.Statement]) -> None:
        given = Counter(word.text for each in statements for word in given_names(each))
        picked = {each.name.text for each in statements if isinstance(each, tree.Pick) and given[each.name.text] == 1}
        self.result.is_aggregative = True
        for statement in statements:
            for call in filter(self.formulas.is_aggregate, tree.parts(tree.expressions_of(statement))):
                assert isinstance(call, tree.Call)
                body = call.operands[-1]
                inner = body.operands[0] if self.formulas.is_others(body) else body
                if not (call.function == "sum" and isinstance(inner, tree.Name) and inner.name in picked):
                    self.result.is_aggregative = False
                if call.function not in ("sum", "count") and any(map(self.formulas.is_others, tree.parts([body]))):
                    self.result.needs_rivals = True

    def _block(self, block: Sequence[tree.Statement], stages: Mapping[str, int]) -> list[tree.Statement]:
        """`stages` counts how often each group has moved."""
        found: list[tree.Statement] = []
        for statement in block:
            try:
                found += self._statement(statement, stages)
            except NotAlikeError as error:
                self.mistakes.append(not_alike(error, statement))
            except GameError as error:
                self.mistakes += error.diagnostics
            if not isinstance(statement, tree.Arm | tree.Branch):
                stages = {name: count + stages_in([statement], name) for name, count in stages.items()}
        return found

    def _statement(self, statement: tree.Statement, stages: Mapping[str, int]) -> Sequence[tree.Statement]:
        match statement:
            case tree.Simultaneously(body=body):
                return self._at_once(statement, body, stages)
            case tree.Pick(audience=audience) if self._group_of(statement):
                if statement.mover and (audience is None or audience.players is None):
                    return self._at_once(statement, [replace(statement, audience=None)], stages)
                return list(self._picks(statement, stages))
            case tree.Move() if self._group_of(statement):
                hint = f"write it as in `each {group_named(statement)} picks x from left, right`"
                raise mistake("the members of a group move with `picks`", statement.place, hint)
            case tree.Payoff() | tree.Gain():
                return [replace(statement, values=self._payoffs(statement.values, statement))]
            case tree.Let(name=name) | tree.Function(name=name) if not isinstance(statement, tree.Report):
                formulas, group = _inside(statement, self.formulas), self.formulas.owners.get(name.text)
                if group is None:
                    return [replace(statement, value=formulas.seen_by(statement.value, {}))]
                values = ((m, formulas.seen_by(statement.value, {group.name: m})) for m in group.members)
                return [replace(statement, name=_own(name, m), value=if_any(x, m.weight)) for m, x in values]
        for word in [*given_names(statement), *(statement.names if isinstance(statement, tree.Swap) else ())]:
            if group := self.formulas.owners.get(word.text):
                message = f"{quoted(word.text)} is the name of each {group.name}'s own value"
                raise mistake(message, word.place, "choose another name here")
        return [self._copy(statement, {}, stages)]

    def _copy(self, part: Any, viewpoint: Viewpoint, stages: Mapping[str, int]) -> Any:
        """Any piece of a statement, with its formulas rewritten. Among watchers, a group is all its members."""
        match part:
            case tree.Expression():
                return self.formulas.seen_by(part, viewpoint)
            case tree.Payoff():  # in a table
                return replace(part, values=self._payoffs(part.values, part))
            case list() | tuple() if not hasattr(part, "_fields"):
                return type(part)(self._copy(each, viewpoint, stages) for each in part)
            case tree.Statement() | tree.Alternative() | tree.Audience() | tree.Row():
                changes: dict[str, Any] = {}
                for name, value in ((each.name, getattr(part, each.name)) for each in fields(part)):
                    if name == "body":
                        changes[name] = self._block(value, stages)
                    elif name == "players" and isinstance(value, list):
                        changes[name] = [each for word in value for each in self._everyone_in(word)]
                    else:
                        changes[name] = self._copy(value, viewpoint, stages)
                return replace(part, **changes)
        return part

    def _everyone_in(self, word: tree.Word) -> list[tree.Word]:
        group = self.groups.get(word.text.removeprefix("each "))
        return [tree.Word(word.place, member.player) for member in group.members] if group else [word]

    def _group_of(self, move: tree.Move | tree.Pick) -> Group | None:
        if move.mover and move.mover.text in self.groups:
            hint = f"write `each {move.mover.text} picks`"
            raise mistake(f"{quoted(move.mover.text)} is a group, not one player", move.mover.place, hint)
        if (name := group_named(move)) is None:
            return None
        if isinstance(move.at, tree.Each) and move.mover:
            raise mistake("only nature picks for each member", move.at.place, f"write `each {name} picks`")
        if name not in self.groups:
            near = closest(name, self.groups)
            hint = f"did you mean {near}?" if near else f"the groups are {', '.join(self.groups)}"
            raise mistake(f"{quoted(name)} is not a group", (move.mover or move.at or move).place, hint)
        return self.groups[name]

    # Picks

    def _at_once(
        self, statement: tree.Statement, body: Sequence[tree.Statement], stages: Mapping[str, int]
    ) -> list[tree.Statement]:
        """A group whose size is a letter picks last, so that no other move follows the counts of its options."""

        def group_of(each: tree.Statement) -> Group | None:
            return self._group_of(each) if isinstance(each, tree.Pick) else None

        made: list[tree.Statement] = []
        for each in sorted(body, key=lambda each: group_of(each) in self.result.symbolic):
            is_shared = isinstance(each, tree.Pick) and group_of(each)
            made += self._picks(each, stages) if is_shared else [self._copy(each, {}, stages)]  # type: ignore[arg-type]
        lets = [each for each in made if isinstance(each, tree.Let) and each not in body]
        picks = [each for each in made if each not in lets]
        if len(picks) == 1 and not isinstance(statement, tree.Simultaneously):
            return made
        return [tree.Simultaneously(statement.place, picks), *lets]

    def _picks(self, pick: tree.Pick, stages: Mapping[str, int]) -> Iterator[tree.Statement]:
        group, place = self._group_of(pick), pick.place
        assert group is not None
        watchers = pick.audience.players if pick.audience else None
        if pick.mover and any(word.text == group.name for word in watchers or ()):
            hint = "leave out who sees it, so that it is shown to everyone afterwards"
            raise mistake("the members pick at once, so they cannot see each other do it", place, hint)

        def made_by(member: Member) -> tree.Pick:
            own: tree.Pick = self._copy(pick, {group.name: member}, stages)
            own.name, player = _own(pick.name, member), tree.Word(place, member.player)
            if pick.mover:
                own.mover = player
                return own
            seen = own.audience.players if own.audience else []
            return replace(own, at=None, audience=tree.Audience(None if seen is None else [player, *seen]))

        free = stages[group.name] + 1 if group.others and pick.mover else len(group.singles)
        yield from map(made_by, group.singles[:free])
        if group.others and group.others[0].option and not (tree.bounds_of(pick) or tree.distribution_of(pick)):
            yield from _counts(group, pick)
            return
        for member in group.others:
            yield made_by(member)
            self.result.copies[pick.name.text + member.suffix, place] = pick.name.text + group.singles[:free][-1].suffix
        for member in group.singles[free:]:
            common = tree.Name(place, [], pick.name.text + group.others[0].suffix)
            yield tree.Let(place, _own(pick.name, member), common)

    # Payoffs

    def _payoffs(self, values: list[tree.Expression], statement: tree.Statement) -> list[tree.Expression]:
        roster = self.result.roster
        if len(values) == len(roster):
            return [
                number(0, statement.place)
                if member.weight
                else self.formulas.seen_by(values[place], {roster[place]: member})
                for place, member in self.places
            ]
        if len(values) == len(self.places) and not self.result.symbolic:
            return [
                self.formulas.seen_by(x, {roster[place]: member}) for x, (place, member) in zip(values, self.places)
            ]
        there = "is 1 payoff" if len(values) == 1 else f"are {len(values)} payoffs"
        message = f"there {there} here, for {len(roster)} {plural('place', len(roster))} in `players`"
        raise mistake(message, statement.place, f"a group takes one place, so give one each for {', '.join(roster)}")


def _counts(group: Group, pick: tree.Pick) -> Iterator[tree.Statement]:
    """How many of the others have each option. These stand as picks until the expectation over them is taken."""
    place = pick.place
    left = difference(tree.Name(place, [], str(group.size)), [number(len(group.singles), place)])
    for name in group.counts:
        bounds = tree.Alternative(tree.Bounds(place, [number(0, place), left], (True, True)), None)
        audience = pick.audience if pick.mover and not pick.audience else tree.Audience([])
        yield tree.Pick(
            place, tree.Word(place, group.others[0].player), None, audience, tree.Word(place, name), [bounds]
        )
        left = difference(left, [tree.Name(place, [], name)])
    for member in group.others:
        assert member.option is not None
        yield tree.Let(place, _own(pick.name, member), member.option)


def _own(name: tree.Word, member: Member) -> tree.Word:
    return tree.Word(name.place, name.text + member.suffix)


def _inside(definition: tree.Let | tree.Function, formulas: Rewriter) -> Rewriter:
    """A function's arguments hide the members' names."""
    hidden = {word.text for word in definition.arguments} if isinstance(definition, tree.Function) else ()
    return replace(formulas, owners={name: group for name, group in formulas.owners.items() if name not in hidden})


def not_alike(error: NotAlikeError, statement: tree.Statement) -> Diagnostic:
    part, group = error.part, error.group.name
    what = quoted(part.name) if isinstance(part, tree.Name) else "this"
    name = part.name if isinstance(part, tree.Name) else "…"
    hint = f"take `sum({name})`, `min({name})`, `max({name})` or a `count` over the group"
    if isinstance(statement, tree.Arm):
        message = f"an `if` must come out alike for all members, but {what} is each {group}'s own"
        return Diagnostic(message, part.place, f"choose inside a formula, as in `a if … else b`, or {hint}")
    where = "another player's payoff" if isinstance(statement, tree.Payoff | tree.Gain | tree.Table) else "this line"
    return Diagnostic(f"{what} is each {group}'s own, so it has no one value in {where}", part.place, hint)
