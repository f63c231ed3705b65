"""Walks the rules of the stand-ins, takes the expectation over counts, and ties the others' picks to a member's."""

from collections.abc import Mapping
from dataclasses import fields, replace

from symgame.algebra import Formula
from symgame.diagnostics import mistake
from symgame.elaborate.continuous import build as intervals
from symgame.elaborate.continuous.group.counts import Mixing, with_types_averaged
from symgame.elaborate.continuous.group.refusals import check_group, needs_size
from symgame.elaborate.groups.roster import Group, picks_of
from symgame.elaborate.groups.rules import Expansion
from symgame.elaborate.source import Source
from symgame.model.continuous.group.game import Crowd, GroupGame, Mix
from symgame.model.continuous.rules import (
    Choice,
    ContinuousGame,
    Draw,
    Move,
    Node,
    Pick,
    Type,
    nodes_from,
    with_children,
)
from symgame.model.continuous.subgames import with_late_draws
from symgame.syntax import tree


def build(source: Source) -> GroupGame:
    program, values, domain, expansion = source.program, source.names, source.domain, source.program.expansion
    assert expansion is not None
    for group in expansion.symbolic:
        check_group(group, values[str(group.size)], domain, program)
    if program.declared.zero_sum:
        raise mistake("a game with a group of any size cannot be declared constant-sum", hint="remove that line")
    game = intervals.build(source)
    root, leaves_out_mixes = game.root, False
    mixes: tuple[Mix, ...] = ()
    types: dict[str, Type] = {}
    for group in (group for group in expansion.symbolic if group.counts):
        pick = next(pick for pick in picks_of(group.name, expansion.written) if not tree.bounds_of(pick))
        rivals = values[str(group.size)] - 1
        if pick.mover:
            own, others = (game.players.index(member.player) for member in group.members[:2])
            taken = {*values, *(choice.name for choice in game.choices)}
            mixing = Mixing(group, own, others, rivals, taken, program.words.letters)
            root = mixing.rewritten(root, domain)
            mixes, leaves_out_mixes = tuple(mixing.mixes.values()), mixing.leaves_out_mixes
        else:
            root = with_late_draws(with_types_averaged(root, group, pick.name.text, rivals, domain))
            draw = next(n for n in nodes_from(root) if isinstance(n, Draw) and n.types[0].name == pick.name.text)
            types = {member.player: kind for member, kind in zip(group.others, draw.types)}
    stand_ins = with_copies(replace(game, root=root), expansion, types)
    players = tuple(expansion.shown)
    shown = replace(stand_ins, players=players, knowledge=())
    shared = {field.name: getattr(shown, field.name) for field in fields(shown)}
    return GroupGame(
        **shared,
        stand_ins=stand_ins,
        crowds=tuple(_crowd(group, players, values) for group in expansion.symbolic),
        mixes=mixes,
        is_aggregative=expansion.is_aggregative,
        leaves_out_mixes=leaves_out_mixes,
    )


def with_copies(game: ContinuousGame, expansion: Expansion, types: Mapping[str, Type]) -> ContinuousGame:
    return replace(game, root=_with_choices(game.root, _copies(game, expansion, types)))


def _crowd(group: Group, players: tuple[str, ...], values: Mapping[str, Formula]) -> Crowd:
    return Crowd(players.index(group.name), values[str(group.size)], len(group.singles))


def _copies(game: ContinuousGame, expansion: Expansion, types: Mapping[str, Type]) -> dict[Choice, Choice]:
    """Each pick of the others, tied to the pick that a member of their type makes after the same history."""
    found = {}
    for choice in (c for c in game.choices if (c.name, c.place) in expansion.copies):
        player = game.players[choice.player]
        kinds = {*choice.types, *([types[player]] if player in types else [])}
        name = expansion.copies[choice.name, choice.place]
        above = (
            node.choice
            for node in nodes_from(game.root)
            if isinstance(node, Pick | Move) and (node.choice.name, node.choice.place) == (name, choice.place)
            if any(isinstance(below, Pick | Move) and below.choice == choice for below in nodes_from(node))
        )
        originals = {each for each in above if {*each.types} == kinds}
        if len(originals) != 1:
            group = next(group for group in expansion.symbolic if player in (m.player for m in group.members))
            raise needs_size("the members do not all know the same here", group, choice.place)
        variable = originals.pop().variable
        found[choice] = replace(choice, copies=variable)
    return found


def _with_choices(node: Node, changed: Mapping[Choice, Choice]) -> Node:
    if isinstance(node, Pick | Move):
        node = replace(node, choice=changed.get(node.choice, node.choice))
    return with_children(node, (_with_choices(child, changed) for child in node.children))
