"""Recognises the XML files of other programs, which symgame cannot read."""

from symgame.diagnostics import Diagnostic, GameError


def xml_refusal(text: str, name: str) -> GameError:
    if "<gte" in text[:2000]:
        what, hint = "Game Theory Explorer's XML", "write the game as a .game file, or as Gambit's .efg or .nfg"
    elif "gambit" in text[:2000].lower() or name.lower().endswith(".gbt"):
        what, hint = "a Gambit workbook (.gbt)", "open it in Gambit, and export it as .efg or .nfg"
    else:
        what, hint = "XML", "from Gambit or Game Theory Explorer, export .efg or .nfg; or write a .game file"
    return GameError(Diagnostic(f"this is {what}, which symgame cannot read", hint=hint, source=name))
