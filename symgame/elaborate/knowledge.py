"""What players have seen, and the words for it: names of information sets, and who knows what.

A player's lists of things seen share one trie, so a list is a number, and equal lists are equal numbers.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from symgame.diagnostics import plural

NOTHING = 0  # the empty list
LONGEST_NAME = 12  # things seen; a longer list is named by its end


@dataclass(frozen=True)
class Types:
    """The topic of a move of nature that has a few labelled branches, such as "strong or weak"."""

    text: str


class Sight(NamedTuple):
    """How to tell one thing seen."""

    lead: str  # "after", "holding", "shown" or nothing; neighbours share it
    text: str
    mover: str = ""
    topic: Hashable = None  # the player who moved, or Types, or words: one phrase, or a singular and a plural
    covers: int = 0  # how many things just before it the text includes
    is_shown: bool = False  # a word that `show` told


class Memory:
    def __init__(self) -> None:
        self._lists: dict[tuple[int, Hashable], int] = {}
        self._before = [NOTHING]
        self._sights = [Sight("", "")]
        self._runs: dict[int, tuple[int, int]] = {}

    def after(self, seen: int, event: Hashable, sight: Sight) -> int:
        """The list with one more event. Only the event tells lists apart; the sight is for naming them."""
        found = self._lists.get((seen, event))
        if found is None:
            found = self._lists[seen, event] = len(self._before)
            self._before.append(seen)
            self._sights.append(sight)
        return found

    def _told_before(self, seen: int) -> int:
        for _ in range(self._sights[seen].covers + 1):
            seen = self._before[seen]
        while seen and not self._sights[seen].text:
            seen = self._before[seen]
        return seen

    def _run(self, seen: int) -> tuple[int, int]:
        """How often the last thing is repeated at the end of the list, and the list before that."""
        chain, phrase = [], self._sights[seen][:2]
        while seen and seen not in self._runs and self._sights[seen][:2] == phrase:
            chain.append(seen)
            seen = self._told_before(seen)
        count, before = self._runs[seen] if seen and self._sights[seen][:2] == phrase else (0, seen)
        for link in reversed(chain):
            count += 1
            self._runs[link] = count, before
        return count, before

    def story(self, seen: int) -> list[Sight] | None:
        """The things to tell, with a long run as one. None if they are too many."""
        told: list[Sight] = []
        while seen and len(told) <= LONGEST_NAME:
            sight = self._sights[seen]
            count, before = self._run(seen)
            if count > 3:
                told.append(sight._replace(text=f"{sight.text} {count} times", mover=""))
                seen = before
            else:
                if sight.text:
                    told.append(sight)
                seen = self._told_before(seen)
        return None if seen else told[::-1]

    def last(self, seen: int) -> Sight:
        return self._sights[seen]

    def topics(self, lists: Iterable[int]) -> Counter[Hashable]:
        """What the lists speak of, in order: each topic counts 2 if some list has it more than once, else 1."""
        had: dict[int, frozenset[Hashable]] = {NOTHING: frozenset()}
        found: Counter[Hashable] = Counter()
        for seen in lists:
            chain = []
            while seen not in had:
                chain.append(seen)
                seen = self._before[seen]
            so_far = had[seen]
            for link in reversed(chain):
                if (topic := self._sights[link].topic) in so_far:
                    found[topic] = 2
                elif topic is not None and len(so_far) < 50:
                    found[topic] = found[topic] or 1
                    so_far |= {topic}
                had[link] = so_far
        return found


def words(story: Sequence[Sight]) -> str:
    phrases = []
    # A card that is shown later may have taken the place of the one that was dealt.
    has = "dealt" if any(sight.lead == "shown" for sight in story) else "holding"
    for lead, sights in groupby(story, key=lambda sight: sight.lead):
        texts = (" and " if lead in ("holding", "shown") else ", ").join(sight.text for sight in sights)
        phrases.append(f"{has if lead == 'holding' else lead} {texts}".strip())
    return ", ".join(phrases) or "start"


def _with_movers(story: Sequence[Sight]) -> list[Sight]:
    return [sight._replace(text=f"{sight.mover}'s {sight.text}") if sight.mover else sight for sight in story]


def _without_shared_start(stories: list[list[Sight]]) -> list[list[Sight]]:
    """Leaves out what the player has seen at every set, unless the names are short anyway."""
    if all(len(story) <= 3 for story in stories):
        return stories
    shared = 0
    while all(len(story) > shared + 1 and story[shared] == stories[0][shared] for story in stories):
        shared += 1
    return [story[shared:] for story in stories]


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that an earlier one has taken."""
    names = list(names)
    taken, used, result = set(names), Counter[str](), []
    for name in names:
        used[name] += 1
        if used[name] > 1:
            while f"{name} ({used[name]})" in taken:
                used[name] += 1
            taken.add(name := f"{name} ({used[name]})")
        result.append(name)
    return result


@dataclass(frozen=True, slots=True)
class Standpoint:
    """A player's information set, before it has a name."""

    seen: int
    at: str | None
    turn: int  # 1 for the player's first move in a play


def set_names(memory: Memory, standpoints: Sequence[Standpoint]) -> list[str]:
    """A name for each of one player's information sets."""
    told = {i: story for i, s in enumerate(standpoints) if s.at is None and (story := memory.story(s.seen)) is not None}
    told = dict(zip(told, _without_shared_start(list(told.values()))))
    names = [
        words(told[i]) if i in told else point.at or f"move {point.turn}, {words([memory.last(point.seen)])}"
        for i, point in enumerate(standpoints)
    ]
    counts = Counter(names)
    return distinct(
        words(_with_movers(told[i])) if counts[name] > 1 and i in told else name for i, name in enumerate(names)
    )


def opens_with_shown_word(memory: Memory, point: Standpoint, name: str) -> bool:
    story = memory.story(point.seen) if point.at is None else None
    return any(sight.is_shown and sight.text == name.partition(", ")[0] for sight in story or ())


def listed(phrases: Sequence[str]) -> str:
    return " and ".join(phrases) if len(phrases) < 3 else ", ".join(phrases[:-1]) + " and " + phrases[-1]


def what_is_seen(
    memory: Memory, standpoints: Sequence[Standpoint], player: int, players: Sequence[str], missed: dict[int, str]
) -> str:
    """The phrase that follows a player's name. `missed` words the moves of each player who is not always seen."""
    if not standpoints:
        return "never moves"
    topics = memory.topics(point.seen for point in standpoints if point.at is None)
    topics.pop(player, None)
    phrases = []
    for topic, count in topics.items():
        if isinstance(topic, int):
            phrases.append(missed.get(topic, "{}'s moves" if count > 1 else "{}'s move").format(players[topic]))
        elif isinstance(topic, Types):
            phrases.append(f"nature's {plural('move', count)} ({topic.text})")
        else:
            phrases.append(str(topic[count > 1] if isinstance(topic, tuple) else topic))
    phrases = phrases if len(phrases) <= 8 else [*phrases[:7], "more"]
    named = [point.at for point in standpoints if point.at is not None]
    places = " or ".join(named) if len(named) <= 3 else "a named information set"
    if len(named) == len(standpoints):
        return f"knows only that play is at {places}"
    seen = f"sees {listed(phrases) or 'nothing'}"
    return f"{seen}, but at {places} knows only that play is there" if named else seen
