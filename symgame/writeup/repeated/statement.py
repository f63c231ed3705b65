"""What the notes say of how a game is repeated: for how long, what is seen, and how the rounds' payoffs add up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from symgame.algebra import Region, Signs, intersection, simplify, union
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import holds, known
from symgame.model.ending import State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame, Round
from symgame.model.repeated.plays import Lottery, Stop, Turn, visits
from symgame.render.document import Blocks, Grid, Inline, Lines, Math, Paragraph, joined, listed
from symgame.solve.answers import Question, Selection
from symgame.solve.repeated.lines import Line
from symgame.working.repeated.round_tables import transitions
from symgame.writeup.narration.names import action, counted
from symgame.writeup.repeated.line_words import LineWords, in_brackets, plain_words

MOST_IN_A_SENTENCE = 3  # actions
MOST_ENDS_SHOWN = 100  # of a round that is drawn or tabulated


def repetition(game: RepeatedGame) -> Paragraph:
    if game.count:
        span = f"{'at most ' if game.may_end else ''}{times(game.count)}"
    else:
        span = "again and again, until the game ends" if game.may_end else "in every round, for ever"
    sentences: list[Inline] = [f"{'A' if game.state_names else 'The same'} stage game is played {span}."]
    if game.lag > 1:
        now, then = _round_letter(game), n.Number(game.lag)
        seen = (" only at the start of round ", Math(n.Sum((now, then))), ".")
        sentences.append(("The others learn what a player did in round ", Math(now), seen))
    elif game.players[1:] and all(each.is_observed for each in game.rounds.values()):
        sentences.append("At the start of a round, the players know all that happened in earlier ones.")
    if game.round_of and game.state_names:
        sentences[0] = f"The game lasts {'at most ' if game.may_end else ''}{counted(game.count or 1, 'round')}."
    if alternates(game):
        sentences.append("The state tells only whether the round is odd or even.")
    elif game.telling_names:
        states = listed(game.telling_names)
        sentences.append(("The stage game depends on the state, which is the value of ", states, "."))
    return Paragraph(joined([*sentences, discounting(game)], " "))


def _round_letter(game: RepeatedGame) -> n.Letter:
    taken = {name for part in game.parts for name in part.game.letters}
    return n.Letter(next(name for name in ("t", "τ", "t_0") if name not in taken))


def joint_actions(game: RepeatedGame) -> Blocks:
    lists = [
        (f"an action of {player} lists ", listed(Math(n.Letter(name)) for name in names))
        for player, names in zip(game.players, game.joined_picks)
        if names[1:]
    ]
    lead = "Choices that a player makes at once count as one action. So "
    return (Paragraph((lead, joined(lists, ", and "), ", in that order.")),) if lists else ()


def alternates(game: RepeatedGame) -> bool:
    """Whether two states follow each other for ever, whatever is played."""
    following = [tuple(each.successors) for each in game.rounds.values()]
    is_cycle = len(following) == 2 and following == [(state,) for state in reversed([*game.rounds])]
    return is_cycle and game.start is not None and not game.count


def occasion(state: State, game: RepeatedGame) -> str:
    """When the state's stage game is played, as the opening of a sentence."""
    if game.round_of:
        return ", with ".join(filter(None, [f"In round {game.round_of[state]}", game.short_label(state)]))
    if alternates(game):
        return f"In {'odd' if state == game.start else 'even'} rounds ({game.label(state)})"
    return f"With {game.label(state)}"


def discounting(game: RepeatedGame) -> Inline:
    what = "Costs" if game.costs else "Payoffs"
    if all(discount == 1 for discount in game.discounts):
        return "There is no discounting." if game.may_end else f"{what} are added up over the rounds."
    factors = [plain_words(game).inline(discount) for discount in game.discounts]
    each = (
        listed((d, f" for {name}") for d, name in zip(factors, game.players)) if len(set(factors)) > 1 else factors[0]
    )
    brief = [game.players[player] for player in game.deciders if not game.discounts[player]]
    cares = (" So ", listed(brief), f" {'care' if brief[1:] else 'cares'} only about the current round.")
    return (f"{what} are discounted by the factor ", each, " per round.", cares if brief else "")


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, counted(count, "time"))


def in_a_sentence(rules: Round, game: RepeatedGame) -> Inline:
    """A round in which nobody moves, or one player takes one of a few actions. Nothing for any other."""
    vector, root = plain_words(game).vector, rules.plays
    if isinstance(root, Stop):
        return ("nobody moves, and the round pays ", vector(root.ending.gains))
    ends = [child.ending for child in root.children if isinstance(child, Stop)]
    if not isinstance(root, Turn) or root.letter or len(ends) < len(root.children) or ends[MOST_IN_A_SENTENCE:]:
        return ""
    options = ((action(move.label), ", which pays ", vector(end.gains)) for move, end in zip(root.moves, ends))
    return (game.players[root.at[0]], " chooses ", joined(options, ", or "))


def where_it_leads(first: Round, game: RepeatedGame) -> Blocks:
    """Nothing if every play of the round leads to the same state."""
    is_final = not any(e.moves or any(e.gains) for part in game.closings.values() for e in part.endings)
    final_rounds = (game.rounds[state] for state, number in game.round_of.items() if number == game.count)
    if is_final and any(first is each for each in final_rounds):
        return ()
    if any(len(chances) > 1 for chances in transitions(first).values()):
        return (_by_chance(first, game),)
    leading: dict[State | None, dict[Inline, None]] = {}
    lasts = {(ending.moves[-1].name, ending.moves[-1].value, ending.next) for ending in first.endings if ending.moves}
    is_by_last = len({last[:2] for last in lasts}) == len(lasts) and all(isinstance(last[1], str) for last in lasts)
    for ending in first.endings:
        telling = replace(ending, moves=ending.moves[-1:]) if is_by_last and len({x[0] for x in lasts}) == 1 else ending
        leading.setdefault(ending.next, {})[plain_words(game).history(telling)] = None
    histories = [history for each in leading.values() for history in each]
    if len(leading) == 1:
        label = game.short_label(state) if (state := first.endings[0].next) is not None else ""
        is_news = label and not alternates(game) and not (game.count and game.rounds.get(state or ()) is first)
        return (Paragraph(f"Play then goes on with {label}."),) if is_news else ()
    if len(histories) > MOST_ENDS_SHOWN:
        return ()
    causes: dict[State | None, Inline] = {state: ("After ", listed(after, "or")) for state, after in leading.items()}
    if len(set(histories)) < len(histories):
        if len(set(histories)) > 1 or game.stand_ins:
            return (Paragraph("What follows the round depends on the numbers that are picked, or on the parameters."),)
        ends = [(node.ending.next, when) for node, when, _ in visits(first.plays) if isinstance(node, Stop)]
        whole = union(when for _, when in ends)
        for state in leading:
            when = simplify(union(when for later, when in ends if later == state), game.domain & whole)
            causes[state] = ("If ", Math(plain_words(game).statement(when, game.domain)))
    return (Lines(tuple((cause, f", {_then(state, game)}.") for state, cause in causes.items())),)


def _then(state: State | None, game: RepeatedGame) -> str:
    label = "" if state is None or alternates(game) else game.short_label(state)
    return "the game ends" if state is None else f"play goes on with {label}" if label else "play goes on"


def _by_chance(rules: Round, game: RepeatedGame) -> Lines:
    """For a table after which nature has a say in what follows."""
    alike: dict[Inline, list[Inline]] = {}
    for cell, chances in (cells := transitions(rules)).items():
        *firsts, last = (state for state, chance in chances.items() if chance)
        odds = (("with probability ", plain_words(game).inline(chances[x]), f" {_then(x, game)}") for x in firsts)
        follows = joined([*odds, f"{'and otherwise ' if firsts else ''}{_then(last, game)}"])
        alike.setdefault(follows, []).append(in_brackets(cell))
    causes = (("After ", listed(own, "or")) if len(own) < len(cells) else "After the round" for own in alike.values())
    return Lines(tuple((cause, ", ", follows, ".") for cause, follows in zip(causes, alike)))


def narrowed_to(question: Question, game: RepeatedGame) -> str:
    """The words that go before "equilibria" if only some kinds are listed, each with its space."""
    pure = "pure " if question.selection is Selection.PURE or game.round_form is Form.CONTINUOUS else ""
    return f"{pure}symmetric " if question.symmetric or game.stand_ins else pure


def stage_equilibria(lines: Sequence[Line], question: Question, game: RepeatedGame) -> Paragraph:
    """For a few that hold for all values of the parameters."""
    kind = f"{narrowed_to(question, game)}{'subgame-perfect' if game.has_turns else 'Nash'}"
    found = []
    for words in (LineWords(game, line) for line in lines):
        paid = words.line.payoffs[: len(game.deciders)]
        amount = (words.inline(paid[0]), " each") if game.players[1:] and len(set(paid)) == 1 else words.vector(paid)
        pays = " costs " if game.costs else " pays "
        found.append(
            (words.outcome() if words.is_profile else ("one in which ", words.plays()), ", which", pays, amount)
        )
    if len(lines) == 1 and not words.is_profile:
        return Paragraph(
            (f"The stage game has one {kind} equilibrium, in which ", words.plays(), ". It", pays, amount, ".")
        )
    count = counted(len(lines), f"{kind} equilibrium", f"{kind} equilibria")
    return Paragraph((f"The stage game has {count}: ", joined(found, "; "), "."))


def common_choices(game: RepeatedGame) -> Blocks:
    """For one group that picks among labels: what each pays a member, against each that all the others may take."""
    endings, words = next(iter(game.rounds.values())).endings, plain_words(game)
    paid = {tuple(move.label for move in ending.moves): ending.gains[0] for ending in endings}
    labels = list(dict.fromkeys(key[0] for key in paid if key))
    is_one_group = game.stand_ins == len(game.deciders) == 1 and len(endings) == len(labels) ** 2
    is_by_labels = all(move.player is not None and not move.is_interval for end in endings for move in end.moves)
    if not is_one_group or not is_by_labels or {*paid} != {*product(labels, repeat=2)}:
        return ()
    rows = []
    for common in labels:
        gaps = ((paid[common, common] - paid[own, common]) * game.better for own in labels)
        when = simplify(known(game.domain & intersection(holds(gap, Signs.GE) for gap in gaps)), game.domain)
        verdict = (
            "no"
            if not when.cells
            else "yes"
            if when == Region.EVERYWHERE
            else ("if ", Math(words.statement(when, game.domain)))
        )
        rows.append((action(common), *(words.inline(paid[own, common]) for own in labels), verdict))
    lead = (
        f"An action is a symmetric equilibrium if it is a best reply when all the others take it. The table has the "
        f"{'cost' if game.costs else 'payoff'} of one {game.players[0]} from each action."
    )
    return Paragraph(lead, "below"), Grid(("the others", *map(action, labels), "equilibrium?"), tuple(rows))


def table_equilibria(lines: Sequence[Line], game: RepeatedGame) -> Paragraph:
    """The pure ones of one table of a round."""
    words, found = plain_words(game), []
    for line in sorted(lines, key=lambda line: line.when != Region.EVERYWHERE):
        case = "" if line.when == Region.EVERYWHERE else (", if ", Math(words.statement(line.when, game.domain)))
        found.append((LineWords(game, line).profile(), case))
    named = joined(found, "; and ") if any(case for _, case in found) else listed(found)
    return Paragraph((f"The pure {'equilibria are' if lines[1:] else 'equilibrium is'} ", named, "."), "above")


def public_signals(rules: Round, game: RepeatedGame) -> Blocks:
    """For a round with secret moves: what all do see, with the chances of one draw that follows the players' moves."""
    if rules.is_observed:
        return ()
    names = dict.fromkeys(name or "nature's move" for ending in rules.endings for name, _ in ending.signal)
    said = (
        ("Of a past round, all that is public is the value of ", listed(map(action, names)), ".")
        if names
        else "Nothing of a past round is public."
    )
    draws = [(node, trail) for node, _, trail in visits(rules.plays) if isinstance(node, Lottery)]
    kinds = {(node.name, node.labels) for node, _ in draws}
    if len(kinds) != 1 or draws[0][0].name not in names or not all(trail for _, trail in draws):
        return (Paragraph(said),)
    rows = tuple(
        (
            in_brackets(turn.moves[i].label for turn, i in trail if isinstance(turn, Turn)),
            *map(plain_words(game).inline, node.odds),
        )
        for node, trail in draws[:MOST_ENDS_SHOWN]
    )
    return Paragraph((said, " Its chances depend on what is played:"), "below"), Grid(
        ("play", *draws[0][0].labels), rows
    )
