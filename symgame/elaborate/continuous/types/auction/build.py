"""Finds an auction in the rules, by what they pay.

Each bidder sees one draw from the same distribution, and all pick one number at once. A bidder's payoff jumps where
their bid passes the rival bid of some rank. It depends on their own type and bid, on one rival bid and, for a winner,
perhaps on the sum of the rivals' types.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from symgame.algebra import ONE, Formula, Kind, Signs, Variable, where
from symgame.calculus.distributions import Distribution, supports
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import holds, possible, with_values
from symgame.diagnostics import GameError, past_limit
from symgame.elaborate.continuous.types.auction.stand_ins import payoff_with_ties, ranked_auction, size_of
from symgame.elaborate.groups.roster import Group, group_named, require_members
from symgame.elaborate.source import Source
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, ContinuousGame, End, Node, Pick, nodes_from
from symgame.model.continuous.types.auction.game import Auction, AuctionGame, Seat, StandIn, sets_demand, untied
from symgame.syntax import tree

MOST_LEADERS = 4  # the furthest rank of a rival bid that a payoff may turn on


def auction_in(source: Source) -> AuctionGame | None:
    """None for any other game."""
    program = source.program
    if program.declared.zero_sum:
        return None
    if (found := _in_a_group(source)) is None:
        moves = [each for each in tree.statements_in(program.rules) if isinstance(each, tree.Pick) and each.mover]
        if len(moves) != 2 or program.lettered_groups:
            return None
        if (found := _in_a_pair(source.as_written())) is None:
            return None
    auction, seats = found
    root: Node = End(())
    for choice, draw in reversed(seats):
        root = Pick(choice, auction.bids.substitute({auction.draw.variable: Formula(draw.variable)}), (root,))
    return AuctionGame(
        source.players,
        source.parameters,
        source.domain,
        program.declared.title,
        costs=program.declared.costs,
        reports=program.reports,
        root=root,
        draws=tuple(seat.draw for seat in seats),
        auction=auction,
        group=program.expansion.groups[0].name if program.expansion else "",
    )


def _in_a_group(source: Source) -> tuple[Auction, list[Seat]] | None:
    expansion = source.program.expansion
    if expansion is None or len(expansion.groups) != 1 or (group := expansion.groups[0]).size == 1:
        return None
    moves = [
        each for each in tree.statements_in(expansion.written) if isinstance(each, tree.Pick | tree.Move | tree.Table)
    ]
    picks = [each for each in moves if isinstance(each, tree.Pick) and group_named(each) == group.name]
    if len(moves) != 2 or len(picks) != 2 or not (tree.distribution_of(picks[0]) and tree.bounds_of(picks[1])):
        return None
    try:
        auction = _ranked(source, group, picks)
    except GameError:
        if isinstance(group.size, str):
            raise
        return None  # written out, the rules may be sound, or else the mistake has the members' own names
    return auction and (auction, list(_seats(auction, group, picks[1], expansion.shown)))


def _ranked(source: Source, group: Group, picks: Sequence[tree.Pick]) -> Auction | None:
    """With the fewest leading rivals that account for the payoff."""
    size = size_of(source, group)
    require_members(group, size, 2, source.domain)
    for leaders, side in product(range(1, MOST_LEADERS + 1), (1, -1)):
        if (played := ranked_auction(source, group, picks, side, leaders)) is None or not _compares_bids(played):
            return None
        own, *rivals = played.stand_ins
        _require_fixed_ranks(played, group)
        for units in range(1, leaders + 1):
            stand_ins = (own, rivals[units - 1], *rivals[: units - 1], *rivals[units:])
            if _has_a_prize(auction := played._replace(stand_ins=stand_ins, units=units, lag=leaders - units)):
                require_members(group, size, leaders + 1, source.domain)
                if units > 1 and not auction.lag:
                    return auction._replace(with_ties=payoff_with_ties(source, group, picks, auction))
                return auction
    return None


def _require_fixed_ranks(auction: Auction, group: Group) -> None:
    """A count of the bidders must not be held against a parameter."""
    counts = {letter for each in auction.rivals for letter in each.weight.variables} - {*auction.size.variables}
    for polynomial in (polynomial for when, _ in auction.views[0] for polynomial in when.polynomials):
        letters = [x for x in polynomial.variables if x.kind is Kind.WHOLE and x not in auction.size.variables]
        if letters and counts.intersection(polynomial.variables):
            message = f"an auction cannot be solved for every {letters[0]}, which sets a rank or a number of winners"
            raise past_limit(message, group.place, f"give it a value, as in `--set {letters[0]}=2`")


def _compares_bids(auction: Auction) -> bool:
    own, rivals = auction.stand_ins[0].bid, [each.bid for each in auction.rivals]
    conditions = (polynomial for when, _ in auction.views[0] for polynomial in when.polynomials)
    return any(depends_on(each, [own]) and depends_on(each, rivals) for each in conditions)


def _seats(auction: Auction, group: Group, pick: tree.Pick, players: Sequence[str]) -> Iterator[Seat]:
    own = auction.stand_ins[0]
    for i, member in enumerate(group.members[:1] if isinstance(group.size, str) else group.members):
        kind, bid = (v._replace(name=v.name + member.suffix, position=v.position + i) for v in (own.type, own.bid))
        player = players.index(member.player)
        choice = Choice(i, player, bid.name, bid, (), (), frozenset([kind]), (), "", pick.place)
        yield Seat(choice, _drawn_as(auction.draw, kind))


def _in_a_pair(game: ContinuousGame) -> tuple[Auction, list[Seat]] | None:
    """Two players with names of their own, who are treated alike unless their bids tie."""
    picks = [node for node in nodes_from(game.root) if isinstance(node, Pick)]
    seats = [
        Seat(p.choice, d) for p in picks for d in game.draws if p.choice.seen == {d.variable} and not p.choice.types
    ]
    if not len(picks) == len(seats) == len(game.choices) == len(game.draws) == 2:
        return None
    (first, draw), (second, other) = seats
    own, rival = (StandIn(seat.draw.variable, seat.choice.variable, ONE) for seat in seats)
    swap = {a: Formula(b) for x, y in zip(own[:2], rival[:2]) for a, b in ((x, y), (y, x))}
    if first.player == second.player or own.type == rival.type or _drawn_as(other, own.type) != draw:
        return None
    if picks[1].interval.substitute(swap) != picks[0].interval:
        return None
    rest = [i for i in range(len(game.players) + len(game.reports)) if i not in (first.player, second.player)]
    ends = plays(game.root, {}, game.domain & supports(game.draws))
    views = tuple(
        tuple(
            Piece(with_values(when, names), tuple(substitute(amounts[i], names) for i in (player, *rest)))
            for when, amounts, _ in ends
        )
        for player, names in ((first.player, {}), (second.player, swap))
    )
    apart = where(Formula(own.bid) - Formula(rival.bid), Signs.NE)
    for one, two in product(*views):
        if possible(one.when & two.when & apart & holds(one.values[0] - two.values[0], Signs.NE)).cells:
            return None
    if any(depends_on(x[0], [rival.type]) and depends_on(x[0], [rival.bid]) for _, x in views[0]):
        return None  # with common values a second price has asymmetric linear equilibria, which `types` lists
    auctions = (Auction(Formula(2), side, draw, picks[0].interval, (own, rival), views) for side in (1, -1))
    return next(((auction, seats) for auction in auctions if _has_a_prize(auction)), None)


def _has_a_prize(auction: Auction) -> bool:
    """Whether winning makes a jump in the payoff, and brings something whose worth depends on the type."""
    own, rival = auction.stand_ins[:2]
    lead, ranges = (Formula(own.bid) - Formula(rival.bid)) * auction.side, auction.ranges
    if auction.leaders > 1:
        ranges &= untied(auction.rivals, auction.side)
    ahead, behind = (
        {values[0] for when, values in auction.views[0] if possible(when & ranges & where(lead, signs)).cells}
        for signs in (Signs.GT, Signs.LT)
    )
    bids = [each.bid for each in auction.rivals if each != auction.price_setter]
    if any(depends_on(payoff, bids) for payoff in ahead | behind):
        return False
    if any(depends_on(payoff, [each.type for each in auction.rivals]) for payoff in behind):
        return False
    if any(auction.without_rival_types(payoff) is None for payoff in ahead):
        return False
    is_common = any(depends_on(payoff, [rival.type]) for payoff in ahead)
    if is_common and len(ahead) > 1 and auction.size.is_constant:  # the search for linear equilibria takes cases
        return False
    curved = [payoff for payoff in ahead if payoff.degree(own.bid) > 1]
    if curved and (auction.leaders > 1 or any(behind) or not all(sets_demand(payoff, own) for payoff in curved)):
        return False
    tie = {rival.bid: Formula(own.bid)}
    return any(
        depends_on(won, [own.type]) and all(substitute(won - lost, tie) for lost in behind) for won in ahead - behind
    )


def _drawn_as(draw: Distribution, variable: Variable) -> Distribution:
    names = {draw.variable: Formula(variable)}
    cdf = tuple((with_values(when, names), substitute(value, names)) for when, value in draw.cdf)
    return draw._replace(variable=variable, cdf=cdf)
