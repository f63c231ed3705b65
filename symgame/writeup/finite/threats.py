"""The section of the notes that sets a tree's Nash equilibria beside its subgame-perfect ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import Region, Undecided, simplify
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Inline, Items, Strong, joined, listed
from symgame.solve.answers import Concept, Question
from symgame.solve.work import if_affordable
from symgame.working.finite.records.payoff_tables import PayoffTable, Planned
from symgame.working.finite.threats import Contrast, NashCell, Threat, contrast
from symgame.working.steps import every
from symgame.writeup.finite.words.table_steps import cell_name
from symgame.writeup.narration.names import place
from symgame.writeup.narration.voice import BREAK, Told, Voice, joined_up, more, paragraph, tell
from symgame.writeup.sections import Section
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.threats import DEFINITIONS, threat_section

BUDGET = 2_000
MOST_CELLS_DRAWN = 32
MOST_ROWS = 8
MOST_THREATS = 3
UNREACHED = "A Nash equilibrium can include a move that is not optimal, as long as play never gets to it"
TASK_FOR_ALL = (
    "Write down the strategic form, and find its Nash equilibria in pure strategies. "
    "Which of them are subgame-perfect? If some are not, give an example of a move that is not credible."
)
LEAVE_TIES = " You may leave out those that exist only at a threshold."
TASK_FOR_ONE = (
    "Is every Nash equilibrium in pure strategies subgame-perfect? "
    "If not, give one that is not, and name a move in it that is not credible."
)


def threat_sections(game: FiniteGame, question: Question) -> Iterator[Section]:
    found = None
    if question.concept in (Concept.SPE, Concept.NASH) and not question.symmetric:
        with suppress(Undecided):
            found = if_affordable(BUDGET, lambda: contrast(game))
    if found and found.equilibria:
        lasting = tuple(nash for nash in found.equilibria if not is_on_knife_edge(nash.when)) or found.equilibria
        omits_ties, found = lasting != found.equilibria, replace(found, equilibria=lasting)
        blocks = joined_up(_told(found, omits_ties, Voice(game, Shorthand(game.domain))))
        if not _is_drawn(found.marks.table) or lasting[MOST_ROWS:]:
            yield threat_section(blocks, TASK_FOR_ONE)
        else:
            yield threat_section(blocks, TASK_FOR_ALL + (LEAVE_TIES if omits_ties else ""))


def _told(found: Contrast, omits_ties: bool, voice: Voice) -> Told:
    table = found.marks.table
    yield paragraph(DEFINITIONS)
    yield BREAK
    has_plans = any(len(step.decisions) > 1 for step in every(Planned, found.strategies))
    for step in found.strategies if has_plans else ():
        yield from tell(step, voice)
    if _is_drawn(table):
        yield from tell(found.marks, voice)
    shown = _worth_showing(found.equilibria, table)
    if len(found.equilibria) == 1 and not omits_ties and not shown[0].threats and shown[0].when == Region.EVERYWHERE:
        only = cell_name(table, shown[0].cell)
        yield paragraph("The only Nash equilibrium in pure strategies is ", only, ", which is also subgame-perfect.")
        return
    if len(shown) == len(found.equilibria):
        yield paragraph(f"{'Apart from ties, the' if omits_ties else 'The'} Nash equilibria in pure strategies are:")
    elif not omits_ties and all(nash.when == Region.EVERYWHERE for nash in found.equilibria):
        yield paragraph(f"There are {len(found.equilibria)} Nash equilibria in pure strategies. Among them are:")
    else:  # they need not all exist at once
        yield paragraph("Here are some of the Nash equilibria in pure strategies:")
    yield _grid(shown, table, voice)
    if threats := _distinct_threats(shown):
        most = min(MOST_THREATS, max(1, sum(bool(threat.deterred) for threat, _ in threats)))
        yield paragraph(
            UNREACHED, ". For example:" if threats[most:] or sum(bool(nash.threats) for nash in shown) > most else ":"
        )
        yield Items(tuple(tuple(joined_up(_threat(*each, table, voice))) for each in threats[:most]))
    else:
        yield paragraph("So subgame perfection rules out none of these.")


def _is_drawn(table: PayoffTable) -> bool:
    layers = [len(names) for names in table.strategies[2:]]
    return len(table.payoffs) <= MOST_CELLS_DRAWN and layers in ([], [2])


def _worth_showing(equilibria: Sequence[NashCell], table: PayoffTable) -> Sequence[NashCell]:
    """Of many, one for each outcome, and that a subgame-perfect one if it can be."""
    if len(equilibria) <= MOST_ROWS:
        return equilibria
    by_outcome: dict[object, NashCell] = {}
    ranked = sorted(equilibria, key=lambda nash: (not _deters(nash), len(nash.threats)))
    for nash in sorted(ranked, key=lambda nash: (is_on_knife_edge(nash.perfect), bool(nash.threats))):
        by_outcome.setdefault(table.payoffs[nash.cell], nash)
    chosen = list(by_outcome.values())[: MOST_ROWS - 1]
    failing = [nash for nash in ranked if nash.threats and nash not in chosen]
    has_example = any(map(_deters, chosen)) or (any(nash.threats for nash in chosen) and not _deters(ranked[0]))
    return chosen if has_example else [*chosen, *failing[:1]]


def _deters(nash: NashCell) -> bool:
    return any(threat.deterred for threat in nash.threats)


def _grid(equilibria: Sequence[NashCell], table: PayoffTable, voice: Voice) -> Grid:
    has_conditions = any(nash.when != Region.EVERYWHERE for nash in equilibria)
    rows = (
        (
            cell_name(table, nash.cell),
            *([voice.region(nash.when)] if has_conditions else []),
            joined(map(voice.formula, table.payoffs[nash.cell][: 1 if voice.game.zero_sum else None])),
            _verdict(nash, voice),
        )
        for nash in equilibria
    )
    paid = f"{voice.payoff} of {table.players[0]}" if voice.game.zero_sum else f"{voice.payoff}s"
    return Grid(("strategies", *(["Nash when"] if has_conditions else []), paid, "subgame-perfect?"), tuple(rows))


def _verdict(nash: NashCell, voice: Voice) -> Inline:
    if not (nash.threats and nash.perfect.cells):
        return "no" if nash.threats else "yes"
    return voice.condition("only if ", simplify(nash.perfect, voice.game.domain & nash.when))


def _distinct_threats(equilibria: Sequence[NashCell]) -> list[tuple[Threat, NashCell]]:
    """Each in one equilibrium that has it. The plainest come first: no tie, and someone deterred."""
    found = [(threat, nash) for nash in equilibria for threat in nash.threats]
    found.sort(key=lambda pair: (bool(pair[0].when.equations), not pair[0].deterred, pair[0].against))
    alike: dict[object, tuple[Threat, NashCell]] = {}
    for threat, nash in found:
        alike.setdefault((threat.after, threat.changes, threat.gain.relation), (threat, nash))
    return list(alike.values())


def _threat(threat: Threat, nash: NashCell, table: PayoffTable, voice: Voice) -> Told:
    """Its condition takes for granted that the profile is a Nash equilibrium."""
    when = voice.condition(" if ", simplify(threat.when, voice.game.domain & nash.when))
    player, (new, _, old) = threat.changes[0].mover.player, threat.gain.relation
    places = [voice.place(change.mover) if threat.changes[1:] else "" for change in threat.changes]
    planned = listed((voice.move(player, change.planned), at) for change, at in zip(threat.changes, places))
    better = listed(voice.move(player, change.better) for change in threat.changes)
    after = (" ", place("after " + ", ".join(threat.after)))
    claim: Inline = ("play", after, " is not a Nash equilibrium of that subgame")
    if threat.is_alone:
        own = voice.place(threat.changes[0].mover) if len(threat.changes) == 1 else ""
        kind = "threat" if threat.deterred else "plan"
        claim = (f"{player}'s {kind} to play ", planned, own or after, " is not credible")
    others = listed((other, " plays ", voice.move(other, move)) for other, move in threat.against)
    gets = (voice.formula(new), " from ", better, " but ", voice.formula(old), " from ", planned)
    is_plain = len(dict(threat.against)) == len(threat.against) <= 2  # no one's reply depends on the choice
    given = ("since ", others, ", ") if is_plain else "with the later moves of this profile, "
    why = (given if threat.against else "", f"{player} {voice.gets} ", gets)
    yield paragraph("In ", cell_name(table, nash.cell), ", ", Strong(claim), when, ": ", why, ".")
    if threat.deterred:
        moves = listed(
            (voice.move(change.mover.player, change.better), voice.place(change.mover)) for change in threat.deterred
        )
        yield more(f"This threat is what keeps {threat.deterred[0].mover.player} from playing ", moves, ".")
