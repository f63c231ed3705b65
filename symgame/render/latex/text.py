"""Any text, as LaTeX that prints it with the outline fonts that every TeX installation has.

Those are Computer Modern and the AMS fonts, so nothing here asks for the T1 or TS1 encodings.
A character that they lack is shown by its code point, and still copies out of the PDF as itself.
"""

import re
import unicodedata
from functools import lru_cache

from symgame.render.latex.measure import ROMAN, WIDEST, Tex, gap, glyph, joined

LONGEST_WORD = 16  # characters; a longer one may break anywhere
ABOVE = 230  # the combining class of an accent over a letter

GREEK = dict(
    zip(
        "αβγδεϵζηθϑικλμνξπϖρϱσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
        """alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho
        varrho sigma varsigma tau upsilon varphi phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi
        Psi Omega""".split(),  # noqa: SIM905
    )
)
SYMBOLS = dict(
    zip(
        "≤≥≠≈∈∉×·±÷∞→←↔↑↓⇒⇐⇔∅∑∪∩⊂⊆¬∧∨∀∃∂√♠♣♥♡♦♢•★✓§¶†ℓ⋮≻≺∗",
        """leq geq neq approx in notin times cdot pm div infty to leftarrow leftrightarrow uparrow downarrow Rightarrow
        Leftarrow Leftrightarrow emptyset Sigma cup cap subset subseteq neg wedge vee forall exists partial surd
        spadesuit clubsuit heartsuit heartsuit diamondsuit diamondsuit bullet star surd mathsection mathparagraph
        dagger ell vdots succ prec ast""".split(),  # noqa: SIM905
        strict=True,
    )
)
# Brackets and stars are braced, since after a line break or an \item TeX would read them as arguments.
_SPELLED = {
    **{character: "\\" + character for character in "#%&"},
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"${character}$" for character in "<>|"},
    **{character: rf"\texttt{{\symbol{{{ord(character)}}}}}" for character in '_^~"'},
    **{character: f"$\\{name}$" for character, name in (GREEK | SYMBOLS).items()},
    **{letter: f"\\{name}{{}}" for letter, name in zip("ßæÆœŒøØıȷ", "ss ae AE oe OE o O i j".split())},  # noqa: SIM905
    "\\": r"$\backslash$",
    "{": r"$\{$",
    "}": r"$\}$",
    "$": r"\textup{\symbol{36}}",
    "`": "{`}",
    "−": "$-$",
    "–": "{--}",
    "—": "{---}",
    "‘": "{`}",
    "’": "{'}",
    "“": "{``}",
    "”": "{''}",
    "¡": "{!`}",
    "¿": "{?`}",
    "…": r"\ldots{}",
    "°": r"$^\circ$",
    "′": "$'$",
    "⁄": "/",
    "⁻": "$^-$",
    "\u00a0": "~",
    **{raised: f"$^{digit}$" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{lowered: f"$_{digit}$" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_LOOKALIKES = {
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo")),
    "£": r"\textit{\symbol{36}}",
    "€": r"\rlap{=}C",
    "¥": r"\rlap{=}Y",
    "«": r"$\ll$",
    "»": r"$\gg$",
    "đ": r"\rlap{\kern.2em\raisebox{.8ex}{-}}d",
    "Đ": r"\rlap{\raisebox{.3ex}{-}}D",
    "„": ",,",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv"))
_BELOW = {"\u0323": "d", "\u0326": "c", "\u0327": "c", "\u0328": "c"}  # a cedilla is the nearest to the two hooks
# The places of the Cyrillic letters in the AMS font wncyr.
_CYRILLIC = {
    **dict(zip("АБВГДЕЗИКЛМНОПРСТУФХЦЧШЩЫЬЪЈ", b"ABVGDEZIKLMNOPRSTUFHCQXWY^_J")),
    **dict(zip("абвгдезиклмнопрстуфхцчшщыьъј", b"abvgdeziklmnoprstufhcqxwy~\x7fj")),
    **dict(zip("ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁ", range(20))),
    "Ѕ": 22,
    "Я": 23,
    "ю": 24,
    "ж": 25,
    "й": 26,
    "ё": 27,
    "ѕ": 30,
    "я": 31,
}


@lru_cache(maxsize=1 << 12)
def text(words: str) -> Tex:
    if words == "/":  # between the actions of a strategy
        return gap(r"/\allowbreak{}", ROMAN["/"])
    if words == "  ⇔  ":  # between whole relations, which need more room than words
        return gap(r"\hspace{.8em}", 0.8) + glyph(r"$\Leftrightarrow$\kern.8em", 1.8)
    parts = re.split(r"([^\S\u00a0]+)", unicodedata.normalize("NFC", words))
    return joined(gap(" ", ROMAN[" "]) if i % 2 else _word(part) for i, part in enumerate(parts))


def _word(word: str) -> Tex:
    pieces, run = [], 0
    for before, character in zip(" " + word, word):
        if len(word) > LONGEST_WORD and (before == "/" or run >= LONGEST_WORD):
            pieces.append(gap(r"\allowbreak{}", 0))
            run = 0
        if before == character and character in "-'":
            pieces.append(glyph(r"\kern0pt", 0))  # or TeX would make a dash, or a closing quote, of the two
        pieces.append(character_of(character))
        run += 1
    return joined(pieces)


def character_of(character: str) -> Tex:
    if character in _SPELLED:
        return glyph(_SPELLED[character], ROMAN.get(character, 0.75 if character in GREEK else WIDEST))
    if " " <= character <= "~":
        return glyph(character, ROMAN.get(character, WIDEST))
    if unicodedata.category(character) == "Cf":  # joiners and marks of direction, which have no ink
        return glyph("", 0)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if len(marks) == 1 and marks[0] in _ACCENTS and base.isascii() and base.isalpha() and base not in "ij":
        return glyph(_accented(base, marks), ROMAN.get(base, WIDEST))
    shown = _stand_in(character)
    code = character.encode("utf-16-be", "replace").hex().upper()
    return shown.between(rf"\sgchar{{{code}}}{{", "}")


def _stand_in(character: str) -> Tex:
    """The nearest that the fonts come to a character that they do not have as such."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    if character in _LOOKALIKES:
        return glyph(_LOOKALIKES[character], WIDEST)
    if character in _CYRILLIC:
        return glyph(rf"\sgcyrillic{{{_CYRILLIC[character]}}}", WIDEST if character.isupper() else 0.7)
    if marks and base.isalpha() and ord(base) < 0x500:
        return glyph(_accented(base, marks), character_of(base).width)
    if (plain := unicodedata.normalize("NFKC", character)) != character:
        return joined(map(character_of, plain))
    name = f"{{[}}U+{ord(character):04X}{{]}}"
    return glyph(name, 0.62 * (len(name) - 4))


def _accented(base: str, marks: list[str]) -> str:
    """TeX puts one accent on a letter. A second is raised over it, and any below go round the whole."""
    if not base.isascii():
        return character_of(base).source
    above = [_ACCENTS[mark] for mark in marks if mark in _ACCENTS and unicodedata.combining(mark) == ABOVE]
    below = [_BELOW[mark] for mark in marks if mark in _BELOW]
    source = f"\\{base}" if above and base in "ij" else base
    for i, accent in enumerate(above):
        source = rf"\rlap{{\raisebox{{.45ex}}{{\{accent}{{}}}}}}{source}" if i else f"\\{accent}{{{source}}}"
    return f"\\{below[0]}{{{source}}}" if below else source
