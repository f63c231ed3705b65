"""Nature's probabilities written without `with`, which would leave its branches equally likely."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from symgame.diagnostics import Diagnostic
from symgame.elaborate.formulas import Compiler
from symgame.syntax import tree
from symgame.syntax.slips import quoted

_NUMBER = r"(?<![0-9])(?:[0-9]{1,20} ?/ ?[1-9][0-9]{0,20}|[0-9]{0,20}\.[0-9]{1,20}|[0-9]{1,20})(?![0-9])"
_PLAINLY_ODDS = (
    r"(?i)\bw(?:\. ?|/ ?| )?p(?:r|rob)?\b|[0-9] (?:times? )?(?:in|of|out of) [0-9]|\w [0-9]+ to 1$"
    r"|\b(?:one|two|three)[ -](?:third|quarter|fourth|fifth|tenth)s?\b"
)
_COMPLEMENT = r"(?<![\w)])1 ?(?:-|minus) ?([^\W\d]\w*)"
_LEADS_TO_ODDS = r"(?i:\b(?:pr|probs?|probability|chances?|odds|likelihood|weight|w)\b)|\bW(?i:ith)\b"
_SHARES = r"(?i)[0-9]|\b(?:half|(?:third|quarter|fourth|fifth|tenth)s?|[pq])\b"


def likely_probabilities(names: Iterable[str], conditions: Sequence[tree.Expression]) -> set[str]:
    """The names that are spelt as probabilities are, or that are kept below 1."""
    found = {name for name in names if re.fullmatch(r"(?:[pqπαβλμρε]|pi|pr|prob)(?:_\w+|[0-9A-Z]*)", name)}
    for condition in conditions:
        last = condition.operands[-1] if condition.operands else condition
        is_bounded = isinstance(condition, tree.Interval | tree.Comparison) and condition.signs[-1] in ("<", "<=", "==")
        is_fraction = isinstance(last, tree.Product) and not tree.names_in([last])
        if is_bounded and (is_fraction or (isinstance(last, tree.Number) and 0 < (last.value.number or 0) <= 1)):
            found.update(tree.names_in([condition]))
    return found


def in_labels(move: tree.Move | tree.Pick, chances: Collection[str], formulas: Compiler) -> Iterator[Diagnostic]:
    if isinstance(move, tree.Move):
        branches = [branch for branch in move.body if isinstance(branch, tree.Branch)]
        places = [branch.label.place for branch in branches]
        texts = [formulas.code(place) for place in places]
        has_odds = any(branch.odds for branch in branches)
    else:
        places = [option.values.place for option in move.options]
        texts = [_beside_value(option.values, formulas) for option in move.options]
        has_odds = any(option.odds for option in move.options)
    if has_odds or len(set(texts)) < 2:
        return
    # A single word or number in quotes is plainly a label.
    texts = [unicodedata.normalize("NFKC", re.sub(r'^"[\w./-]*"$|"', "", _spaced(text))) for text in texts]
    texts = [text.replace("⁄", "/") for text in texts]
    worded = next((n for n, text in enumerate(texts) if _speaks_of_odds(text, chances, formulas.names)), None)
    if (index := _first_of_shares(texts) if worded is None else worded) is not None:
        yield Diagnostic(
            f"{quoted(formulas.code(places[index]))} may hold a probability, but without `with` all of nature's "
            "choices are equally likely",
            places[index],
            f"give each a label and its probability, as in `high with 0.9`; if they are equally likely, "
            f"add `with 1/{len(texts)}` to each",
        )


def _spaced(text: str) -> str:
    """So that 1½ does not become 11/2."""
    return re.sub("(?=[¼-¾⅐-⅞])", " ", text)


def _beside_value(option: tree.Expression, formulas: Compiler) -> str:
    """A label, or the `0.3` of `10 (0.3)`, which would be read as a product."""
    text = formulas.code(option.place)
    if formulas.as_label(option) is not None or not set(tree.names_in([option])) <= {*formulas.names}:
        return text
    if isinstance(option, tree.Percentage):
        return text
    found = re.fullmatch(r"-?[\w.]+(?: *\(([0-9./ %]+)\)| +(\(.*\)|\w+))", text)
    return found[1] or found[2] if found else ""


def _speaks_of_odds(text: str, chances: Collection[str], names: Collection[str]) -> bool:
    words = re.findall(r"[^\W\d]\w*", text)
    if re.search(_PLAINLY_ODDS, text) or any(word in chances for word in words):
        return True
    if (rest := re.search(_COMPLEMENT, text)) and (rest[1] in names or len(rest[1].rstrip("_0123456789")) == 1):
        return True
    has_amount = re.search(_SHARES, text) or any(word in names for word in words)
    return bool(re.search(_LEADS_TO_ODDS, text.replace("_", " ")) and has_amount)


def _first_of_shares(texts: Sequence[str]) -> int | None:
    """The first label with a number, if the numbers could divide up 1, 100 or the faces of a die unequally."""
    spans = [re.fullmatch(r"([0-9]{1,9})(?: ?(?:-|\.\.|to) ?([0-9]{1,9}))?", text) for text in texts]
    if all(spans) and len({int(span[2] or span[1]) - int(span[1]) for span in spans if span}) > 1:
        return 0
    shares: dict[int, Fraction] = {}
    for index, text in enumerate(texts):
        if not text.startswith("-") and (numbers := [Fraction(n.replace(" ", "")) for n in re.findall(_NUMBER, text)]):
            share = next((number for number in numbers if 0 < number < 1), numbers[-1])
            shares[index] = share / 100 if re.search(r"(?i)%|per ?cent|pct", text) else share
    values, whole = list(shares.values()), sum(shares.values())
    if not values or values == [Fraction(1, len(texts))] * len(texts):
        return None
    # In `cost 0.2` and `cost 0.5`, or in 0.25, 0.5 and 0.75, the numbers are what nature chooses.
    wordings = {re.sub(r"[\W\d]", "", text) for text in texts}
    may_add_up = whole <= Fraction(11, 10) and (wordings == {""} or whole >= Fraction(9, 10))
    are_fractions = 0 < max(values) < 1 and (len(wordings) > 1 or may_add_up)
    are_percentages = len(values) == len(texts) and whole == 100 and min(values) > 0 and len(set(values)) > 1
    is_negative = any(text.startswith("-") for text in texts)
    return min(shares) if (are_fractions or are_percentages) and not is_negative else None
