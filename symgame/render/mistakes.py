"""Errors and warnings, as text for a terminal and as JSON."""

from collections.abc import Iterable

from symgame.diagnostics import Diagnostic
from symgame.render.screen import BOLD, RED, YELLOW, Screen, printable, width_of


def diagnostics_text(diagnostics: Iterable[Diagnostic], kind: str, screen: Screen) -> str:
    """Each with its place, its line with the fault marked, and its hint. `kind` is "error" or "warning"."""
    lines = []
    for diagnostic in diagnostics:
        # An option is its own line, so naming it shows the place.
        place = None if diagnostic.source.startswith("--") else diagnostic.place
        is_shown_below = diagnostic.source == diagnostic.excerpt != ""  # a formula that was typed
        where = "" if is_shown_below else printable(diagnostic.origin)
        opening = screen.styled(screen.styled(f"{kind}:", BOLD), RED if kind == "error" else YELLOW)
        first = f"{opening} {where}{': ' if where else ''}{printable(diagnostic.message)}"
        hint = printable(diagnostic.hint)
        if place is None or not diagnostic.excerpt:
            lines.append(f"{first} ({hint})" if hint else first)
            continue
        start = max(0, place.column - 1 - screen.width // 2) if len(diagnostic.excerpt) > screen.width - 6 else 0
        excerpt = printable(diagnostic.excerpt)[start : start + screen.width - 6]
        before, fault = excerpt[: place.column - 1 - start], excerpt[place.column - 1 - start :][: place.width]
        marks = " " * width_of(before) + screen.styled("^" * max(1, width_of(fault)), RED)
        lines += [first, f"    {excerpt}", f"    {marks}"]
        if hint:
            lines.append(f"  hint: {hint}")
    return "".join(line + "\n" for line in lines)


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    return [
        {
            "message": diagnostic.message,
            "line": diagnostic.place.line if diagnostic.place else None,
            "column": diagnostic.place.column if diagnostic.place else None,
            "hint": diagnostic.hint,
            "source": diagnostic.source,
        }
        for diagnostic in diagnostics
    ]
