"""The shape of a narration: its headings, its cases within cases, and the letters for long polynomials."""

import itertools
from dataclasses import replace

from symgame.algebra import Formula
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Block, Emphasis, Heading, Inline, Items, Strong, joined, listed
from symgame.working.choices import (
    Bayes,
    Dominated,
    Implied,
    LinearSystem,
    OffPath,
    Options,
    Positive,
    Replies,
    Solved,
    Weighs,
)
from symgame.working.finite.stages import TruncatedTree
from symgame.working.results import Found
from symgame.working.steps import Begin, Case, Drawing, Play, Split, Step, Steps, Topic, every
from symgame.working.tables import Elimination, Guarantees
from symgame.writeup.narration import beliefs, choices, elimination, guarantees, results  # noqa: F401  (their words)
from symgame.writeup.narration.induction import decisions, dominations
from symgame.writeup.narration.voice import More, Told, Voice, action, actions, joined_up, more, paragraph, tell
from symgame.writeup.shorthand import LETTERS, Shorthand, names_in_use, shorthand

MOST_NODES_DRAWN_AGAIN = 20  # a larger truncated tree is drawn for the first case only
TOPICS = {
    Topic.STRATEGIES: "From the tree to the table",
    Topic.STRATEGIC_FORM: "The strategic form",
    Topic.DOMINANCE: "Dominance",
    Topic.BEST_REPLIES: "Pure equilibria",
    Topic.MINIMAX: "Maximin and minimax",
    Topic.MIXING: "Mixing",
    Topic.REPLY_FUNCTIONS: "Best replies",
    Topic.BACKWARD_INDUCTION: "Backward induction",
    Topic.SUBGAMES: "The subgames",
    Topic.TRUNCATED_GAME: "The truncated game",
    Topic.CANDIDATES: "Each candidate in turn",
    Topic.CHECK: "Some equilibria, checked",
    Topic.DEVIATIONS: "Would anyone deviate?",
    Topic.INTUITIVE_CRITERION: "The intuitive criterion",
    Topic.COMPLETENESS: "Why there are no others",
}


def narrate(steps: Steps, game: FiniteGame, level: int = 1, letters: Shorthand | None = None) -> list[Block]:
    """`level` is that of the headings. `letters` are those that the rest of the document has, and has defined."""
    short = letters or letters_for(steps, game)
    blocks = joined_up(_told(steps, Voice(game, short, level), depth=0))
    return blocks if letters else [*short.definitions(), *blocks]


def letters_for(steps: Steps, game: FiniteGame, elsewhere: Shorthand | None = None) -> Shorthand:
    """Letters for the long polynomials that the cases turn on. Those that the document has elsewhere are kept."""
    if len(game.parameters) < 2:
        return elsewhere or Shorthand(game.domain)
    regions = [case.when for case in every(Case, steps)] + [step.when for step in every(Solved, steps)]
    divisors = [formula.denominator for formula in dict.fromkeys(every(Formula, steps)) if not formula.is_polynomial]
    if systems := list(every(LinearSystem, steps)):
        regions += [step.when for step in every(Positive, steps)] + [step.when for step in every(Found, steps)]
        divisors += [value for system in systems for _, value in system.values]
    known = elsewhere or Shorthand(game.domain)
    taken = {str(letter) for letter in known.polynomials.values()} if elsewhere else set(LETTERS)
    found = shorthand(divisors, regions, game.domain, names_in_use(game) | taken)
    new = [polynomial for polynomial in found.polynomials if polynomial not in known.polynomials]
    polynomials = {**known.polynomials, **dict(zip(new, found.polynomials.values()))}
    return Shorthand(game.domain, known.sums or found.sums, polynomials)


def _told(steps: Steps, voice: Voice, depth: int) -> Told:
    """Plain decisions in a row share a table, and so do dominated actions."""
    part = ""
    for _, run in itertools.groupby(steps, key=lambda step: (type(step), _is_decision(step))):
        group = list(run)
        if beaten := [step for step in group if isinstance(step, Dominated)]:
            yield from dominations(beaten, voice)
        elif len(plain := [step for step in group if isinstance(step, Replies) and step.worth]) > 1:
            yield from decisions(plain, voice)
        else:
            for step in group:
                if voice.sender and (name := _part_of_a_candidate(step, voice.sender)) not in ("", part):
                    part = name
                    voice.spoken_of.clear()
                    yield paragraph(Emphasis(f"{name}."))
                yield from _one(step, voice, depth)


def _is_decision(step: Step) -> bool:
    return isinstance(step, Replies) and bool(step.worth)


def _part_of_a_candidate(step: Step, sender: str) -> str:
    """A course checks a candidate of a signalling game in these parts."""
    match step:
        case Bayes() | OffPath():
            return "Beliefs"
        case Replies(Options(mover)) | Weighs(Options(mover)) | Implied((Play(mover), *_)):
            return "Temptation" if mover.player == sender else "Best reply"
    return ""


def _one(step: Step, voice: Voice, depth: int) -> Told:
    match step:
        case Begin(topic):
            voice.spoken_of.clear()
            yield paragraph(Emphasis(f"{TOPICS[topic]}.")) if depth else Heading(TOPICS[topic], voice.level)
        case Split(cases):
            yield from _cases(cases, voice, depth)
        case Drawing(TruncatedTree(tree, averaged)):
            if voice.is_new(Drawing) or (not depth and len(tree.nodes) <= MOST_NODES_DRAWN_AGAIN):
                from symgame.writeup.finite.trees.labelling import tree_figure

                cut = "the subgames and nature's last moves are" if averaged else "the subgames are"
                yield tree_figure(
                    voice.game,
                    tree,
                    caption=f"The truncated game: {cut} replaced by {'expected ' * averaged}{voice.payoff}s.",
                )
        case _:
            yield from tell(step, voice)


def _label(case: Case, voice: Voice) -> tuple[Inline, Inline]:
    """What is supposed, and what that comes to in letters."""
    voice.spoken_of.clear()
    if not case.supposing:
        return ("If ", voice.region(case.when, case.given)), ""
    label = _candidate(case) if case.kind else joined(map(voice.uses, case.supposing), "; ")
    return label, voice.condition("Then ", case.when, case.given)


def _candidate(case: Case) -> Inline:
    """Such as: Pooling on beer."""
    if len({play.support for play in case.supposing}) == 1 == len(case.supposing[0].support):
        return (f"{case.kind.capitalize()} on ", action(case.supposing[0].support[0]))
    sends = (
        (f"{p.mover.knowing} {'sends' if len(p.support) == 1 else 'mixes'} ", actions(p.support))
        for p in case.supposing
    )
    return (f"{case.kind.capitalize()}: ", joined(sends, "; "))


def _cases(cases: tuple[Case, ...], voice: Voice, depth: int) -> Told:
    """Outermost cases that have parts of their own become sections. All others are items of a list."""
    if (
        not depth
        and voice.level < 3
        and all(any(isinstance(step, Begin | Elimination | Guarantees) for step in case.steps) for case in cases)
    ):
        for case in cases:
            yield Heading(_label(case, voice)[0], voice.level)
            yield from _told(case.steps, replace(voice.within(case.when), level=voice.level + 1), depth)
        return
    if len(cases) == 1 and cases[0].supposing:
        yield more("That leaves the case that ", listed(map(voice.uses, cases[0].supposing)), ".")
        yield from _told(cases[0].steps, voice, depth)
        return
    items = []
    for case in cases:
        label, then = _label(case, voice)
        opening: list[Block | More] = [
            paragraph(Strong(label), "." if case.supposing and not case.kind else ":"),
            *[more(then, ".")] * bool(then),
        ]
        # The parts of a candidate are named once, and not again in each of its cases.
        inner = replace(voice.within(case.when), sender=case.supposing[0].mover.player if case.kind else "")
        items.append(tuple(joined_up([*opening, *_told(case.steps, inner, depth + 1)])))
    yield Items(tuple(items), numbered=not depth)
