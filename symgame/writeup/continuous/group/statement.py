"""A game with a group stated in words, from the rules as they are written."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.subject import solving_for
from symgame.model.continuous.group.game import GroupGame, Mix
from symgame.model.continuous.rules import Draw, Move, Pick, nodes_from
from symgame.render.document import Algebra, AlgebraLine, Block, Blocks, Grid, Inline, Items, Math, Paragraph, listed
from symgame.solve.continuous.group.asymmetry import name_of_total
from symgame.syntax import tree
from symgame.writeup.continuous.endings import endings_of
from symgame.writeup.continuous.group.phrases import member_index
from symgame.writeup.continuous.order_of_play import range_of
from symgame.writeup.continuous.trees.as_typed import NotWrittenError, Typed
from symgame.writeup.continuous.words.phrases import drawn, each_of, letter
from symgame.writeup.narration.names import action
from symgame.writeup.textbook.formulas import math
from symgame.writeup.title import who_knows_what

T = TypeVar("T")
EXTREMES = {"min": "lowest", "max": "highest"}


class _ByName(Typed):
    """Every name stays a letter."""

    def _name(self, name: str) -> n.Expression:
        return n.Letter(name)


def statement_blocks(game: GroupGame, rules: Sequence[tree.Statement]) -> list[Block]:
    told = [Paragraph(move) for move in dict.fromkeys(_moves(game))]
    moves = [Items(tuple((move,) for move in told), numbered=True)] if told[1:] else told
    payoffs = [block for mix in game.mixes for block in _by_counts(mix, game)] or _as_written(game, rules)
    return [*moves, *who_knows_what(game), *(payoffs or _against_the_rest(game))]


def _against_the_rest(game: GroupGame) -> list[Block]:
    """For rules that have no notation: a member's payoff by cases, if the others all pick the same."""
    if not (index := member_index(game)) or game.players[1:] or len(game.stand_ins.choices) != 2:
        return []
    own, rest = (choice.variable for choice in game.stand_ins.choices)
    names = {n.Letter(own.name): n.Letter(f"{own.name}_{index}"), n.Letter(rest.name): n.Letter(own.name)}
    lines = []
    for ending in endings_of(game.stand_ins.root, (), Region.EVERYWHERE, game.domain):
        case = "" if ending.when == Region.EVERYWHERE else ("if ", math(ending.when, ending.ranges))
        lines.append(AlgebraLine(math(ending.node.amounts[0], ending.ranges), "", case))
    what = (f", the {'cost' if game.costs else 'payoff'} of ", _owner(0, game), " is")
    shown = n.rewritten(Algebra(tuple(lines)), lambda part: names.get(part) if isinstance(part, n.Letter) else None)
    return [Paragraph(("If all the others choose ", letter(own), what)), shown]


def _moves(game: GroupGame) -> Iterator[Inline]:
    """In the order of play."""
    members, choices = [crowd.player for crowd in game.crowds], game.choices
    mixed = {chance: mix.choice for mix in game.mixes for chance in mix.chances}
    for node in nodes_from(game.root):
        if isinstance(node, Draw):
            odds = ((drawn(kind), " with probability ", math(p, game.domain)) for kind, p in zip(node.types, node.odds))
            seers = [choice for choice in game.stand_ins.choices if {*node.types} & {*choice.types}]
            is_own = any(choice.player in members for choice in seers) and not any(choice.copies for choice in seers)
            yield ("Nature draws ", listed(odds, "or"), ", for each member, who alone sees it." if is_own else ".")
        elif isinstance(node, Pick | Move) and node.choice in choices:
            choice = mixed.get(node.choice, node.choice)
            is_number = isinstance(node, Pick) and not choice.labels
            what = range_of(node, game.domain) if is_number else listed(map(action, choice.labels), "or")  # type: ignore[arg-type]
            who = game.players[choice.player]
            known = [letter(c.variable) for c in choices if c.variable in choice.seen and c.player != choice.player]
            knowing = ("Having seen ", listed(known), ", ") if known else ""
            if choice.player not in members:
                yield (knowing, f"{who} chooses ", what, ".")
                continue
            size, kind = math(game.head_counts[choice.player]), listed(map(drawn, choice.types))
            each: Inline = ("of the ", size, " players") if not game.players[1:] else (who, " (there are ", size, ")")
            if is_number and (index := member_index(game)):
                numbers = Math(n.relation(n.Letter(index), "=", n.Number(1))), ", …, ", size
                each, what = (who, " ", numbers), _with_index(what, game)
            yield (
                knowing,
                "each " if known else "Each ",
                each,
                (" with ", kind) if kind else "",
                " chooses ",
                what,
                ", all at the same time.",
            )


def _by_counts(mix: Mix, game: GroupGame) -> list[Block]:
    counted = listed(
        (letter(k), " of the others choose ", action(label)) for k, label in zip(mix.counts, mix.choice.labels)
    )
    columns: dict[str, list[Inline]] = {}
    if len({row.beside for row in mix.payoffs}) > 1:
        columns["Other moves"] = [listed(map(action, row.beside)) for row in mix.payoffs]
    columns["Member's choice" if game.players[1:] else "Own choice"] = [action(row.label) for row in mix.payoffs]
    if any(row.when != Region.EVERYWHERE for row in mix.payoffs):
        with solving_for(tuple(count.name for count in mix.counts)):
            columns["When"] = [math(row.when) for row in mix.payoffs]
    owners = game.players if game.players[1:] else ["Cost" if game.costs else "Payoff"]
    amounts = ([math(x, game.domain) for x in game.shown(row.amounts)] for row in mix.payoffs)
    header = (*columns, *owners, *game.reports)
    rows = tuple((*case, *own) for case, own in zip(zip(*columns.values()), amounts))
    return [Paragraph(("If ", counted, f", the {'costs' if game.costs else 'payoffs'} are:")), Grid(header, rows)]


def _as_written(game: GroupGame, rules: Sequence[tree.Statement]) -> list[Block]:
    """Empty for rules with moves or with no notation. The working gives each mover's payoff anyway."""
    if any(isinstance(each, tree.Gain | tree.Loop | tree.Move | tree.Table) for each in rules):
        return []
    typed, lines, names = _ByName(rules, {}), [], []
    try:
        for each in rules:
            if isinstance(each, tree.Let):
                value = n.relation(n.Letter(each.name.text), "=", _by_cases(each.value, typed))
                names.append(Math(value))
            elif isinstance(each, tree.Payoff | tree.If):
                amounts = map(Math, _amounts(each, typed))
                lines += [AlgebraLine(x, "", ("for ", _owner(i, game))) for i, x in enumerate(amounts)]
    except NotWrittenError:
        return []
    words: Inline = f"The {'costs' if game.costs else 'payoffs'} are"
    if len(lines) == 1:
        words = (f"The {'cost' if game.costs else 'payoff'} of ", _owner(0, game), " is")
        lines = [AlgebraLine(lines[0].content)]
    where = [Paragraph(("where ", listed(names), "."))] if names else []
    blocks: Blocks = (Paragraph(words), Algebra(tuple(lines)), *where)
    shown = _with_index(blocks, game)
    return [*shown, *_sums_explained(shown, game)]


def _amounts(rule: tree.Payoff | tree.If, typed: Typed) -> list[n.Expression]:
    """An `if` has a notation where each arm is one line of payoffs, and the last is an `else`."""
    if isinstance(rule, tree.Payoff):
        return [_by_cases(value, typed) for value in rule.values]
    arms = []
    for arm in rule.body:
        match arm:
            case tree.Arm(condition=test, body=[tree.Payoff(values=values)]):
                when = typed.statement(test) if test else n.AllOf(())
                arms.append([(typed.expression(value, {}), when) for value in values])
            case _:
                raise NotWrittenError
    if when != n.AllOf(()):
        raise NotWrittenError
    return [n.Piecewise(cases) for cases in zip(*arms)]


def _owner(player: int, game: GroupGame) -> Inline:
    is_indexed = member_index(game) and game.head_counts[player] != 1
    return (game.players[player], " ", Math(n.Letter(member_index(game)))) if is_indexed else each_of(player, game)


def _with_index(shown: T, game: GroupGame) -> T:
    """With q_i for a member's pick q, and Q for sum(q), where the group has one pick."""
    if not (index := member_index(game)):
        return shown
    [pick] = (variable for own in game.copies.values() for variable in own.variables)

    def change(part: object) -> n.Expression | None:
        if part == n.Call("sum", (n.Letter(pick.name),)):
            return n.Letter(name_of_total(pick, game))
        if isinstance(part, n.Call) and part.function in EXTREMES and part.arguments == (n.Letter(pick.name),):
            return _extreme(part.function, pick.name)
        return n.Letter(f"{pick.name}_{index}") if part == n.Letter(pick.name) else None

    found: T = n.rewritten(shown, change)
    return found


def _extreme(function: str, pick: str) -> n.Expression:
    """It runs over all the members, so it cannot take the index of one."""
    return n.Call(function, (n.Letter(f"{pick}_j"),))


def _sums_explained(shown: Sequence[Block], game: GroupGame) -> Iterator[Block]:
    parts: list[object] = []
    n.rewritten(shown, parts.append)
    picks = [variable for own in game.copies.values() for variable in own.variables]
    if member_index(game) and (total := n.Letter(name_of_total(picks[0], game))) in parts:
        yield Paragraph(("Here ", Math(total), " is the sum of all the ", _with_index(letter(picks[0]), game), "."))
    for function, word in EXTREMES.items() if member_index(game) else ():
        if (extreme := _extreme(function, picks[0].name)) in parts:
            yield Paragraph(("Here ", Math(extreme), f" is the {word} choice in the whole group."))
    called = {part.function for part in parts if isinstance(part, n.Call)}
    if "sum" in called and "others" not in called:
        yield Paragraph("Each sum runs over all members of the group.")


def _by_cases(value: tree.Expression, typed: Typed) -> n.Expression:
    cases = typed.cases(value)
    return n.Piecewise(cases) if cases[1:] else cases[0][0]
