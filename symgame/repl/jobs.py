"""The worker's jobs for the prompt, beside the verbs: validates a game, and evaluates bare formulas."""

from symgame.algebra import Region, simplify
from symgame.algebra.writing.notation import Letter
from symgame.diagnostics import GameError, LimitError
from symgame.elaborate import Source
from symgame.elaborate.source import has_condition
from symgame.model.game import Game
from symgame.render.constants import with_named_roots
from symgame.render.document import Document, Inline, Lines, Math, joined
from symgame.render.mistakes import diagnostics_text
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.render.typed_numbers import with_typed_numbers
from symgame.repl.state import Facts
from symgame.solve.work import limits_as_errors
from symgame.verbs.files import Draft
from symgame.verbs.jobs import built, source_of
from symgame.verbs.loading import arithmetic
from symgame.verbs.worker import Channel
from symgame.writeup.mathematics import math
from symgame.writeup.title import domain_words


def look_over(draft: Draft, screen: Screen, channel: Channel) -> Facts:
    """Raises the game's mistakes, but for those that `set` can still mend, which become warnings."""
    source = source_of(draft, channel)
    try:
        game = built(source, channel)
        warnings = game.warnings
    except GameError as error:
        if not isinstance(error, LimitError) and not all("--set" in d.hint + d.message for d in error.diagnostics):
            raise
        game = Game(source.players, source.parameters, source.domain, source.title)
        warnings = error.diagnostics
    settings = source.settings if isinstance(source, Source) else {}
    values = [(Math(Letter(name)), " = ", math(value)) for name, value in settings.items()]
    domain = domain_words(game)
    summary = (
        f"{source.title or draft.text.name or 'A game'}: {', '.join(game.players)}",
        ("; for ", domain) if domain else "",
        ("; with ", joined(values)) if values else "",
    )
    return Facts(
        as_text(with_typed_numbers(Document((Lines((summary,)),)), source.words.numerals), screen),
        diagnostics_text(warnings, "warning", screen),
        {name: game.action_labels(player) for player, name in enumerate(game.players)},
        tuple(parameter.name for parameter in source.parameters),
        tuple(settings),
    )


def written(draft: Draft, channel: Channel) -> str:
    return source_of(draft, channel).written()


def _worked_out(draft: Draft | None, text: str, channel: Channel) -> Document:
    source = source_of(draft, channel) if draft else None
    source = source if isinstance(source, Source) else arithmetic()
    domain = source.domain
    with limits_as_errors():
        if has_condition(text):
            return Document((Lines((math(simplify(source.condition(text), domain), domain),)),))
        lines: list[Inline] = []
        for region, formula in source.formula_cases(text):
            when = simplify(region, domain)
            lines.append((math(formula, domain), "" if when == Region.EVERYWHERE else (" if ", math(when, domain))))
    return Document((Lines(tuple(lines)),))


def work_out(draft: Draft | None, text: str, screen: Screen, channel: Channel) -> str:
    """A formula simplified, or a condition solved, on the domain."""
    return as_text(with_named_roots(_worked_out(draft, text, channel)), screen)


def work_out_in_latex(draft: Draft | None, text: str, channel: Channel) -> str:
    from symgame.render.latex import fragment

    return fragment(with_named_roots(_worked_out(draft, text, channel)))
