"""The words for backward induction by outcomes: turns, votes, and the courses of play that they leave."""

from collections.abc import Sequence
from itertools import combinations, groupby
from typing import cast

from symgame.algebra import Formula, Region, is_empty
from symgame.algebra.writing import notation as n
from symgame.model.finite.tree import FiniteGame, Leaf
from symgame.render.document import Grid, Inline, Items, Math, Strong, joined, listed
from symgame.working.finite.records.positions import Courses, Draw, Event, Fork, History, Move, Payoffs, Turn, Vote
from symgame.writeup.narration.names import action, counted
from symgame.writeup.narration.voice import JointWords, Told, Voice, joined_up, joint_words, more, paragraph, tell

MOST_IN_SENTENCES = 4
ORDINALS = ("the first", "the second")
UNORDERED = "Where the order of {}'s choices makes no difference to the result, we list just one order."
VOTING = (
    "A vote taken in turn comes out as if everyone voted for the result that they prefer: a side with enough votes "
    "can keep voting together, and none of its members gains by letting the other side win. "
    "A vote that cannot change the result may go either way."
)


def _move(move: Move) -> Inline:
    if not (move.name and move.label.isdecimal()):
        return action(move.label)
    return Math(n.relation(n.Letter(move.name), "=", n.Number(int(move.label))))


def _choice(event: Event) -> Inline:
    """Three numbers or more go without their names."""
    if event.moves[2:] and all(move.label.isdecimal() for move in event.moves):
        return ("(", joined(Math(n.Number(int(move.label))) for move in event.moves), ")")
    moves = joined(map(_move, event.moves))
    return ("(", moves, ")") if event.moves[1:] else moves


def _course(events: Sequence[Event]) -> Inline:
    """Such as: Ann chooses b = 1, then yes wins the vote."""
    votes = [i for i, event in enumerate(events) if event.is_vote]
    names = dict(zip(votes, ORDINALS if votes[1:] else ["the"]))
    clauses = (
        (event.player, " chooses ", listed(map(_move, event.moves)))
        if event.player
        else (_choice(event), f" wins {names.get(i, 'the next')} vote")
        for i, event in enumerate(events)
    )
    return joined(clauses, ", then ")


def _after(history: History) -> Inline:
    moves = [(("a win for " if event.is_vote else ""), _move(move)) for event in history.events for move in event.moves]
    return (" after ", listed(moves)) if moves else ""


def _payoffs(payoffs: Payoffs, voice: Voice) -> Inline:
    return voice.formula(payoffs[0]) if voice.game.zero_sum else ("(", joined(map(voice.formula, payoffs)), ")")


def _opening(voice: Voice) -> Told:
    if voice.is_new(_opening):
        players = voice.game.players
        whose = f"are {players[0]}'s" if voice.game.zero_sum else f"are in the order {', '.join(players)}"
        yield paragraph(f"Start with the last decisions and work back. {voice.payoff.capitalize()}s {whose}.")


def induction(steps: Sequence[Turn | Vote | Draw], voice: Voice) -> Told:
    """An item for each, or a table for many."""
    yield from _opening(voice)
    if has_votes := any(isinstance(step, Vote) for step in steps):
        yield from [more(VOTING)] if voice.is_new(Vote) else ()
    for step in steps:
        if isinstance(step, Turn) and step.is_unordered and voice.is_new((step.player, UNORDERED)):
            yield more(UNORDERED.format(step.player))
    rows = [step for step in steps if not isinstance(step, Vote) and step.after != History(())]
    if not has_votes and len(rows) > MOST_IN_SENTENCES:
        yield from _table(rows, voice)
        yield from (part for step in steps[len(rows) :] for part in _one(step, voice))
    elif steps[1:]:
        for kind, run in groupby(steps, lambda step: _kind_of_vote(step, steps)):
            own = list(run)
            if kind and own[MOST_IN_SENTENCES:]:
                yield from _votes(cast(list[Vote], own), voice)
            elif not own[1:]:
                yield from _one(own[0], voice)
            else:
                yield Items(tuple(tuple(joined_up(_one(step, voice))) for step in own))
    else:
        yield from _one(steps[0], voice)


def _kind_of_vote(step: Turn | Vote | Draw, steps: Sequence[Turn | Vote | Draw]) -> object:
    """What votes must share to stand in one table. None for any other step, and where such votes are few."""
    kinds = [(x.labels, x.needed) if isinstance(x, Vote) and not x.after.is_example else None for x in (step, *steps)]
    return kinds[0] if kinds[1:].count(kinds[0]) > MOST_IN_SENTENCES else None


def _votes(steps: Sequence[Vote], voice: Voice) -> Told:
    first, _ = labels = [action(label) for label in steps[0].labels]
    yield paragraph(
        "In each of the following votes, ", first, " needs ", counted(steps[0].needed[0], "vote"), " to win."
    )
    if steps[0].by_rule:
        yield more("Anyone who is indifferent votes ", action(steps[0].by_rule), ".")
    rows = (
        (
            joined(map(_choice, step.after.events)),
            *(_payoffs(result, voice) for result in step.results),
            *(joined(names) or "–" for names in (step.supporters[0], step.indifferent)),
            Strong(listed(map(action, step.winners), "or")),
        )
        for step in steps
    )
    wins = (("if ", label, " wins") for label in labels)
    yield Grid(("after", *wins, ("prefer ", first), "indifferent", "winner"), tuple(rows))


def _one(step: Turn | Vote | Draw, voice: Voice) -> Told:
    if isinstance(step, Draw):
        yield paragraph(Strong(("Nature's move", _after(step.after), ".")))
        yield from _other_ways(step.after, voice)
        players = voice.game.players[: 1 if voice.game.zero_sum else None]
        for i, sums in enumerate(step.sums):
            averages = listed((name, f" {voice.gets} ", voice.expansion(paid)) for name, paid in zip(players, sums))
            yield more("With later ties broken another way, " if i else "On average, ", averages, ".")
    else:
        yield from _turn(step, voice) if isinstance(step, Turn) else _vote(step, voice)


@tell.register
def _fork(step: Fork, voice: Voice) -> Told:
    yield from _opening(voice)
    names = listed(voice.formula(Formula(letter)) for letter in voice.game.parameters)
    yield paragraph("The rest depends on ", names, ".")
    if step.skips_ties and step.has_rule:
        yield more("Between these cases someone is indifferent, and the same steps apply with the rule for ties.")
    elif step.skips_ties:
        yield more("Between these cases someone is indifferent, and the same steps allow each of the tied choices.")


def _other_ways(history: History, voice: Voice) -> Told:
    if history.is_partial and voice.is_new(History):
        yield more("The other earlier moves make no difference here.")
    elif history.is_example:
        yield more("Some other histories lead to the same subgame.")


def _vote(step: Vote, voice: Voice) -> Told:
    first, second = labels = [action(label) for label in step.labels]
    name = "The vote" if step.after.events or step.after.is_partial else "The opening vote"
    yield paragraph(Strong((name, _after(step.after), ".")))
    yield from _other_ways(step.after, voice)
    won, lost = (_payoffs(result, voice) for result in step.results)
    paid = f"The {voice.payoff} is " if voice.game.zero_sum else f"The {voice.payoff}s are "
    yield more(paid, won, " if ", first, " wins, and ", lost, " if ", second, " wins.")
    sides: list[Inline] = [
        (listed(names), " prefer " if names[1:] else " prefers ", label)
        for names, label in zip(step.supporters, labels)
        if names
    ]
    if step.indifferent:
        be, vote = ("are", "vote") if step.indifferent[1:] else ("is", "votes")
        rule = (f", and so {vote} ", action(step.by_rule)) if step.by_rule else ""
        sides.append((listed(step.indifferent), f" {be} indifferent", rule))
    yield more(joined(sides, "; "), ".")
    side = step.labels.index(step.winners[0])
    needs = ("As ", labels[side], " needs ", counted(step.needed[side], "vote"))
    yield more(needs, ", either side can win." if step.winners[1:] else ", it wins.")


def _paid(step: Turn, voice: Voice) -> list[Inline]:
    """Such as: 3 from left or right."""
    alike: dict[Inline, list[Inline]] = {}
    for event, paid in step.options:
        alike.setdefault(listed(map(voice.formula, paid), "or"), []).append(_choice(event))
    found: list[Inline] = [(paid, " from ", listed(choices, "or")) for paid, choices in alike.items()]
    if step.rest is not None:
        found.append(
            ("at least " if voice.game.costs else "at most ", voice.formula(step.rest), " from any other choice")
        )
    return found


def _turn(step: Turn, voice: Voice) -> Told:
    yield paragraph(Strong((f"{step.player}'s choice", _after(step.after), ".")))
    yield from _other_ways(step.after, voice)
    paid = _paid(step, voice)
    end = "." if step.rest is None else ", whatever follows."
    yield more(step.player, f" {voice.gets} ", joined(paid[:-1]), ", and " if paid[1:] else "", paid[-1], end)
    chosen, results = listed(map(_choice, step.chosen), "or"), [_payoffs(each, voice) for each in step.results]
    ending = (f"the {voice.payoff} is " if voice.game.zero_sum else f"the {voice.payoff}s are ", listed(results, "or"))
    if step.by_rule:
        yield more(f"When indifferent, {step.player} chooses ", action(step.by_rule), ".")
    if step.by_rule and len(step.chosen) == 1 and step.chosen[0].moves[0].label == step.by_rule:
        yield more("So ", ending, ".")
    elif step.chosen[1:] and any(option.paid[1:] for option in step.options if option.event in step.chosen):
        yield more(f"So {step.player} can be sure of ", voice.formula(step.sure), ", and does no worse in equilibrium.")
        yield more(f"Any of these results that does as well can occur: let ties go against {step.player}")
        yield more("after every other choice. So ", ending, ".")
    else:
        yield more(f"So {step.player} chooses ", chosen, ", and ", ending, ".")


def _table(steps: Sequence[Turn | Draw], voice: Voice) -> Told:
    """The averages that end the game are left to the reader."""
    shown = [step for step in steps if not (isinstance(step, Draw) and step.is_last)]
    if any(isinstance(step, Draw) for step in steps) and voice.is_new(Draw):
        yield more(f"A move of nature is worth the average of the {voice.payoff}s that follow it.")
    if any(step.after.is_example or step.after.is_partial for step in shown) and voice.is_new(_table):
        yield more("Histories that lead to the same subgame share a row, which names one of them.")
    if any(option.paid[1:] for step in shown if isinstance(step, Turn) for option in step.options):
        yield more("Where a tie leaves several results, the mover may take any that is no worse than a sure one.")

    def row(step: Turn | Draw) -> tuple[Inline, ...]:
        after = joined(map(_choice, step.after.events)) or "any play"
        if isinstance(step, Draw):
            averages = (_payoffs(tuple(paid.value for paid in sums), voice) for sums in step.sums)
            return "nature", after, "", "", listed(averages, "or")
        chosen, results = listed(map(_choice, step.chosen), "or"), (_payoffs(each, voice) for each in step.results)
        tie = " (tie)" if step.by_rule else ""
        return step.player, after, joined(_paid(step, voice), "; "), (Strong(chosen), tie), listed(results, "or")

    yield Grid(("player", "after", f"own {voice.payoff}", "chooses", "result"), tuple(map(row, shown)))


@joint_words.register
def _together(step: Turn | Vote | Draw) -> JointWords:
    return JointWords(1, induction)


def rule_for_ties(labels: Sequence[str]) -> Inline:
    """Such as: an indifferent player chooses reject."""
    return "an indifferent player chooses ", joined(map(action, labels), ", or else ")


def _reported(step: Courses, voice: Voice) -> dict[str, list[Formula]]:
    """The value in each course of every report that the payoffs fix."""
    leaves = [node for node in cast(FiniteGame, voice.game).shape.distinct_nodes if isinstance(node, Leaf)]
    found = {}
    for i, name in enumerate(() if step.has_chance else voice.game.reports):
        values = [{leaf.reports[i] for leaf in leaves if leaf.payoffs == course.payoffs} for course in step.courses]
        if all(len(own) == 1 for own in values):
            found[name] = [own.pop() for own in values]
    return found


@tell.register
def _courses(step: Courses, voice: Voice) -> Told:
    first, *others = step.courses
    kind = ("such " if step.ties else "") + "subgame-perfect equilibrium"
    kind += "" if step.covers_mixing else " in pure strategies"
    reported = _reported(step, voice)
    if others:
        is_conditional = any(course.when != Region.EVERYWHERE for course in step.courses)
        play = ("opening play" if step.has_chance else "play") + (", for example" if step.are_examples else "")
        lines: list[tuple[Inline, ...]] = [("when", play, *voice.game.players, *reported)]
        for i, (events, payoffs, when) in enumerate(step.courses):
            values = map(voice.formula, (*payoffs, *(own[i] for own in reported.values())))
            lines.append((voice.condition("", when) or "always", _course(events) or "–", *values))
        header, *rows = (line if is_conditional else line[1:] for line in lines)
        if all(is_empty(a.when & b.when & voice.game.domain) for a, b in combinations(step.courses, 2)):
            yield paragraph(f"In each case, every {kind} has the same result:")
        else:
            yield paragraph(f"Every {kind} has one of these results, and each of them occurs in some:")
        yield Grid(header, tuple(rows))
    elif first.events and not (step.are_examples or step.has_chance):
        yield paragraph(
            f"In every {kind}, ", _course(first.events), ". So ", voice.payoffs(first.payoffs, each="each"), "."
        )
    else:
        yield paragraph(
            f"In every {kind}, ", voice.payoffs(first.payoffs, each="each"), " on average." if step.has_chance else "."
        )
        if first.events:
            yield more("In one of them, " if step.are_examples else "Along the way, ", _course(first.events), ".")
    if reported and not others:
        yield more("This gives ", listed((name, " = ", voice.formula(own[0])) for name, own in reported.items()), ".")
    if step.has_chance:
        yield more("After a move of nature, the players choose as found above.")
    if not step.covers_mixing:
        who = "Where the rule leaves a tie open, a player" if step.ties else "A player who is indifferent"
        yield paragraph(f"{who} could also mix. We leave such equilibria aside.")
