"""Words for a chain of offers, which is told round by round and not by its histories."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import Region, Signs
from symgame.calculus.functions import derivative
from symgame.model.continuous.offers import offers_in
from symgame.model.continuous.rules import Choice, ContinuousGame, End, nodes_from
from symgame.model.family import Family
from symgame.render.document import Block, Grid, Inline, Paragraph
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.finish import finished
from symgame.working.continuous.claims import always
from symgame.writeup.continuous.histories import play_words
from symgame.writeup.continuous.rows import payoffs_of


def verb_for(choice: Choice, game: ContinuousGame) -> str:
    """A number is offered if more of it is better for the one who answers. Otherwise it may be a demand or a price."""
    for pick, answer in offers_in(game):
        if pick.choice == choice:
            ends = (node for node in nodes_from(answer) if isinstance(node, End))
            slopes = (derivative(end.amounts[answer.choice.player], choice.variable) for end in ends)
            return "offers" if all(always(x * game.better, Signs.GE, game.domain) for x in slopes) else "proposes"
    return "chooses"


def outcome_from(number: int, answer: Courses) -> Family[Choice] | None:
    """Of the subgame that starts with the offer of that round, if it has just one."""
    pick, _ = offers_in(answer.game)[number - 1]
    for subgame in answer.whole.nested() if answer.whole else ():
        if pick.choice in subgame.stage.moves:
            families = finished(subgame.families, subgame.history.given)
            if len(families) == 1 and not families[0].free and families[0].when == Region.EVERYWHERE:
                return replace(families[0], payoffs=families[0].payoffs[: len(answer.game.players)])
    return None


def round_table(answer: Courses) -> Iterator[Block]:
    """Nothing unless each round has one outcome."""
    game, rows = answer.game, list[tuple[Inline, ...]]()
    for number, (pick, reply) in enumerate(offers_in(game), 1):
        if not (family := outcome_from(number, answer)):
            return
        offer = play_words([(pick.choice, family.play[pick.choice][0])], game.domain)
        taken = play_words([(reply.choice, family.play[reply.choice][0])], game.domain)
        amounts = payoffs_of(family, game)
        rows.append((str(number), game.players[pick.choice.player], offer, taken, *amounts))
    if rows:
        yield Paragraph("The table shows what happens if play reaches each round.")
        gets = (f"{name} {'pays' if game.costs else 'gets'}" for name in game.players)
        yield Grid(("Round", "Proposer", "Proposal", "Reply", *gets), tuple(rows))
