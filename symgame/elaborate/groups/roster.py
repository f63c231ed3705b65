"""The groups in the line `players`, and the members that play for each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from symgame.algebra import Formula, Kind, Region, Signs, is_empty, where
from symgame.diagnostics import Place, mistake, past_limit
from symgame.elaborate.declarations import Declarations
from symgame.syntax import limits, tree
from symgame.syntax.slips import quoted


class Member(NamedTuple):
    player: str
    suffix: str  # of this member's copy of a name
    weight: tree.Expression | None = None  # how many people it stands for; None is one
    option: tree.Expression | None = None  # for a part of the others, what all of them have picked or drawn


@dataclass(frozen=True)
class Group:
    name: str
    size: int | str  # a number, or the name of a parameter that has no value
    place: Place
    members: tuple[Member, ...]  # those of weight one come first

    @property
    def singles(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.weight is None)

    @property
    def others(self) -> tuple[Member, ...]:
        return self.members[len(self.singles) :]

    @property
    def counts(self) -> list[str]:
        """The names for how many of the others have each option. The last option takes the rest."""
        return [_count_name(self.name, i) for i in range(len(self.others) - 1)]


def read_groups(declared: Declarations, rules: Sequence[tree.Statement], values: Mapping[str, Formula]) -> list[Group]:
    groups = []
    for word in (word for line in declared.lines if isinstance(line, tree.Roster) for word in line.players):
        found = re.fullmatch(r"(\S+) of (.+)", word.text)
        if found and _is_size(found[1], word, declared):
            name, size = found[2], _size(found[1], word.place, declared, values)
            if isinstance(size, int):
                _check_room(name, size, found[1], word.place, rules)
            groups.append(Group(name, size, word.place, members_of(name, size, word.place, rules)))
    return groups


def _is_size(text: str, word: tree.Word, declared: Declarations) -> bool:
    """`Bank of England` is one player, and so is any name in quotes."""
    return not word.is_quoted and (text in declared.parameters or re.fullmatch(r"[-0-9./]+|[^\W\d]", text) is not None)


def _size(text: str, place: Place, declared: Declarations, values: Mapping[str, Formula]) -> int | str:
    if re.fullmatch("[0-9]{1,9}", text):
        size = int(text)
    elif text not in declared.parameters or declared.parameters[text].kind is not Kind.WHOLE:
        hint = f"declare it with `integer param {text} >= 2`" if text.isidentifier() else "write it as in `3 of Firm`"
        raise mistake(f"the size of a group is a whole number, and {quoted(text)} is not known to be one", place, hint)
    elif text in values and (number := values[text].number) is not None:
        size = int(number.p)
    else:
        return text
    if size < 1:
        raise mistake("a group needs at least one member", place, "give it a size of 1 or more")
    return size


def _check_room(name: str, size: int, written: str, place: Place, rules: Sequence[tree.Statement]) -> None:
    options = max((len(listed_options(pick)) for pick in picks_of(name, rules)), default=0)
    if size > limits.PLAYERS or options**size > limits.NODES:
        limit = f"{limits.PLAYERS} players" if size > limits.PLAYERS else f"{limits.NODES:,} nodes"
        letter, first = (
            (written, "leave out the value") if written.isidentifier() else ("n", "make the size a parameter")
        )
        hint = f"for the symmetric equilibria, {first}, and add `--assume {letter}={size}`"
        raise past_limit(f"written out, this group passes the limit of {limit}", place, hint)


def require_members(group: Group, size: Formula, least: int, domain: Region) -> None:
    if not is_empty(domain & where(size - least, Signs.LT)):
        message = f"these rules need at least {least} of {group.name}, but {group.size} can be less"
        raise mistake(message, group.place, f"add `assume {group.size} >= {least}`")


def group_named(pick: tree.Move | tree.Pick) -> str | None:
    """The group of `each Shop picks`, or of `nature picks v for each Shop`."""
    word = pick.at if isinstance(pick.at, tree.Each) else pick.mover
    found = word and not word.is_quoted and re.fullmatch("[Ee]ach (.+)", word.text)
    return found[1].strip('"') if found else None


def picks_of(name: str, rules: Sequence[tree.Statement]) -> list[tree.Pick]:
    return [each for each in tree.statements_in(rules) if isinstance(each, tree.Pick) and group_named(each) == name]


def members_of(name: str, size: int | str, place: Place, rules: Sequence[tree.Statement]) -> tuple[Member, ...]:
    """With a letter for the size, each stage singles out one more member, who may deviate there.

    Where members have listed options, the others divide into a part for each option. In a repeated game they keep
    to pure strategies, and so all take the same one.
    """
    if isinstance(size, int):
        return tuple(Member(f"{name} {i}", f"_{i}") for i in range(1, size + 1))
    later = range(2, stages_in(rules, name) + 1)
    singles = [Member(name, ""), *(Member(f"{name} {i}", f"_{i}") for i in later)]
    rest = difference(tree.Name(place, [], size), [number(len(singles), place)])
    options = next(filter(None, map(listed_options, picks_of(name, rules))), [])
    if not options or any(isinstance(rule, tree.Rounds) for rule in rules):
        return (*singles, Member(f"each other {name}", "_others", rest))
    counts: list[tree.Expression] = [tree.Name(place, [], _count_name(name, i)) for i in range(len(options) - 1)]
    parts = enumerate(zip([*counts, difference(rest, counts)], options), 1)
    return (*singles, *(Member(f"each other {name} {i}", f"_others{i}", *part) for i, part in parts))


def _count_name(group: str, option: int) -> str:
    return f"count of {group} {option + 1}"


def stages_in(block: Sequence[tree.Statement], name: str) -> int:
    """The most stages at which the group moves in one play, if each loop makes one pass."""
    count = 0
    for statement in block:
        if isinstance(statement, tree.Pick):
            count += statement.mover is not None and group_named(statement) == name
        elif isinstance(statement, tree.Simultaneously):
            count += min(stages_in(statement.body, name), 1)
        elif isinstance(statement, tree.If | tree.Move):
            count += max((stages_in([branch], name) for branch in statement.body), default=0)
        elif isinstance(statement, tree.Block):
            count += stages_in(statement.body, name)
    return count


def listed_options(pick: tree.Pick) -> list[tree.Expression]:
    """Empty for an interval, or for a range that is not written in plain numbers."""
    is_interval = tree.bounds_of(pick) or tree.distribution_of(pick)
    listed = [] if is_interval else [list(_values(option.values)) for option in pick.options]
    return [value for values in listed for value in values] if all(listed) else []


def _values(option: tree.Expression) -> Iterator[tree.Expression]:
    if not isinstance(option, tree.Span):
        yield option
        return
    ends = [x for end in option.operands if isinstance(end, tree.Number) and (x := end.value.number) is not None]
    if len(ends) == len(option.operands):
        low, high, step = (*ends, fmpq(1))[:3]
        count = int(((high - low) / step).floor()) + 1 if step else 0
        if count <= limits.PLAYERS:
            yield from (tree.Number(option.place, [], Formula(low + i * step)) for i in range(count))


def number(value: int, place: Place) -> tree.Expression:
    return tree.Number(place, [], Formula(value))


def difference(whole: tree.Expression, parts: Sequence[tree.Expression]) -> tree.Expression:
    return tree.Sum(whole.place, [whole, *parts], ["+", *"-" * len(parts)])
