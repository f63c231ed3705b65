"""The answer of `solve` for a group whose size is a letter, as a document and as JSON."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import ONE, Formula, Region, Undecided, simplify, without
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.calculus.signs import possible
from symgame.model.continuous.group.game import GroupGame, Mix
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Blocks, Code, Document, Heading, Inline, Paragraph, joined, listed
from symgame.solve.answers import Selection
from symgame.solve.continuous.group.equilibria import Symmetric
from symgame.solve.continuous.induction import existence
from symgame.writeup.continuous import json as intervals
from symgame.writeup.continuous.actions import action, actions_of, drawn_as
from symgame.writeup.continuous.equilibria import OFF_THE_PATH, concept_name, left_open
from symgame.writeup.continuous.group.phrases import chances_legend, others_legend
from symgame.writeup.continuous.later_moves import later_blocks, later_stages
from symgame.writeup.continuous.rows import family_blocks
from symgame.writeup.json import Json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written
from symgame.writeup.title import answer_document, equilibria_heading


def equilibria_document(answer: Symmetric) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *equilibria_blocks(answer), *_hint(answer)))


def outcomes_document(answer: Symmetric) -> Document:
    return answer_document(
        answer.game, (Heading(heading(answer)), *_courses(answer), *left_open(answer), *_hint(answer))
    )


def _has_mixing(answer: Symmetric) -> bool:
    return bool(answer.game.mixes) and answer.question.selection is not Selection.PURE


def _has_pure_players(answer: Symmetric) -> bool:
    """Whether, beside members who may mix, there are players who may not."""
    return _has_mixing(answer) and len({choice.player for choice in answer.game.choices}) > 1


def scope(answer: Symmetric) -> str:
    if _has_pure_players(answer):
        return "symmetric, only members mix"
    return "symmetric" if _has_mixing(answer) else "pure symmetric"


def heading(answer: Symmetric) -> str:
    is_one = answer.question.selection is Selection.ONE
    words = [
        "one" if is_one else "",
        "symmetric" if _has_mixing(answer) else "pure symmetric",
        concept_name(answer.game, answer.question.concept),
        "equilibrium" if is_one else "equilibria",
        "for generic values of the parameters" if answer.omits_knife_edges else "",
        "in which only members mix" if _has_pure_players(answer) else "",
        "(no pure one is asymmetric)" if answer.only else "",
    ]
    return equilibria_heading(words, answer.missing)


def equilibria_blocks(answer: Symmetric) -> Blocks:
    return (*_courses(answer), *later_strategies(answer), *left_open(answer))


def later_strategies(answer: Symmetric) -> Blocks:
    game = answer.game
    later = later_blocks(replace(answer, game=replace(game, players=game.stand_ins.players)))
    if any(choice.variable in game.copies for stage in later_stages(answer) for choice in stage.history.picks):
        scope = " Histories after which the others differ among themselves were not looked at."
        later += (Paragraph((others_legend(game), "" if game.is_aggregative else scope)),) if later else ()
    if answer.whole and answer.whole.inner and not answer.question.concept.row.in_subgames:
        return (Paragraph(OFF_THE_PATH),)
    return later


def _courses(answer: Symmetric) -> Blocks:
    game = answer.game
    table = family_blocks(answer.families, game) if answer.families else ()
    return (*table, Paragraph(joined(_remarks(answer), " ")))


def gap_of(answer: Symmetric) -> Region | None:
    """Where no symmetric equilibrium exists; None if that is not known."""
    if answer.missing or answer.omits_knife_edges:
        return None
    try:
        return simplify(possible(without(answer.game.domain, existence(answer.families))), answer.game.domain)
    except Undecided:
        return None


def legend(game: GroupGame) -> Inline:
    payoffs = (
        "The payoff shown for ",
        listed((game.players[c.player] for c in game.crowds), "or"),
        " is one member's.",
    )
    averages = " Where members mix, every amount is an expected value." if game.reports else ""
    return (chances_legend(game), " ", payoffs, averages) if game.mixes else payoffs


def _remarks(answer: Symmetric) -> Iterator[Inline]:
    game = answer.game
    if not answer.families:
        yield "None was proved." if answer.missing else "There is none."
    elif (gap := gap_of(answer)) and gap.cells and not any(letter.call for letter in gap.variables):
        yield ("There is none for ", math(gap, game.domain), ".")
    if answer.families:
        yield legend(game)


def _hint(answer: Symmetric) -> Iterator[Paragraph]:
    if not answer.only and not answer.question.symmetric:
        sizes = Code("--set " + ",".join(dict.fromkeys(f"{crowd.size}=3" for crowd in answer.game.crowds)))
        yield Paragraph(("Asymmetric equilibria were not looked for; ", sizes, " lists them for one size."))


def actions(family: Family[Choice], game: GroupGame) -> dict[str, n.Expression | dict[str, n.Expression] | None]:
    """By the names in the file. A mix gives the chance of each label."""
    own = {choice.name for choice in game.choices} - {chance.name for mix in game.mixes for chance in mix.chances}
    found: dict[str, n.Expression | dict[str, n.Expression] | None] = {
        name: value for name, value in actions_of(_with_copies(family, game), game).items() if name in own
    }
    for name in dict.fromkeys(mix.choice.name for mix in game.mixes):
        made = [mix for mix in game.mixes if mix.choice.name == name and mix.chances[0] in family.play]
        found[name] = _mixed(made, family, game.domain & family.when) if made else None
    return found


def _mixed(mixes: list[Mix], family: Family[Choice], inside: Region) -> n.Expression | dict[str, n.Expression]:
    """There is a mix for each draw that the members see."""
    choice = mixes[0].choice
    odds = [mix.odds([family.play[chance][0] for chance in mix.chances]) for mix in mixes]

    def by_draw(values: list[n.Expression]) -> n.Expression:
        draws = (n.all_of([drawn_as(kind) for kind in mix.choice.types]) for mix in mixes)
        return n.Piecewise(tuple(zip(values, draws))) if len(set(values)) > 1 else values[0]

    if all(ONE in own for own in odds):
        return by_draw([action(choice, Formula(own.index(ONE))) for own in odds])
    return {label: by_draw([written(own[i], inside) for own in odds]) for i, label in enumerate(choice.labels)}


def _with_copies(family: Family[Choice], game: GroupGame) -> Family[Choice]:
    """On the path, each stand-in does what the first member does at that line."""
    firsts = {(choice.place, choice.types): value for choice, value in family.play.items()}
    keys = ((choice, (choice.place, choice.types)) for choice in game.stand_ins.choices)
    return replace(family, play={choice: firsts[key] for choice, key in keys if key in firsts} | dict(family.play))


def family_json(family: Family[Choice], game: GroupGame) -> Json:
    spelt = {
        name: {label: python(p) for label, p in x.items()} if isinstance(x, dict) else x and python(x)
        for name, x in actions(family, game).items()
    }
    return intervals.family_json(family, game) | {"actions": spelt}


def equilibria_json(answer: Symmetric) -> Json:
    game = answer.game
    found = intervals.equilibria_json(replace(answer, families=(), unproved=(), whole=None))
    rules = intervals.rules_json(replace(answer, game=game.stand_ins))  # type: ignore[arg-type]
    gap = gap_of(answer)
    return found | {
        "scope": scope(answer),
        "groups": {game.players[crowd.player]: str(crowd.size) for crowd in game.crowds},
        "asymmetric": "none" if answer.only else "not looked for",
        "equilibria": [family_json(family, game) for family in answer.families],
        **({"rules": rules} if rules else {}),
        **({"none": {"when": python(condition(gap, game.domain))}} if gap and gap.cells else {}),
        **({"unproved": [family_json(family, game) for family in answer.unproved]} if answer.unproved else {}),
    }
