"""Equilibria with beliefs or signals, as a numbered list in sentences. Their table is too wide for a page."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, implies, intersection, is_empty, total, unknown, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing.notation import ALWAYS, relation
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import dealt_regions, subgame_roots
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.render.document import Blocks, Emphasis, Inline, Items, Math, Strong, joined, listed
from symgame.solve.answers import Equilibria
from symgame.solve.finite.beliefs.signalling import kind_of, sender_receiver
from symgame.working.claims import Relation, sharpened
from symgame.working.finite.by_outcome import Outcome, by_outcome, cheap_messages, merged
from symgame.working.finite.records.results import OffPathReply
from symgame.working.finite.routes.intuitive_criterion import criteria
from symgame.working.finite.search.action_payoffs import odds_on_the_way
from symgame.working.finite.search.belief_classes import Classes, belief_classes, gathered, node_names
from symgame.working.finite.search.glossary import BELIEFS, Meaning, glossary_of, letters_of
from symgame.working.finite.search.search_state import are_probabilities, mover_at, unknowns_in
from symgame.working.finite.search.signals import is_long_talk, senders, sets_above
from symgame.working.steps import Distribution
from symgame.writeup.finite.family_rows import criterion_verdict, rows_of
from symgame.writeup.finite.play_rows import PlayRow, RowWords, lone_variable, split, with_true_ranges
from symgame.writeup.finite.words.belief_steps import UNSENT, bayes_quotients, exchanging, meanings
from symgame.writeup.finite.words.off_path import off_the_path
from symgame.writeup.finite.words.strategies import by_player, strategy
from symgame.writeup.narration.names import action, actions, are_number_words
from symgame.writeup.narration.voice import Told, Voice, joined_up, more

MOST_FAMILIES = 120
MOST_OUTCOMES = 24
MOST_SETS = 8
MOST_MOVES_NAMED = 4
LONGEST_BY_TYPE = 6  # terms


def listed_outcomes(answer: Equilibria) -> list[Outcome]:
    """None if the answer is better off in a table."""
    game, families = answer.game, answer.families
    has_beliefs = any(len(belief) > 1 for family in families for belief in family.beliefs.values())
    roots = set(subgame_roots(game.shape))
    early = [at for at, nodes in game.shape.members.items() if nodes[0] not in roots]
    is_few = len(early) <= MOST_SETS and len(game.shape.members) <= 2 * MOST_SETS
    is_small = (len(families) <= MOST_FAMILIES or is_long_talk(game.shape)) and is_few
    if not ((has_beliefs or sender_receiver(game.shape)) and is_small) or game.reports:
        return []
    return outcomes if len(outcomes := by_outcome(answer)) <= MOST_OUTCOMES else []


def assessment_blocks(outcomes: Sequence[Outcome], answer: Equilibria) -> Blocks:
    game, classes = answer.game, belief_classes(answer.game, answer.question.concept)
    rows, short, unit = rows_of([replace(one.path, play=one.members[0].play) for one in outcomes], game)
    voice, glossary = Voice(game, short), glossary_of(member for one in outcomes for member in one.members)
    hidden = [at for at, belief in sorted(outcomes[0].members[0].beliefs.items()) if belief[1:]]
    beliefs = {}
    for at in (at for at in hidden if sets_above(game.shape, at)):  # in the order in which the working names them
        own = classes.get(at) or {name: [node] for node, name in enumerate(node_names(game.shape, at))}
        nodes = [Meaning(at, first, BELIEFS) for first, *_ in own.values()]
        letters = [Formula(unknown(name, 0)) for name in letters_of(nodes[:-1], glossary, game)]
        beliefs[at] = Distribution(mover_at(game, at), tuple(own), (*letters, 1 - total(letters)))
    outcomes = [_with_gathered_beliefs(one, classes) for one in outcomes]
    opening = [*meanings([*beliefs.values()], voice)]
    for player, sets in itertools.groupby((at for at in hidden if at not in beliefs), key=lambda at: at.player):
        first, *others = sets
        whose = ("beliefs", " follow") if others else ("belief", voice.place(mover_at(game, first)), " follows")
        opening.append(more(f"{game.players[player]}'s ", whose, " from nature's probabilities alone."))
    if common := _last_moves(outcomes, game):
        opening.append(more("In every equilibrium, ", _in_subgames(common, voice, game), "."))
    if types := senders(game.shape):
        sender = game.players[types[0].player]
        opening.append(more(f"{sender}'s {voice.payoff} is an average over the types."))
    if messages := cheap_messages(game):
        opening.append(
            more(exchanging(messages), ", so just one of each ", "group" if messages[2:] else "pair", " is listed.")
        )
    if is_long_talk(game.shape):
        opening.append(more(UNSENT, " Any other belief and best reply that tempt no one will do as well."))
    ties = [number for number, one in enumerate(outcomes, 1) if is_on_knife_edge(one.path.when)]
    if ties[1:] and ties[0] > 1:
        opening.append(more(f"From number {ties[0]} on, the equilibria are borderline cases."))
    items = [tuple(joined_up(_sentences(one, row, beliefs, common, voice))) for one, row in zip(outcomes, rows)]
    shown = (Items(tuple(items), numbered=True),) if items[1:] else items[0]
    return (*unit, *joined_up(opening), *shown, *joined_up(_alike(outcomes, game)), *short.definitions())


def _with_gathered_beliefs(outcome: Outcome, classes: Mapping[InformationSet, Classes]) -> Outcome:
    path, *members = (
        replace(family, beliefs={at: gathered(belief, classes.get(at)) for at, belief in family.beliefs.items()})
        for family in (outcome.path, *outcome.members)
    )
    return replace(outcome, path=path, members=tuple(members))


def _last_moves(outcomes: Sequence[Outcome], game: FiniteGame) -> Profile:
    """The play in proper subgames that all the equilibria share."""
    tree, first = game.shape, outcomes[0].members[0].play
    roots = [root for root in subgame_roots(tree) if root]
    sets = (at for at in sorted(first) if outcomes[1:] and tree.members[at][0] in roots and ONE in first[at])
    return {at: first[at] for at in sets if all(each.play[at] == first[at] for one in outcomes for each in one.members)}


def _in_subgames(play: Profile, voice: Voice, game: FiniteGame) -> Inline:
    """If these are all the many last moves of one player, the usual one is named once."""
    tree, plays = game.shape, [_play(at, mix, game) for at, mix in play.items()]
    player = next(iter(play)).player
    last = {at for at in tree.information_sets(player) if sets_above(tree, at) & {*tree.information_sets(player)}}
    is_last = all(not tree.nodes[child].children for at in last for child in tree.nodes[tree.members[at][0]].children)
    if len(plays) <= MOST_MOVES_NAMED or play.keys() != last or not is_last:
        return by_player(plays, voice)
    ((usual, _),) = Counter(each.support for each in plays).most_common(1)
    others = [(voice.mix(each), voice.place(each.mover)) for each in plays if each.support != usual]
    exceptions = (", except that it is ", joined(others, ", and ")) if others else ""
    return (f"{game.players[player]}'s last move is ", actions(usual), exceptions)


def _play(at: InformationSet, mix: Sequence[Formula], game: FiniteGame) -> Distribution:
    order = game.shape.ending_last(at)
    if len(mix) == 2 and lone_variable(mix[order[1]]):
        order.reverse()
    return Distribution(mover_at(game, at), tuple(at.actions[a] for a in order), tuple(mix[a] for a in order))


def _alike(outcomes: Sequence[Outcome], game: FiniteGame) -> Told:
    """Equilibria in which the receiver does the same whatever is sent, and the payoffs are the same, are one result."""
    parts = sender_receiver(game.shape)
    groups: dict[tuple[str, object], list[str]] = {}
    unanswered = []
    for number, one in enumerate(outcomes, 1):
        sets = [at for at in parts.replies.values() if at in one.path.play] if parts else []
        replies = {label for at in sets for label, odds in zip(at.actions, one.path.play[at]) if odds}
        if len(replies) == 1:
            groups.setdefault((replies.pop(), one.path.payoffs), []).append(str(number))
        elif parts and not sets:  # no message gets a reply
            unanswered.append((str(number), one.path.payoffs))
    for (_, payoffs), numbers in groups.items():
        numbers[:] = sorted([*numbers, *(number for number, paid in unanswered if paid == payoffs)], key=int)
    alike = [(reply, numbers) for (reply, _), numbers in groups.items() if numbers[1:]]
    if parts and alike:
        (reply, first), *others = alike
        also = (", as do ", joined((listed(numbers) for _, numbers in others), "; and ")) if others else ""
        does = "plays the same" if others else ("plays ", action(reply))
        why = (
            f": {game.players[parts.receiver]} ",
            does,
            " after any message that calls for a reply, and the payoffs are equal.",
        )
        yield more("Equilibria ", listed(first), " come to the same thing", also, why)
        if cheap_messages(game):
            yield more("Talk then changes nothing, as in a ", Emphasis("babbling"), " equilibrium.")


def _sentences(
    outcome: Outcome, row: PlayRow, beliefs: Mapping[InformationSet, Distribution], common: Profile, voice: Voice
) -> Told:
    game, family = cast(FiniteGame, voice.game), outcome.path
    yield from map(more, _on_the_path(outcome, row, beliefs, common, voice))
    sets = sorted(outcome.members[0].play.keys() - family.play.keys() - common.keys())
    if sets and not is_long_talk(game.shape):
        yield from _support(outcome, sets, beliefs, voice, game)
    if (label := outcome.label) and any(at not in family.play for at in beliefs) and not cheap_messages(game):
        verdict = criterion_verdict(
            replace(family, when=family.when & _obvious(family, game)), label, voice.short, "is satisfied"
        )
        allowed = _beliefs_allowed(outcome, game) if label.intuitive.cells else ""
        yield more("The intuitive criterion ", verdict, allowed, ".")


def _on_the_path(
    outcome: Outcome, row: PlayRow, beliefs: Mapping[InformationSet, Distribution], common: Profile, voice: Voice
) -> Iterator[Inline]:
    family, short, game = outcome.path, voice.short, cast(FiniteGame, voice.game)
    when = Math(row.when) if row.when not in (None, ALWAYS) and row.when else ""
    if kind := outcome.kind(game):
        yield Strong((kind.capitalize(), (", for ", when) if when else "", "."))
    elif when:
        yield Strong(("For ", when, "."))
    parts = with_true_ranges(split(family, game.domain), family, game.domain).with_equations_used()
    words = RowWords(family, parts, short.on(parts.given))
    for player, group in itertools.groupby(sorted(family.play.keys() - common.keys()), key=lambda at: at.player):
        sets, name = list(group), game.players[player]
        moves = [
            (mover_at(game, at), _mix(at, family.play[at], words, game), ONE not in family.play[at]) for at in sets
        ]
        yield (strategy(name, moves, voice), ".")
    if (rest := sharpened(parts.rest, given := _obvious(family, game) & parts.given)) != Region.EVERYWHERE:
        yield ("Here ", Math(short.region(rest, given)), ".")
    values = []
    for at in (at for at in beliefs if at in family.beliefs):
        shown = [words.expression(odds) for odds in family.beliefs[at]]
        ways = odds_on_the_way(game.shape, outcome.members[0].play, at)
        if len(ways) == len(shown) and unknowns_in(odds.denominator for odds in family.beliefs[at]):
            shown = [forms[-1] for forms in bayes_quotients(ways, family.beliefs[at], voice)]  # as in the working
        values += [
            Math(relation(words.expression(letter), "=", value)) for letter, value in zip(beliefs[at].odds[:-1], shown)
        ]
    if values:
        yield ("By Bayes' rule, ", listed(values), ".")
    if kind:
        yield from _other_kinds(outcome, voice, game)
    verb = " pays " if game.costs else " gets "
    paid = listed((name, verb, payoff) for name, payoff in zip(game.players, row.payoffs))
    yield (("Each", verb, row.payoffs[0]) if len(set(row.payoffs)) == 1 < len(row.payoffs) else paid, ".")
    yield from _by_type(outcome, words, voice, game)


def _by_type(outcome: Outcome, words: RowWords, voice: Voice, game: FiniteGame) -> Iterator[Inline]:
    """What the sender earns once the type is known, which is what each type's incentives turn on."""
    tree, types = game.shape, senders(game.shape)
    firsts = tuple(tree.members[at][0] for at in types)
    if not types or firsts != tuple(tree.nodes[0].children) or game.pieces[1:] or outcome.path.radicals:
        return
    dealt = dealt_regions(tree)
    if not all(implies(game.domain, dealt[node]) for node in firsts):
        return
    play, sender = {**outcome.members[0].play, **outcome.path.play}, types[0].player
    earned = [expected_payoffs(game.pieces[0].tree, play, node)[sender] for node in firsts]
    if len(set(earned)) > 1 and all(amount.size <= LONGEST_BY_TYPE for amount in earned):
        amounts = [(mover_at(game, at), Math(words.expression(x))) for at, x in zip(types, earned)]
        if plan := voice.by_type(amounts):
            yield (f"By type, {game.players[sender]}", " pays " if game.costs else " gets ", plan, ".")


def _other_kinds(outcome: Outcome, voice: Voice, game: FiniteGame) -> Iterator[Inline]:
    """A range of mixes may end in an equilibrium of another kind."""
    family, types = outcome.path, senders(game.shape)
    letters = sorted(unknowns_in(odds for at in types for odds in family.play[at]))
    for end in (ZERO, ONE) if len(letters) == 1 and not family.radicals else ():
        at_end = Relation(Formula(letters[0]), Signs.EQ, end)
        if not is_empty(family.when & game.domain & at_end.region):
            play = {at: tuple(odds.substitute({letters[0]: end}) for odds in family.play[at]) for at in types}
            if (kind := kind_of(types, play)) != outcome.kind(game):
                yield ("The case ", voice.relation(at_end), f" is {kind}.")


def _beliefs_allowed(outcome: Outcome, game: FiniteGame) -> Inline:
    """The criterion judges the outcome. It may still rule out some of the beliefs that support it."""
    steps = [step for step in criteria(game, outcome) if len(step.judgements) == 1]
    limits = [
        ("only type ", actions(hopeful, "or"), " after ", action(step.message))
        if are_number_words(hopeful)
        else ("only the ", actions(hopeful, "or"), " type after ", action(step.message))
        for step in steps
        if 0 < len(hopeful := step.judgements[0].hopeful) < len(step.types)
    ]
    return (f", provided that {steps[0].receiver} expects ", listed(limits)) if limits else ""


def _obvious(family: Family, game: FiniteGame) -> Region:
    """That a probability lies in [0, 1], and that a belief's denominator is not zero, goes without saying."""
    below = {p.denominator for belief in family.beliefs.values() for p in belief}
    letters = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in family.free)
    letters &= are_probabilities(
        belief for belief in family.beliefs.values() if belief[2:] and all(map(lone_variable, belief[:-1]))
    )
    return intersection([game.domain, letters, *(where(each, Signs.NE) for each in below)])


def _support(
    outcome: Outcome,
    sets: Sequence[InformationSet],
    beliefs: Mapping[InformationSet, Distribution],
    voice: Voice,
    game: FiniteGame,
) -> Told:
    """What the members play off the path, with the beliefs that each way needs."""
    held, ways = {at: beliefs[at] for at in sets if at in beliefs}, []
    for member in outcome.members:
        pairs = (pair for at, belief in held.items() for pair in zip(belief.odds[:-1], member.beliefs[at]))
        values = (where(letter - value, Signs.EQ) for letter, value in pairs if str(letter) != str(value))
        needs = sharpened(member.when, _obvious(member, game) & outcome.path.when)
        ways.append(
            OffPathReply(tuple(_play(at, member.play[at], game) for at in sets), intersection([needs, *values]))
        )
    ways = merged(ways, game.domain & outcome.path.when)
    yield from off_the_path(ways, [*held.values()], voice)
    if held and all(way.when == Region.EVERYWHERE for way in ways):
        yield more("Any belief will do there.")


def _mix(at: InformationSet, mix: Sequence[Formula], words: RowWords, game: FiniteGame) -> Inline:
    if ONE in mix:
        return action(at.actions[mix.index(ONE)])
    used = [each for each in game.shape.ending_last(at) if mix[each]]
    if len(mix) == 2:
        used = [next((each for each in used if lone_variable(mix[each]) in words.unplaced), used[0])]
    return listed((action(at.actions[each]), " with probability ", words.probability(mix[each])) for each in used)


def outcome_name(outcome: Outcome, number: int, game: FiniteGame) -> Inline:
    """Such as: Equilibrium 2 (pooling on beer)."""
    if not outcome.kind(game):
        return f"Equilibrium {number}"
    first = senders(game.shape)[0]
    labels, mix = first.actions, outcome.members[0].play[first]
    on = (" on ", action(labels[mix.index(ONE)])) if outcome.kind(game) == "pooling" and ONE in mix else ""
    return (f"Equilibrium {number} ({outcome.kind(game)}", on, ")")
