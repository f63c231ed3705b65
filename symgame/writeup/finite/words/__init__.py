"""The words for each kind of step in a finite game's working. Importing this package registers them."""

from symgame.writeup.finite.words import (  # noqa: F401
    belief_steps,
    choice_steps,
    criterion_steps,
    elimination_steps,
    envelope_steps,
    headcount_steps,
    incentive_steps,
    induction_steps,
    learning_steps,
    minimax_steps,
    position_steps,
    pure_search_steps,
    refinement_steps,
    reply_rule_steps,
    result_steps,
    subgame_steps,
    support_steps,
    table_steps,
    tree_elimination_steps,
    type_steps,
)
