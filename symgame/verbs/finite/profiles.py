"""Reads the profile that is typed after `check`.

    Alice=B/A                     a pure strategy; BA will do if every action is one character
    Ann=take/*                    a reduced one, as `table --reduced` prints it
    Bob=A:1/4,B:3/4               a mix of pure strategies; the last may go without its probability
    Stranger=Draw;Draw:1/3,Wait   a mix for each information set
    Stag Hare                     with no names, the strategies go in the order of the players

A label may hold any of these signs, so the text is matched against the game's own labels, not split.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from symgame.algebra import ONE, Formula, Signs, Variable, intersection, is_empty, reduced, signs_on, total, where
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import tidy
from symgame.diagnostics import GameError, mistake
from symgame.model.finite.decks import has_proper_subgame
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import Strategy, behaviour, sequences_played, strategy_name, surely
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.solve.answers import Concept
from symgame.verbs.arguments import player_named
from symgame.verbs.subjects import check_used

Reader = Callable[[str], Formula]
Mix = dict[Strategy, Formula]


def read_profile(words: Sequence[str], game: FiniteGame, formula: Reader, concept: Concept) -> Profile:
    given = _by_player(words, game)
    profile: dict[InformationSet, tuple[Formula, ...]] = {}
    for player, name in enumerate(game.players):
        sets = game.shape.information_sets(player)
        if all(len(at.actions) == 1 for at in sets) and given.get(player, "-") == "-":
            profile |= dict.fromkeys(sets, (ONE,))
        elif player in given:
            profile |= _strategy(given[player], sets, game, player, formula)
        else:
            raise mistake(f"{name} has no strategy", hint=f"give one, such as {_sample(name, sets)}")
    starred = [at for at in game.shape.members if at not in profile]
    if starred and _looks_off_the_path(game, concept):
        message = f"what {game.players[starred[0].player]} would play at “{starred[0].name}” can matter to this concept"
        raise mistake(message, hint="put an action in place of the *, or add --concept nash")
    return profile | {at: surely(at, 0) for at in starred}


def with_implied_range(
    words: Sequence[str], game: FiniteGame, formula: Reader, letters: Sequence[Variable]
) -> FiniteGame:
    """The game with new letters, which range over the values that make no probability of the profile negative."""
    weights = [
        weight
        for player, text in _by_player(words, game).items()
        if text != "-"
        for mix in _mixes(text, game.shape.information_sets(player), game.players[player], formula)
        for weight in mix.values()
        if any(letter in weight.letters for letter in letters)
    ]
    return with_letters(game, letters, weights)


def with_letters(game: FiniteGame, letters: Sequence[Variable], weights: Sequence[Formula]) -> FiniteGame:
    """The new letters range over the values that make none of the weights negative."""
    check_used(letters, {letter for weight in weights for letter in weight.letters})
    implied = intersection(where(weight, Signs.GE) for weight in weights)
    if is_empty(game.domain & implied):
        raise mistake(f"no value of {', '.join(map(str, letters))} makes all of these probabilities")
    pieces = tuple(replace(piece, when=piece.when & implied) for piece in game.pieces)
    return replace(game, parameters=(*game.parameters, *letters), domain=game.domain & implied, pieces=pieces)


def _by_player(words: Sequence[str], game: FiniteGame) -> dict[int, str]:
    if words and not any("=" in word for word in words):
        everyone = range(len(game.players))
        for players in (everyone, [player for player in everyone if game.shape.information_sets(player)]):
            if len(words) == len(players):
                return dict(zip(players, words))
    given: dict[int, str] = {}
    for word in _rejoined(words):
        player, text = player_and_rest(word, game)
        if player in given:
            raise mistake(f"{game.players[player]} is given two strategies")
        given[player] = text
    return given


def _looks_off_the_path(game: FiniteGame, concept: Concept) -> bool:
    return concept.has_beliefs or (concept.row.in_subgames and any(map(has_proper_subgame, game.pieces)))


def _rejoined(words: Sequence[str]) -> list[str]:
    """Offense=Short Pass is one word, with or without its quotes."""
    found: list[str] = []
    for word in words:
        found.append(word if "=" in word or not found else f"{found.pop()} {word}")
    return found


def player_and_rest(word: str, game: FiniteGame) -> tuple[int, str]:
    """Splits PLAYER=TEXT."""
    for player, name in sorted(enumerate(game.players), key=lambda pair: -len(pair[1])):
        if found := re.fullmatch(rf'\s*("?){re.escape(name)}\1\s*=\s*(.*?)\s*', word, re.DOTALL):
            return player, found[2]
    name, equals, rest = word.partition("=")
    if not equals:
        samples = (_sample(name, game.shape.information_sets(i)) for i, name in enumerate(game.players[:3]))
        raise mistake(f"“{word}” is not of the form PLAYER=STRATEGY", hint=f"such as {' '.join(samples)}")
    return player_named(name, game.players), rest


def support_names(text: str, game: FiniteGame, player: int) -> list[str]:
    """The usual names of the pure strategies that are listed, with commas between them."""
    sets, names, start = game.shape.information_sets(player), [], 0
    while start <= len(text):
        pure = _pure(text, start, sets)
        if pure is None or text[pure[1] : pure[1] + 1] not in ("", ","):
            # It may be a reduced strategy, which `indifference` knows or refuses.
            pure = (), start + len(text[start:].split(",")[0])
        names.append(strategy_name(sets, pure[0]) if pure[0] else text[start : pure[1]].strip())
        start = pure[1] + 1
    return names


def _sample(name: str, sets: Sequence[InformationSet]) -> str:
    word = f"{name}={strategy_name(sets, (0,) * len(sets))}"
    return f'"{word}"' if " " in word else word


def _strategy(text: str, sets: Sequence[InformationSet], game: FiniteGame, player: int, formula: Reader) -> Profile:
    name = game.players[player]
    mixes = _mixes(text, sets, name, formula)
    if len(mixes) == 1:
        return _behaviour(_checked(mixes[0], name, game), sets, game, player)
    profile = {}
    for at, mix in zip(sets, mixes):
        odds = _checked(mix, f"{name} at “{at.name}”", game)
        profile[at] = tuple(odds.get((action,), Formula(0)) for action in range(len(at.actions)))
    return profile


def _mixes(text: str, sets: Sequence[InformationSet], name: str, formula: Reader) -> list[Mix]:
    """One mix of whole strategies, or one of actions for each set."""
    if not sets:
        raise mistake(f"{name} never moves, and so has no strategy “{text}”", hint=f"leave {name} out")
    whole = _mix(text, 0, sets, formula)
    if whole and whole[1] == len(text):
        return [whole[0]]
    mixes, start = [], 0
    for at in sets:
        part = _mix(text, start, [at], formula)
        if part is None or (part[1] == len(text)) != (at is sets[-1]):
            raise _no_such_strategy(text, name, sets)
        mixes.append(part[0])
        start = part[1] + 1
    return mixes


def _no_such_strategy(text: str, name: str, sets: Sequence[InformationSet]) -> GameError:
    if len(sets) == 1:
        hint = f"the actions are {', '.join(sets[0].actions[:12])}{', …' if len(sets[0].actions) > 12 else ''}"
    else:
        choices = "; ".join(f"{' or '.join(at.actions[:6])} at “{at.name}”" for at in sets[:6])
        hint = f"give {len(sets)} actions, as in {_sample(name, sets)}: {choices}{'; …' if len(sets) > 6 else ''}"
    return mistake(f"{name} has no strategy “{text}”", hint=hint)


def _mix(text: str, start: int, sets: Sequence[InformationSet], formula: Reader) -> tuple[Mix, int] | None:
    """A mix, and its end: the text's, or a semicolon."""
    mix: Mix = {}
    while (pure := _pure(text, start, sets)) is not None:
        strategy, end = pure
        if strategy in mix:
            raise mistake(f"{strategy_name(sets, strategy)} comes twice in “{text}”")
        if text.startswith(":", end):
            start, end = end + 1, end + len(re.split("[,;]", text[end:])[0])
            mix[strategy] = formula(text[start:end].strip())
        elif text.startswith(",", end):
            raise mistake(f"{strategy_name(sets, strategy)} has no probability", hint="write a mix as A:1/4,B:3/4")
        else:
            mix[strategy] = 1 - total(mix.values())
        if not text.startswith(",", end):
            return mix, end
        start = end + 1
    return None


def _pure(text: str, start: int, sets: Sequence[InformationSet]) -> tuple[Strategy, int] | None:
    """The longest name of a pure strategy that starts here, and its end."""
    slash = "/?" if all(len(action) == 1 for at in sets for action in at.actions) else "/"
    plans: dict[int, Strategy] = {start: ()}
    for i, at in enumerate(sets):
        labels = [*([(None, "*")] if len(sets) > 1 else []), *enumerate(at.actions)]
        patterns = {
            action: re.compile(rf'{slash if i else ""}\s*(?:\({label}\)|"{label}"|{label})\s*')
            for action, label in ((action, re.escape(label)) for action, label in labels)
        }
        plans = {
            found.end(): (*plan, action)
            for position, plan in plans.items()
            for action, pattern in patterns.items()
            if (found := pattern.match(text, position))
        }
    ends = [end for end in plans if sets and text[end : end + 1] in ("", ":", ",", ";")]
    return (plans[max(ends)], max(ends)) if ends else None


def _checked(mix: Mix, whose: str, game: FiniteGame) -> Mix:
    if (whole := reduced(total(mix.values()))) != 1:
        raise mistake(f"the probabilities of {whose} add up to {typeset(tidy(whole))}, not 1")
    for weight in mix.values():
        if signs_on(weight, game.domain).allows(-1):
            written = typeset(tidy(weight, game.domain))
            if weight.is_constant:
                raise mistake(f"{whose} has the negative probability {written}")
            raise mistake(
                f"the probability {written} of {whose} can be negative", hint=f'add --assume "{written} >= 0"'
            )
    return {strategy: weight for strategy, weight in mix.items() if weight}


def _behaviour(mix: Mix, sets: Sequence[InformationSet], game: FiniteGame, player: int) -> Profile:
    """At each set, the play of those strategies that lead there; if none does, the play of all.

    A set at which every strategy has a * is left out.
    """
    form = sequence_form(game.shape)
    plans: Mix = {}
    for strategy, weight in mix.items():
        played = sequences_played(form, player, dict(zip(sets, strategy)))
        met = {choice.at for sequence in played for choice in form.followers[sequence]}
        if skipped := [at for at, action in zip(sets, strategy) if action is None and at in met]:
            message = f"{strategy_name(sets, strategy)} can lead to “{skipped[0].name}”"
            raise mistake(message, hint="put an action in place of that *")
        plan = tuple(action if at in met else None for at, action in zip(sets, strategy))
        plans[plan] = weight + plans.get(plan, 0)
    on_path, anywhere = behaviour(sets, plans), behaviour(sets, mix)
    profile = {}
    for i, at in enumerate(sets):
        if all(strategy[i] is None for strategy in mix):
            continue
        chosen = on_path[at] if any(plan[i] is not None for plan in plans) else anywhere[at]
        profile[at] = tuple(map(reduced, chosen))
        if any(signs_on(probability.denominator, game.domain).allows(0) for probability in profile[at]):
            hint = "give a mix for each information set, with semicolons between them"
            raise mistake(f"for some values this mix does not say what is played at “{at.name}”", hint=hint)
    return profile
