"""The kinds of step in the working of a game with intervals. A payoff here is what its player maximises."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import Formula, Region, Variable
from symgame.model.continuous.rules import Choice, Type
from symgame.model.family import Family
from symgame.working.claims import Expectation, Relation
from symgame.working.continuous.claims import Equations, Inequality, Substitution
from symgame.working.steps import Mover, Step, Steps


class Task(Enum):
    BEST_REPLIES = auto()
    DOMINANCE = auto()
    INTERSECTION = auto()
    JUMPS = auto()
    MAIN_CASE = auto()
    STAGE = auto()
    TABLE = auto()


@dataclass(frozen=True)
class Part(Step):
    """A part of the argument under one heading. A stage has its choices, and the history that leads to it."""

    is_major = True

    task: Task
    steps: Steps
    given: Region
    choices: tuple[Choice, ...] = ()
    seen: tuple[Choice, ...] = ()
    moves: tuple[tuple[Choice, str], ...] = ()
    types: tuple[Type, ...] = ()
    case: Region = Region.EVERYWHERE  # what the history says of the parameters and earlier picks


class Polynomial(NamedTuple):
    """What an equation sets to zero, once its fractions are cleared."""

    value: Formula
    variable: Variable
    other_root: Formula | None  # of a quadratic, if it is out of range


class Solving(NamedTuple):
    """An equation solved line by line, where the formulas in `nonzero` are not zero and `provided` holds."""

    equations: Equations
    nonzero: tuple[Formula, ...] = ()
    provided: Region = Region.EVERYWHERE
    rootless: tuple[Formula, ...] = ()  # factors that hold the unknown, and are never zero in its range
    polynomial: Polynomial | None = None  # if one of the lines is factored, or solved by the quadratic formula
    excluded: tuple[Formula, ...] = ()  # those in `nonzero` that are zero at no solution of the whole system


class Corner(NamedTuple):
    """An end of a piece, and where the slope there points out of the piece."""

    point: Formula
    binds: Region


class Slope(NamedTuple):
    """How one piece of a payoff moves with the mover's one variable."""

    value: Formula
    sign: Inequality | None = None  # if it is the same throughout
    first_order: Solving | None = None  # if there is no sign either, the payoff is linear
    terms: tuple[Formula, ...] = ()  # of the slope, one for each logarithm, root or power in a sum of them
    curvature: tuple[Formula, ...] = ()  # the derivative of each term
    concave: Inequality | None = None
    single_peaked: Inequality | None = None  # the curvature, where the slope is zero
    corners: tuple[Corner, ...] = ()
    convex: Inequality | None = None
    logarithm: Formula | None = None  # if all this is about the payoff's logarithm
    decider: Formula | None = None  # a factor, free of the variable, whose sign the slope has
    reached: Region | None = None  # where the root of the first-order condition lies in the piece


class Piece(NamedTuple):
    """A smooth part of a payoff, with the later movers' picks put in."""

    when: Region
    payoff: Substitution
    later: Mapping[Choice, Formula]
    expectation: Expectation | None = None  # over the draws that the mover has not seen
    slope: Slope | None = None
    stand_ins: tuple[Choice, ...] = ()  # later movers who may take the first one's label instead, to the same effect


class Contender(NamedTuple):
    play: Mapping[Choice, Formula]
    when: Region
    payoff: Formula
    expectation: Expectation | None = None  # over the draws that follow


@dataclass(frozen=True)
class Problem(Step):
    mover: Mover
    choices: tuple[Choice, ...]
    pieces: tuple[Piece, ...]
    known: tuple[Choice, ...]  # taken as given
    is_whole: bool = True  # if not, this is only the main piece
    best: Contender | None = None  # if one formula is best throughout


@dataclass(frozen=True)
class Earned(Step):
    """What the choice that was just found pays."""

    mover: Mover
    payoff: Formula
    rivals: Mapping[Variable, Formula]  # held fixed in what follows


@dataclass(frozen=True)
class Likewise(Step):
    """What was just shown holds for this mover too."""

    mover: Mover


@dataclass(frozen=True)
class Dismissed(Step):
    """No point of this piece pays more than the bound, which is no more than the best choice pays."""

    mover: Mover
    variables: tuple[Variable, ...]
    piece: Piece
    bound: Inequality
    is_less: bool


@dataclass(frozen=True)
class OneHill(Step):
    """Across all its pieces the payoff is continuous, rises up to the best choice, and does not rise beyond it."""

    variable: Variable
    sides: tuple[int, ...]  # of the best choice on which there are other choices: −1 for below, 1 for above
    is_strict: bool  # whether it falls there
    is_smooth: bool
    top: Formula | None  # if it has one formula
    flat: Region  # a knife edge that is left out, since every choice is best there


@dataclass(frozen=True)
class Flanked(Step):
    """The payoff is continuous, and never rises as the variable moves away from this one piece."""

    variable: Variable
    main: Region
    has_flats: bool  # among the best choices
    instead: tuple[Region, Region] | None  # where the piece holds no choice, and the one that then holds them all
    open_ends: tuple[Corner, ...]  # those that the piece itself leaves out, each with where it is best


@dataclass(frozen=True)
class Concave(Step):
    """Across all its pieces the payoff is continuous, and its slope never rises."""

    variable: Variable


class Comparison(NamedTuple):
    """Where the first contender pays at least as much as the second, given that both are possible."""

    first: int
    second: int
    relation: Relation
    when: Region
    given: Region


@dataclass(frozen=True)
class Contenders(Step):
    """The points or labels among which the best one lies."""

    mover: Mover
    rows: tuple[Contender, ...]
    comparisons: tuple[Comparison, ...]
    known: tuple[Choice, ...]
    passed: tuple[tuple[Mapping[Choice, Formula], int], ...] = ()  # points from which a small move to a side gains
    workings: tuple[Substitution, ...] = ()  # the payoffs of labels, with the later picks put in


class Switch(NamedTuple):
    """Against one label of the rival: where the first of the mover's labels pays at least as much as the second."""

    mover: Mover
    against: tuple[Choice, int]
    choice: Choice
    first: int
    second: int
    payoffs: Relation
    when: Region


@dataclass(frozen=True)
class Reduced(Step):
    """Two movers choose labels at once, and each pair of labels has one payoff for each once later play is put in."""

    choices: tuple[Choice, Choice]
    cells: tuple[tuple[tuple[Formula, Formula], ...], ...]
    switches: tuple[Switch, ...]
    equilibria: tuple[tuple[Mapping[Choice, Formula], Region], ...]


@dataclass(frozen=True)
class Rule(Step):
    """A mover's best replies, or with no mover the equilibria of a stage."""

    mover: Mover | None
    choices: tuple[Choice, ...]
    families: tuple[Family[Choice], ...]
    given: Region
    is_reply: bool = True  # if not, the mover has nothing to reply to
    like: Mover | None = None  # whose problem this is too, but for the names of the letters


class Deviation(NamedTuple):
    """To the point, or with a side of ±1 to just above or below it."""

    variable: Variable
    point: Formula
    side: int
    payoff: Formula
    is_limit: bool = False  # whether the payoff is only approached


@dataclass(frozen=True)
class NoBest(Step):
    mover: Mover
    when: Region
    approached: Deviation | None  # the supremum, if it is at an open end of a piece


@dataclass(frozen=True)
class Tie(Step):
    """At the mover's point later play may go two ways. After `other`, the mover gains by the deviation."""

    mover: Mover
    point: Mapping[Variable, Formula]
    chosen: Mapping[Choice, Formula]
    other: Mapping[Choice, Formula]
    loss: Inequality
    deviation: Deviation
    when: Region  # where the two ways pay differently
    is_indifference: bool  # whether they part at the choice of a lone mover
    after: Mapping[Choice, Formula]  # earlier replies that could lead to the same payoff either way


class Elimination(NamedTuple):
    """An equation of a system, or the difference of two, solved with the values found so far put in.

    A negative second number stands for the ratio of the two instead.
    """

    numbers: tuple[int, ...]
    left: Substitution
    right: Substitution
    solving: Solving


@dataclass(frozen=True)
class System(Step):
    """One case of the first-order conditions. With no eliminations, the lines to its solution are left out."""

    corners: Mapping[Variable, Formula]
    equations: tuple[Relation, ...]
    eliminations: tuple[Elimination, ...]
    back: tuple[tuple[Variable, Substitution], ...]
    solution: Mapping[Variable, Formula]
    needs: tuple[Region, ...] | None  # what must also hold for these to be best replies, where those were found
    when: Region  # the same, at the solution
    met: tuple[Region, ...] = ()  # the needs that hold whatever the parameters are
    is_guess: bool = False  # whether its two picks were supposed equal, and the first equation then solved
    difference: Formula | None = None  # of those two equations, if it is zero only where the picks are equal
    first_number: int = 1  # of the equations
    is_listed: bool = False  # whether the equations were numbered as they were derived
    are_first_order: bool = True  # or they are other conditions, such as indifference at a cut-off


@dataclass(frozen=True)
class Overlap(Step):
    """Equilibria where some movers have a range of best replies, or with none, where the equations coincide."""

    choices: tuple[Choice, ...]
    indifferent: tuple[Mover, ...]
    solution: Mapping[Variable, Formula]
    when: Region


class RoundTrip(NamedTuple):
    """A corner, the rival's best reply to it if there is one, and the best reply to that, which is not the corner.

    If the corner names every pick, it is the reply that leaves it.
    """

    corner: Mapping[Variable, Formula]
    reply: Mapping[Variable, Formula]
    back: Mapping[Variable, Formula]


class Overshoot(NamedTuple):
    """Along the branch of the mover's best reply that applies `when`, the rival would move their pick to this side."""

    mover: Mover
    when: Region
    rival: Mover
    pick: Variable
    side: int


class Miss(NamedTuple):
    """Branches of the best replies that meet nowhere, or only at equilibria that were found before."""

    values: Mapping[Variable, Formula]
    free: tuple[Variable, ...]
    needs: tuple[Region, ...]  # none, if the values alone decide
    when: Region  # where they meet
    reach: Region  # the bounds that the values put on a pick, if those alone deny what is needed


class Uniqueness(Enum):
    BY_BRANCHES = auto()
    AT_BOUNDS = auto()  # each pick was tried at the ends of its range
    CROSSING = auto()  # two best replies, with slopes between −1 and 1
    CONTRACTION = auto()
    AGGREGATE = auto()  # each best reply falls with the sum of the other picks, by less than one for one
    CONCAVE = auto()  # of a lone mover's payoff


@dataclass(frozen=True)
class NoOtherCase(Step):
    """The other combinations of best replies give nothing new."""

    why: Uniqueness
    reasons: tuple[RoundTrip | Overshoot, ...] = ()  # for all of the branches, or none
    misses: tuple[Miss, ...] = ()  # or else the branches one by one
    has_mirrors: bool = False  # whether those that repeat one of them, with the players swapped, are left out


@dataclass(frozen=True)
class Meeting(Step):
    """The points at which all picks are best replies."""

    families: tuple[Family[Choice], ...]
    is_by_dominance: bool  # no one's best replies depend on the others' picks


@dataclass(frozen=True)
class Stationary(Step):
    """A mover's first-order conditions, with the bounds that bind put into the payoff."""

    mover: Mover
    bound: Mapping[Variable, Formula]
    payoff: Substitution
    slopes: Mapping[Variable, Formula]
    hessian: tuple[tuple[Formula, ...], ...]
    concave: Region  # where the Hessian is negative definite
    is_forced: bool  # whether any other point of the piece is improved by making the bounds bind
    like: Mover | None = None  # whose problem this is too, but for the names of the letters
    trend: int = 0  # 1 if the payoff rises with each bound letter, −1 if it falls with each
    willing: tuple[Choice, Formula] | None = None  # a later mover's label, if the bound leaves them indifferent
    first_number: int = 0  # of the conditions, if they are solved by number; if not, they are shown as they are solved


class AtBounds(NamedTuple):
    """An equilibrium with some picks at the ends of their ranges, and the others where their slopes are zero."""

    when: Region
    corners: Mapping[Variable, Formula]
    slopes: tuple[Inequality, ...]  # one for each corner
    changed: Mapping[Variable, Formula]  # the other picks that differ from the main solution
    shared: tuple[Formula, ...] = ()  # the bounds on several picks that bind, in place of the corners


@dataclass(frozen=True)
class OtherCorners(Step):
    cases: tuple[AtBounds, ...]


@dataclass(frozen=True)
class Outward(Step):
    """The mover's whole payoff is concave, and at the solution these slopes point out of the picks' ranges."""

    mover: Mover
    slopes: Mapping[Variable, Inequality]
    hessian: tuple[tuple[Formula, ...], ...]


class Gain(NamedTuple):
    mover: Mover
    when: Region
    deviation: Deviation
    proof: Inequality  # the new payoff against the old; or for a small move from where the mover is, the slope
    is_small: bool = False


@dataclass(frozen=True)
class Ordering(Step):
    """One case of a payoff that jumps: who would move away from it, and what is left."""

    when: Region
    payoffs: Mapping[str, Formula]
    gains: tuple[Gain, ...]
    left: Region
    mirrors: Region | None = None  # the case that this repeats, with the players swapped
    is_whole: bool = True  # if not, further deviations were needed to come down to `left`


@dataclass(frozen=True)
class Content(Step):
    """At an equilibrium, no piece of the mover's payoff is higher. A deviation from a free pick has a prime."""

    mover: Mover
    at: Region
    variable: Variable
    payoff: Formula
    alternatives: tuple[tuple[Region, Inequality], ...]
    stands_for_both: bool


@dataclass(frozen=True)
class Repeat(Step):
    """This subgame is the one that was solved after these moves."""

    moves: tuple[tuple[Choice, str], ...]
    equilibrium: Family[Choice]
    is_renamed: bool  # whether the movers or their picks are called otherwise


@dataclass(frozen=True)
class Spoilt(Step):
    """A later subgame has no equilibrium after some history."""

    when: Region


@dataclass(frozen=True)
class Forward(Step):
    """The later movers' rules along the path of an equilibrium."""

    when: Region
    first: Mapping[Choice, Formula]
    picks: tuple[tuple[Variable, Substitution], ...]


class TooLong(Enum):
    OTHER_CASES = auto()
    COMPARISONS = auto()
    DEVIATIONS = auto()
    STAGE = auto()
    PUNISHMENTS = auto()
    UNSOLVED = auto()


@dataclass(frozen=True)
class LeftOut(Step):
    what: TooLong
