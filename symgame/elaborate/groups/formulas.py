"""Rewrites a formula as one member sees it: their own names, and `sum`, `max` and the like written out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from symgame.diagnostics import GameError, Place, mistake
from symgame.elaborate.groups.roster import Group, Member, difference, number
from symgame.syntax import tree
from symgame.syntax.slips import quoted
from symgame.syntax.tree import Expression

Viewpoint: TypeAlias = Mapping[str, Member]  # for a group's name, the member whose own values are meant
Terms: TypeAlias = Sequence[tuple[Expression, Expression | None]]  # each member's value and weight
AGGREGATES = {"sum": 1, "count": 1, "min": 1, "max": 1, "highest": 2, "lowest": 2}  # with their numbers of operands


class NotAlikeError(Exception):
    """A member's own value stands where no member is meant."""

    def __init__(self, part: Expression, group: Group) -> None:
        self.part, self.group = part, group


@dataclass(frozen=True)
class Rewriter:
    owners: Mapping[str, Group]  # the names and functions that differ between members
    defined: Collection[str]  # the file's own functions, which may be called `sum`
    rivals: Viewpoint = field(default_factory=dict)  # whom `others` means

    def is_aggregate(self, part: Expression) -> bool:
        is_call = isinstance(part, tree.Call) and AGGREGATES.get(part.function) == len(part.operands)
        return is_call and _name_of(part) not in self.defined

    def is_others(self, part: Expression) -> bool:
        return isinstance(part, tree.Call) and part.function == "others" and "others" not in self.defined

    def _level(self, expression: Expression) -> Iterator[Expression]:
        """The parts that lie in no aggregate and in no `others`."""
        waiting = [expression]
        while waiting:
            yield (part := waiting.pop())
            if not (self.is_aggregate(part) or self.is_others(part)):
                waiting += part.operands

    def groups_in(self, expression: Expression) -> list[Group]:
        """Those between whose members the value differs."""
        found = []
        for part in self._level(expression):
            if self.is_aggregate(part):
                over = self._rivals_in(part)
                found += [*over, *self.groups_in(part.operands[-1])] if over else []
            elif _name_of(part) in self.owners:
                found.append(self.owners[_name_of(part)])
        return list({group.name: group for group in found}.values())

    def _rivals_in(self, aggregate: Expression) -> list[Group]:
        calls = filter(self.is_others, self._level(aggregate.operands[-1]))
        return [group for call in calls for operand in call.operands for group in self.groups_in(operand)]

    def seen_by(self, expression: Expression, viewpoint: Viewpoint) -> Expression:
        if self.is_aggregate(expression):
            return self._aggregate(expression, viewpoint)
        if self.is_others(expression):
            if not self.rivals or len(expression.operands) != 1:
                hint = "write it as in `max(others(b))` or `sum(others(q))`"
                raise mistake(
                    "`others` takes one formula, inside `sum`, `count`, `min` or `max`", expression.place, hint
                )
            return replace(self, rivals={}).seen_by(expression.operands[0], {**viewpoint, **self.rivals})
        if _name_of(expression) in {"sum", "count"} - {*self.defined} and isinstance(expression, tree.Call):
            hint = "it runs over a group, as in `sum(q)` or `count(x == yes)`"
            raise mistake(f"`{expression.function}` takes one formula", expression.place, hint)
        if _name_of(expression) in {"highest", "lowest"} - {*self.defined} and isinstance(expression, tree.Call):
            hint = f"the third-{expression.function} b in a group is `{expression.function}(3, b)`"
            raise mistake(f"`{expression.function}` takes a rank and a formula", expression.place, hint)
        copy = replace(expression, operands=[self.seen_by(operand, viewpoint) for operand in expression.operands])
        if group := self.owners.get(_name_of(expression)):
            if group.name not in viewpoint:
                raise NotAlikeError(expression, group)
            if isinstance(copy, tree.Name):
                copy.name += viewpoint[group.name].suffix
            elif isinstance(copy, tree.Call):
                copy.function += viewpoint[group.name].suffix
        return copy

    def _aggregate(self, call: Expression, viewpoint: Viewpoint) -> Expression:
        body, function, place = call.operands[-1], _name_of(call), call.place
        if over := self._rivals_in(call):
            group = over[0]
            if group.name not in viewpoint:
                raise NotAlikeError(call, group)
            terms = [
                (replace(self, rivals={group.name: rival}).seen_by(body, viewpoint), rival.weight)
                for rival in _without(group, viewpoint[group.name])
            ]
        else:
            group, plain = self._runs_over(call, viewpoint), replace(self, rivals={})
            terms = [(plain.seen_by(body, {**viewpoint, group.name: each}), each.weight) for each in group.members]
        if function in ("min", "max"):
            return _extreme(function, terms, call)
        if function in ("highest", "lowest"):
            if self.groups_in(rank := call.operands[0]):
                hint = f"the rank comes first, as in `{function}(3, b)`"
                raise mistake("a rank cannot differ between members", rank.place, hint)
            return _of_rank(self.seen_by(rank, viewpoint), terms, call)
        if function == "count":
            return _count(terms, place)
        return _sum(terms, place)

    def _runs_over(self, call: Expression, viewpoint: Viewpoint) -> Group:
        """With the names of two groups, it runs over the one to which the member does not belong."""
        groups = self.groups_in(call.operands[-1])
        if len(groups) > 1:
            groups = [group for group in groups if group.name not in viewpoint] or groups
        if len(groups) != 1:
            cause = "this has the names of several" if groups else "nothing in this differs between members"
            hint = f"use one group's picks in it: {', '.join(self.owners)}" if self.owners else "let the members pick"
            raise mistake(f"{quoted(_name_of(call))} of one formula runs over a group, but {cause}", call.place, hint)
        return groups[0]


def _name_of(part: Expression) -> str:
    return part.name if isinstance(part, tree.Name) else part.function if isinstance(part, tree.Call) else ""


def _without(group: Group, own: Member) -> Iterator[Member]:
    for member in group.members:
        if member.player != own.player:
            yield member
        elif member.weight:
            yield member._replace(weight=difference(member.weight, [number(1, group.place)]))


def _unless_nobody(value: Expression, weight: Expression | None, otherwise: Expression) -> Expression:
    if weight is None:
        return value
    is_someone = tree.Comparison(weight.place, [weight, number(0, weight.place)], [">"])
    return tree.Conditional(value.place, [value, is_someone, otherwise])


def if_any(value: Expression, weight: Expression | None) -> Expression:
    """A stand-in for nobody must not divide by zero, as one of no winners would."""
    divisors = (
        factor
        for part in tree.parts([value])
        if isinstance(part, tree.Product)
        for factor, sign in zip(part.operands, part.signs)
        if sign == "/"
    )
    may_fail = any(not isinstance(divisor, tree.Number) for divisor in divisors)
    return _unless_nobody(value, weight, number(0, value.place)) if may_fail else value


def _sum(terms: Terms, place: Place) -> Expression:
    parts = [x if n is None else tree.Product(place, [n, if_any(x, n)], ["*", "*"]) for x, n in terms]
    return tree.Sum(place, parts, ["+"] * len(parts)) if parts else number(0, place)


def _count(terms: Terms, place: Place) -> Expression:
    return _sum([(tree.Conditional(place, [number(1, place), x, number(0, place)]), n) for x, n in terms], place)


def _of_rank(rank: Expression, terms: Terms, call: Expression) -> Expression:
    """The k-th highest is the greatest value that at least k members reach."""
    place, is_highest = call.place, _name_of(call) == "highest"
    best, worst, reaches = ("max", "min", ">=") if is_highest else ("min", "max", "<=")
    if isinstance(rank, tree.Number) and (k := rank.value.number) is not None:
        if k < 1 or k.q != 1:
            raise mistake("a rank is a whole number, from 1 up", rank.place, f"rank 1 is the {_name_of(call)}")
        if k > len(terms) and all(weight is None for _, weight in terms):
            raise mistake(f"there is no rank {k} among {len(terms)}", rank.place, "give the group more members")
    last, reached = _extreme(worst, terms, call), []
    for value, weight in terms:
        many = _count([(tree.Comparison(place, [x, value], [reaches]), n) for x, n in terms], place)
        reached.append((tree.Conditional(place, [value, tree.Comparison(place, [many, rank], [">="]), last]), weight))
    return _extreme(best, reached, call)


def _extreme(function: str, terms: Terms, call: Expression) -> Expression:
    if not terms:
        raise no_others(call)
    someones = terms[-1][0]
    for value, weight in reversed(terms[:-1]):
        someones = _unless_nobody(value, weight, someones)
    values = [_unless_nobody(value, weight, someones) for value, weight in terms]
    return tree.Call(call.place, values, function) if values[1:] else someones


def no_others(call: Expression) -> GameError:
    return mistake("a group of one has no others", call.place, "give the group at least two members")
