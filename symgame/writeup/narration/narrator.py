"""Narrates steps under their headings, with cases as sections or lists, and chooses letters for long polynomials."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import Formula, Kind
from symgame.model.game import Game
from symgame.render.document import Block, Emphasis, Heading, Inline, Items, Strong, joined, listed
from symgame.working.steps import Begin, Mover, Split, Step, Steps, Subcase, Topic, every
from symgame.writeup.narration.names import action, actions
from symgame.writeup.narration.voice import (
    More,
    Told,
    Voice,
    capitalised,
    joined_up,
    joint_words,
    letters_wanted,
    load_words,
    more,
    paragraph,
    tell,
)
from symgame.writeup.shorthand import LETTERS, LONG_DENOMINATOR, Shorthand, shorthand

TOPICS = {
    Topic.STRATEGIES: "From the tree to the table",
    Topic.STRATEGIC_FORM: "The strategic form",
    Topic.STATES: "One state at a time",
    Topic.HEADCOUNT: "Counting the others",
    Topic.DOMINANCE: "Dominance",
    Topic.BEST_REPLIES: "Pure equilibria",
    Topic.MINIMAX: "Maximin and minimax",
    Topic.MIXING: "Mixed equilibria",
    Topic.REPLY_FUNCTIONS: "Best replies",
    Topic.BACKWARD_INDUCTION: "Backward induction",
    Topic.SUBGAME: "The subgame",
    Topic.SUBGAMES: "The subgames",
    Topic.TRUNCATED_GAME: "The truncated game",
    Topic.FIRST_MOVE: "Back to the start",
    Topic.MATCHING: "Where the best replies meet",
    Topic.VETO: "When one player's choice makes no difference",
    Topic.LAST_CHOICE: "The remaining choice",
    Topic.CANDIDATES: "Each candidate in turn",
    Topic.POSTERIORS: "What each type believes",
    Topic.BELIEFS: "Beliefs and best replies",
    Topic.SEPARATING: "Separating equilibria",
    Topic.POOLING: "Pooling equilibria",
    Topic.SEMI_SEPARATING: "Semi-separating equilibria",
    Topic.NO_SIGNAL: "Equilibria without a signal",
    Topic.GUESS: "Guess and check",
    Topic.NO_OTHERS: "Why there are no other equilibria",
    Topic.CHECK: "Some equilibria, checked",
    Topic.DEVIATIONS: "Would anyone deviate?",
    Topic.MAXIMISING: "The payoffs, and where they peak",
    Topic.PHASE_VALUES: "What each phase is worth",
    Topic.INTUITIVE_CRITERION: "The intuitive criterion",
    Topic.STABILITY: "Can a mutant invade?",
    Topic.TREMBLES: "Which survive trembles?",
    Topic.OBEDIENCE: "Would everyone obey?",
    Topic.PAYOFF_SET: "The set of payoffs",
}
AFRESH = (Topic.POOLING, Topic.SEMI_SEPARATING, Topic.NO_SIGNAL, Topic.MIXING)  # each says again what actions pay
# A move that fails only against sequentially rational replies need not be dominated in the whole game.
GIVEN_THE_REPLIES = "Given these replies, no equilibrium uses a move that is strictly worse than another."
PRINCIPLES = {
    Topic.DOMINANCE: "No equilibrium uses a strictly dominated strategy.",
    Topic.INTUITIVE_CRITERION: "The criterion restricts beliefs after a message that no type sends: they should rule "
    "out any type that is sure to lose by sending it. An equilibrium fails if another type is then sure to gain.",
}


def narrate(steps: Steps, game: Game, level: int = 1, letters: Shorthand | None = None) -> list[Block]:
    """`level` is that of the headings. `letters` are those that the rest of the document has, and has defined."""
    load_words(game)
    short = letters or letters_for(steps, game)
    blocks = joined_up(_told(steps, Voice(game, short, level)))
    return blocks if letters else [*short.definitions(), *blocks]


def narrate_parts(parts: Iterable[Steps], game: Game, level: int, letters: Shorthand) -> list[list[Block]]:
    """Parts of one working, of which the later do not repeat what the earlier have spelled out."""
    load_words(game)
    voice = Voice(game, letters, level)
    return [joined_up(_told(part, replace(voice, spoken_of=[]))) for part in parts]


def letters_for(steps: Steps, game: Game, elsewhere: Shorthand | None = None) -> Shorthand:
    """Letters for the long polynomials that the cases turn on. Those that the document has elsewhere are kept."""
    if len(game.parameters) < 2:
        return replace(elsewhere or Shorthand(game.domain), denominator=_usual_denominator(steps))
    load_words(game)
    formulas, regions, names = letters_wanted(game, steps)
    regions = [case.when for case in every(Subcase, steps)] + regions
    divisors = [formula.denominator for formula in dict.fromkeys(every(Formula, steps)) if not formula.is_polynomial]
    known = elsewhere or Shorthand(game.domain)
    taken = {str(letter) for letter in known.polynomials.values()} if elsewhere else {*LETTERS, "Δ"}
    found = shorthand(divisors + formulas, regions, game.domain, names | taken)
    new = [polynomial for polynomial in found.polynomials if polynomial not in known.polynomials]
    polynomials = {**known.polynomials, **dict(zip(new, found.polynomials.values()))}
    return Shorthand(game.domain, known.sums or found.sums, polynomials, known.brackets or found.brackets)


def _usual_denominator(steps: Steps) -> int:
    """The long denominator that the most numbers have, if three do."""
    numbers = {formula.number for formula in every(Formula, steps)}
    counts = Counter(int(n.q) for n in numbers if n is not None and n.q >= LONG_DENOMINATOR)
    return next((denominator for denominator, count in counts.most_common(1) if count > 2), 1)


def _told(steps: Steps, voice: Voice) -> Told:
    for joint, run in itertools.groupby(steps, key=joint_words):
        group = list(run)
        if joint and len(group) >= joint.least:
            yield from joint.tell(group, voice)
        else:
            for step in group:
                yield from _one(step, voice)


def as_an_item(label: Inline, steps: Steps, voice: Voice) -> tuple[Block, ...]:
    return tuple(joined_up([paragraph(Strong(label)), *_told(steps, replace(voice, depth=voice.depth + 1))]))


def _one(step: Step, voice: Voice) -> Told:
    match step:
        case Begin(topic):
            voice.spoken_of.clear()
            if topic in AFRESH:
                pairs = [each for each in voice.said if isinstance(each, tuple) and len(each) == 2]
                voice.said.difference_update(pair for pair in pairs if isinstance(pair[0], Mover))
            if topic is Topic.MIXING and not voice.depth:  # a new section shows its own algebra
                voice.said.difference_update([each for each in voice.said if isinstance(each, frozenset)])
            yield paragraph(Emphasis(f"{TOPICS[topic]}.")) if voice.depth else Heading(TOPICS[topic], voice.level)
            if topic is Topic.BELIEFS:
                voice.said.add(topic)
            if topic in PRINCIPLES and voice.is_new(topic):
                is_conditional = topic is Topic.DOMINANCE and Topic.BELIEFS in voice.said
                yield more(GIVEN_THE_REPLIES if is_conditional else PRINCIPLES[topic])
        case Split(cases):
            yield from _cases(cases, voice)
        case _:
            yield from tell(step, voice)


def _label(case: Subcase, voice: Voice) -> tuple[Inline, Inline]:
    """What is supposed, and what that comes to in letters."""
    voice.spoken_of.clear()
    if not case.supposing:
        return ("If ", voice.region(case.when, case.given)), ""
    label = _candidate(case, voice) if case.kind else voice.all_use(case.supposing)
    if case.supposing[1:]:
        voice.spoken_of.clear()
    players, supports = {play.mover.player for play in case.supposing}, {play.support for play in case.supposing}
    if len(players) == 1 < len(supports) and not (case.kind or any(voice.type_of(p.mover) for p in case.supposing)):
        *uses, last = (
            ("mixes " if p.support[1:] else "plays ", actions(p.support), voice.place(p.mover)) for p in case.supposing
        )
        is_pure = not any(play.support[1:] for play in case.supposing)
        plan = is_pure and voice.by_type([(play.mover, actions(play.support)) for play in case.supposing])
        label = (f"{players.pop()} ", ("plays ", plan) if plan else (joined(uses), ", and ", last))
    has_unknown = any(letter.kind is Kind.FREE for letter in case.when.variables)
    return label, voice.condition("Then " if has_unknown else "By the above, that needs ", case.when, case.given)


def _candidate(case: Subcase, voice: Voice) -> Inline:
    """Such as: Sender plays beer if strong and quiche if weak."""
    if len({play.support for play in case.supposing}) == 1:
        support, types = case.supposing[0].support, "both types" if len(case.supposing) == 2 else "all types"
        return (types, " mix " if support[1:] else " play ", actions(support))
    if any(play.support[1:] for play in case.supposing):
        return (
            joined(map(voice.uses, case.supposing), ", and ")
            if len(case.supposing) == 2
            else voice.all_use(case.supposing)
        )
    moves = [(play.mover, action(play.support[0])) for play in case.supposing]
    sent = voice.by_type(moves) or listed((move, voice.place(mover)) for mover, move in moves)
    return (f"{case.supposing[0].mover.player} plays ", sent)


def _cases(cases: tuple[Subcase, ...], voice: Voice) -> Told:
    """Outermost cases that have parts of their own become sections. All others are items of a list."""
    if not voice.depth and voice.level < 3 and all(any(step.is_major for step in case.steps) for case in cases):
        for case in cases:
            yield Heading(capitalised(_label(case, voice)[0]), voice.level)
            yield from _told(case.steps, replace(voice.within(case.when), level=voice.level + 1))
        return
    if len(cases) == 1 and cases[0].supposing:
        label = _label(cases[0], voice)[0]
        yield paragraph("Suppose that ", label, ".") if cases[0].kind else more("So suppose that ", label, ".")
        yield from _told(cases[0].steps, voice)
        return
    items = []
    for case in cases:
        label, then = _label(case, voice)
        opening: list[Block | More] = [paragraph(Strong(label), "." if case.supposing else ":")]
        if then:
            opening.append(more(then, "."))
        inner = replace(voice.within(case.when), depth=voice.depth + 1)
        items.append(tuple(joined_up([*opening, *_told(case.steps, inner)])))
    yield Items(tuple(items), numbered=not voice.depth)
