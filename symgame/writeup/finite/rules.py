"""Many information sets in a few words: "holding 1 to 6", or "dealt any card, shown a lower card".

A set's name tells what the player knows there. Names that differ only in their numbers are tried against
each comparison of two of those numbers, and what is left is folded wherever one word varies.
"""

import itertools
import operator
import re
from collections.abc import Iterator, Sequence

CARD_LEADS = ("holding ", "dealt ", "shown ")
WORD = r"(?<=[\w=] )[^ ,()]+(?=,|$)"
NUMBER = r"(?<![^ (])(0|[1-9][0-9]{0,8})(?![^ ,)])"
COMPARISONS = (
    (operator.eq, "the same {}", "as"),
    (operator.lt, "a lower {}", "than"),
    (operator.gt, "a higher {}", "than"),
    (operator.le, "an equal or lower {}", "than"),
    (operator.ge, "an equal or higher {}", "than"),
    (operator.ne, "another {}", "than"),
)
ORDINALS = ("first", "second", "third", "fourth")
LEAST_VALUES_IN_A_RULE = 3

# A name cut into text and numbers by turns, with two of the numbers blanked out, and the places of those two.
Template = tuple[tuple[str, ...], int, int]


def described(names: Sequence[str], every: Sequence[str]) -> list[str]:
    """Phrases that together cover just these names, out of all that the player has."""
    phrases, left = {name: name for name in names}, set(names)
    for template, rows in _templates(every).items():
        covered, phrase = max(_rules(template, rows, left), key=lambda rule: len(rule[0]), default=([], ""))
        phrases |= dict.fromkeys(covered, phrase)
        left -= set(covered)
    phrases |= _folded([name for name in names if name in left], every)
    return list(dict.fromkeys(phrases.values()))


def _templates(names: Sequence[str]) -> dict[Template, dict[int, dict[int, str]]]:
    """For each template, its names by their first number and then by their second."""
    found: dict[Template, dict[int, dict[int, str]]] = {}
    for name in names:
        parts = re.split(NUMBER, name)
        places = range(1, len(parts), 2)
        for i, j in itertools.combinations(places if len(places) <= len(ORDINALS) else (), 2):
            blanked = tuple("" if place in (i, j) else part for place, part in enumerate(parts))
            found.setdefault((blanked, i, j), {}).setdefault(int(parts[i]), {})[int(parts[j])] = name
    return found


def _rules(template: Template, rows: dict[int, dict[int, str]], names: set[str]) -> Iterator[tuple[list[str], str]]:
    """Each comparison that picks out just the wanted names for several first numbers, with the names it covers."""
    parts, i, j = template
    noun = "card" if any(lead in part for part in parts[:j] for lead in CARD_LEADS) else "number"
    wanted = {first: [name for name in row.values() if name in names] for first, row in rows.items()}
    for compare, words, link in COMPARISONS:
        fitting = [a for a, row in sorted(rows.items()) if wanted[a] == [n for b, n in row.items() if compare(b, a)]]
        used = [first for first in fitting if wanted[first]]
        if len(used) >= LEAST_VALUES_IN_A_RULE and any(len(rows[first]) > 1 for first in used):
            filled = list(parts)
            filled[i] = f"any {noun}" if len(fitting) == len(rows) else _alternatives([*map(str, used)])
            filled[j] = words.format(noun) + (f" {link} the {ORDINALS[i // 2]}" if len(parts) > 5 else "")
            yield [name for first in used for name in wanted[first]], "".join(filled)


def _patterns(names: Sequence[str]) -> dict[tuple[str, str], dict[str, str]]:
    """For the text before and after one word, the names that have it, each with its own word."""
    patterns: dict[tuple[str, str], dict[str, str]] = {}
    for name in names:
        for word in re.finditer(WORD, name):
            before, after = name[: word.start()], name[word.end() :]
            if not after or before.endswith((*CARD_LEADS, "= ")):  # "after a or b, c" could be read two ways
                patterns.setdefault((before, after), {})[name] = word[0]
    return patterns


def _folded(names: Sequence[str], every: Sequence[str]) -> dict[str, str]:
    """Names that differ in one word become one: "holding J or Q, after D", "holding 1 to 6", "holding any card"."""
    folded: dict[str, str] = {}
    possible = _patterns(every)
    # A long run in the last word reads best, so it goes first.
    ranked = sorted(_patterns(names).items(), key=lambda pair: (bool(pair[0][1]) or len(pair[1]) < 3, -len(pair[1])))
    for (before, after), members in ranked:
        left = {name: word for name, word in members.items() if name not in folded}
        if len(left) > 1:
            is_any = before.endswith(CARD_LEADS) and left == possible.get((before, after))
            folded |= dict.fromkeys(left, before + ("any card" if is_any else _alternatives([*left.values()])) + after)
    return folded


def _alternatives(words: Sequence[str]) -> str:
    """Such as: 1 to 4, 7 or 9 to 13."""
    runs: list[list[str]] = []
    for word in words:
        if runs and runs[-1][-1].isdecimal() and word == str(int(runs[-1][-1]) + 1):
            runs[-1].append(word)
        else:
            runs.append([word])
    *others, last = [part for run in runs for part in (run if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return f"{', '.join(others)} or {last}" if others else last
