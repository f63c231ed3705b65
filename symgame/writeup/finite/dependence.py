"""The section of the notes on how a finite game's equilibria change with its parameters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from symgame.algebra import ONE, Formula, Region, is_empty, simplify
from symgame.algebra.generic import is_on_knife_edge, off_its_edges
from symgame.algebra.writing.notation import Expression
from symgame.calculus.functions import root
from symgame.model.family import Family
from symgame.model.finite.play import is_pure, reach
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet
from symgame.model.measures import Role
from symgame.render.document import (
    Block,
    Blocks,
    Inline,
    Items,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.working.finite.search.equations import listed as listed_play
from symgame.working.finite.search.search_state import mover_at
from symgame.working.steps import every
from symgame.writeup.effects import effects
from symgame.writeup.finite.assessments import listed_outcomes, outcome_name
from symgame.writeup.finite.course_ranges import course_range_sections
from symgame.writeup.finite.play_rows import lone_variable
from symgame.writeup.finite.plots.regimes import named_figures, parameter_figures, profile_name
from symgame.writeup.finite.roles import up_to_roles
from symgame.writeup.mathematics import math
from symgame.writeup.narration.voice import Voice
from symgame.writeup.plots.figures import adds_to_a_list, payoff_figures
from symgame.writeup.plots.sorts import boundaries
from symgame.writeup.plots.threshold_bars import ThresholdBars
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import the_parameters

LONG_LIST = 8  # families; of more, none is singled out for a picture or a table of signs
MOST_MIXES_TOLD = 3
MOST_PURE_TOLD = 4
MOST_OUTCOMES_TOLD = 4
ONE_OF = "one of the equilibria"


def is_unique(answer: Equilibria) -> bool:
    is_whole_list = not answer.missing and answer.question.selection is not Selection.ONE
    return is_whole_list and len(answer.families) == 1 and not answer.families[0].free


def course(game: FiniteGame, leaf: int) -> Inline:
    """Such as: Ann plays Out, then Ann plays Opera and Bob plays Football."""
    tree, turns = game.shape, list[list[Inline]]()
    voice = Voice(game, Shorthand(game.domain))
    for position, branch in tree.path(leaf):
        if isinstance(node := tree.nodes[position], Decision):
            turns += [] if turns and tree.members[node.at][1:] else [[]]
            player = game.players[node.at.player]
            turns[-1].append((player, " plays ", voice.move(player, node.at.actions[branch])))
    return joined(map(listed, turns), ", then ")


def dependence_sections(answer: Equilibria, paths: Sequence[Family]) -> Iterator[Section]:
    game = answer.game
    values = payoff_figures(answer) if game.zero_sum and any(path.payoffs[0].variables for path in paths) else []
    shown = [one.path for one in listed_outcomes(answer)] or up_to_roles(answer)
    is_short = sum(not is_on_knife_edge(family.when) for family in shown) <= LONG_LIST
    signs, only = _signs(paths, answer) if is_short else ((), "")
    limits = boundaries([path.when for path in paths])
    is_one_line = len(game.parameters) > 1 and len(limits) == 1  # then a map would add nothing to the table
    diagrams = list(_regimes(answer)) if is_short and not is_one_line else []
    ranges = _pure_ranges(shown, game) if signs and not diagrams and is_simultaneous(game.shape) else ()
    told = _outcomes_by_region(paths, game) if not answer.missing else ()
    is_all = answer.question.selection is not Selection.ONE
    told = told if told[1:] or (diagrams and is_all) else ()  # one outcome is news only where the strategies change
    if not told and is_all and not answer.missing:
        yield from course_range_sections(answer, paths)
    if blocks := [*told, *ranges, *diagrams, *signs, *values]:
        what = the_parameters(game)
        follows_nash = answer.question.concept is Concept.SPE and len(subgame_roots(game.shape)) > 1
        kind = "subgame-perfect " if follows_nash else ""  # the notes have just listed the Nash equilibria too
        change = f"the {kind}equilibrium changes" if is_unique(answer) else f"the {kind}equilibria change"
        task: Inline = ("How does ", only or f"{kind}equilibrium play", " depend on ", what, "?")
        if told and not (signs or values):
            task = (f"How does the {kind or 'equilibrium '}outcome depend on ", what, "?")
        elif diagrams and not (signs or values):
            task = ("Draw a diagram of the values of ", what, f" at which each {kind}equilibrium exists.")
        yield Section(SectionName.PARAMETERS, (f"How {change} with ", what), blocks, task)


def _outcomes_by_region(paths: Sequence[Family], game: FiniteGame) -> Blocks:
    """In words, where players move in turn and the outcomes are few and pure."""
    tree, lasting = game.shape, [path for path in paths if not is_on_knife_edge(path.when)]
    if is_simultaneous(tree) or not (all(map(is_pure, lasting)) and 0 < len(lasting) <= MOST_OUTCOMES_TOLD):
        return ()
    ends = [[at for at, p in reach(tree, path.play).items() if p and not tree.nodes[at].children] for path in lasting]
    if any(own[1:] for own in ends):
        return ()
    but_for_ties = ", apart from ties" if len(lasting) < len(paths) else ""
    ranges: dict[Region, list[Inline]] = {}
    for path, [leaf] in zip(lasting, ends):
        is_closed = len(lasting) == len(paths) or path.when.cells[1:]
        when = path.when if is_closed else simplify(off_its_edges(path.when), game.domain)
        ranges.setdefault(when, []).append(course(game, leaf))
    if [*ranges] == [Region.EVERYWHERE]:
        same = ("The equilibrium path does not depend on ", the_parameters(game), f"{but_for_ties}: ")
        return () if lasting[1:] else (Paragraph((same, ranges[Region.EVERYWHERE][0], ".")),)
    always = ("all values of ", the_parameters(game))
    lines = [
        ("for ", always if when == Region.EVERYWHERE else math(when, game.domain), ", ", moves)
        for when, own in ranges.items()
        for moves in own
    ]
    items = tuple((Paragraph((line, "." if line is lines[-1] else ";")),) for line in lines)
    overlap = any(not is_empty(off_its_edges(a.when & b.when) & game.domain) for a, b in combinations(lasting, 2))
    opening = "Each of these is the path of some equilibrium" if overlap else "Along the equilibrium path"
    return (Paragraph(f"{opening}{but_for_ties}:"), Items(items))


def _pure_ranges(families: Sequence[Family], game: FiniteGame) -> Blocks:
    """Where no diagram shows it, which pure equilibria come and go."""
    pure = [family for family in families if is_pure(family) and not is_on_knife_edge(family.when)]
    if all(family.when == Region.EVERYWHERE for family in pure) or pure[MOST_PURE_TOLD:]:
        return ()

    def extent(family: Family) -> Inline:
        return " throughout" if family.when == Region.EVERYWHERE else (" only for ", math(family.when, game.domain))

    first, *others = pure
    rest = ((profile_name(family, game), extent(family)) for family in others)
    return (Paragraph((joined([(profile_name(first, game), " is an equilibrium", extent(first)), *rest], "; "), ".")),)


def _regimes(answer: Equilibria) -> Iterator[Block]:
    """A tie gives many equilibria at a single point, which would crowd out the rest."""
    distinct = up_to_roles(answer)
    generic = tuple(family for family in distinct if not is_on_knife_edge(family.when)) or distinct
    left_out = " Those that exist only at a threshold are left out." if generic != distinct else ""
    left_out += " The players' roles may be exchanged." if distinct != answer.families else ""
    named = {
        number: (outcome_name(one, number, answer.game), one.path)
        for number, one in enumerate(listed_outcomes(answer), 1)
        if not (generic != distinct and is_on_knife_edge(one.path.when))
    }
    figures = named_figures(answer, named) if named else parameter_figures(replace(answer, families=generic))
    for figure in filter(adds_to_a_list, figures):
        if left_out and isinstance(figure.picture, ThresholdBars):
            figure = replace(figure, picture=replace(figure.picture, omits_ties=True))
        yield replace(figure, caption=(figure.caption, left_out))


def _signs(paths: Sequence[Family], answer: Equilibria) -> tuple[Blocks, Inline]:
    """Only a mix can move with a parameter. If just one of several is told, its name comes too."""
    game = answer.game
    lasting = [path for path in up_to_roles(replace(answer, families=tuple(paths))) if not is_on_knife_edge(path.when)]
    mixed = [path for path in lasting if not is_pure(path) and not path.free]
    names = [_mixed_name(path, answer) if answer.families[1:] else "" for path in mixed]
    roles = (Role.CHANCE,) if mixed[1:] else tuple(Role)

    def tell(path: Family, name: Inline) -> Blocks:
        return effects([path], game, name, lambda formula, _: _as_listed(formula, path, game), roles)

    told = {i: (name, blocks) for i, name in enumerate(names) if (blocks := tell(mixed[i], name))}
    only: Inline = ""
    if len(told) > MOST_MIXES_TOLD or len(told) < len(mixed) or len({name for name, _ in told.values()}) < len(told):
        # Those in which everyone mixes are the textbook's case.
        full = [i for i, path in enumerate(mixed) if _mixing(path) == sorted(game.shape.members)]
        if len(full) == 2 and set(full) <= set(told):
            only = "play in the two equilibria in which everyone mixes"
            names = ["one of the two equilibria in which everyone mixes", "the other"]
            told = {i: (name, tell(mixed[i], name)) for i, name in zip(full, names)}
        else:
            told = {i: told[i] for i in (*full, *told) if i in told and ONE_OF not in every(str, told[i][0])}
            told = dict([*told.items()][:1])
            only = next((name for name, _ in told.values()), "")
            if only not in ("", "the mixed equilibrium"):  # its name would give away an earlier answer
                only = "play in one mixed equilibrium of your choice"
    if not told:
        return (), ""
    remarks = []
    if (pure := [path for path in lasting if is_pure(path)]) and all(path.when == Region.EVERYWHERE for path in pure):
        remarks.append(
            f"The pure {'equilibria exist' if sum(map(is_pure, paths)) > 1 else 'equilibrium exists'} throughout."
        )
    if (
        is_table(game.shape)
        and len(game.players) == 2
        and not game.zero_sum
        and all(_mixing(path)[1:] for path in mixed)
    ):
        remarks.append("A player's mix keeps the other player indifferent, so it is set by the other player's payoffs.")
    opening = [Paragraph(" ".join(remarks))] if remarks else []
    return (*opening, *(block for _, blocks in told.values() for block in blocks)), only


def _as_listed(formula: Formula, path: Family, game: FiniteGame) -> Expression:
    """A root is differentiated as a function, but written as the list of equilibria has it."""
    functions = ((root(*radical), letter) for letter, radical in path.radicals.items())
    letters = {own: Formula(letter) for function, letter in functions if (own := lone_variable(function))}
    return Shorthand(game.domain).formula(formula.substitute(letters), path.radicals)


def _mixing(family: Family) -> list[InformationSet]:
    return sorted(at for at, mix in family.play.items() if ONE not in mix)


def _mixed_name(path: Family, answer: Equilibria) -> Inline:
    """By its number in a list, or else by who mixes in it. The name fits no other, or says that it does."""
    game = answer.game
    lasting = [i for i, family in enumerate(answer.families) if not is_on_knife_edge(family.when)]
    for number, one in enumerate(listed_outcomes(answer), 1):
        if one.path.play.items() <= path.play.items() and not is_on_knife_edge(one.path.when):
            return f"equilibrium {number}" + (f" ({kind})" if (kind := one.kind(game)) else "")
    if sum(not is_pure(answer.families[i]) for i in lasting) < 2:
        return "the mixed equilibrium"
    voice, mixing = Voice(game, Shorthand(game.domain)), _mixing(path)
    fitting = [own for i in lasting if set(own := _mixing(answer.families[i])) >= set(mixing)]
    if fitting.count(mixing) > 1:  # who mixes does not tell them apart, but what is played may
        plays = listed_play(game, path).plays
        alike = sum(
            [play.support for play in listed_play(game, answer.families[i]).plays] == [play.support for play in plays]
            for i in lasting
        )
        return (ONE_OF if alike > 1 else "the equilibrium", " in which ", voice.all_use(plays, " while "))
    only = "only " if any(own != mixing for own in fitting) else ""
    movers = listed(voice.named(mover_at(game, at)) for at in mixing)
    return ("the equilibrium in which ", only, movers, " mix" if mixing[1:] else " mixes")
