"""How large a game may be. docs/limits.md gives the reasons and the measurements."""

CHARACTERS = 20_000_000  # in a file
TOKENS = 600_000  # words, numbers and signs in a .game file, not counting plain numbers in tables
LINES = 600_000  # in a file
LINE = 500_000  # characters in a line of a .game file
GAMBIT_TOKENS = 2_000_000  # in an .efg or .nfg file, where a run of numbers in an .nfg file counts once
PLAYERS = 100
PARAMETERS = 1_000
NESTING = 100  # levels in one formula
EXPONENT = 10_000  # also the degree of a formula
DIGITS = 4_000  # in a numerator or a denominator
TERMS = 10_000  # in a formula, once it is multiplied out
ROOT_DEGREE = 8  # of the irrational numbers under one `sqrt`
PASSES = 100_000  # members of a range, and so passes of a loop
CELLS = 250_000  # in a table
NODES = 300_000  # in a tree
STEPS = 4_000_000  # operations spent on running the rules
PIECES = 256  # cases into which min, max, abs and if split the domain
ROUNDS = 2_000  # of `repeat n times`
STATES = 5_000  # of a repeated game
PHASES = 100  # written in one strategy
POSITIONS = 5_000  # tuples of phases that a check visits, counted once for each state and each round of a count
MISTAKES = 20  # reported at once
DEPTH = 150  # moves and cases along one play of a game with intervals
