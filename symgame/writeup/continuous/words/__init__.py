"""The words for each kind of step in the working of a game with intervals. Importing this package registers them."""

from symgame.writeup.continuous.words import (  # noqa: F401
    choice_steps,
    contract_steps,
    data,
    disclosure_steps,
    incentive_steps,
    jump_steps,
    main_case_steps,
    menu_steps,
    problem_steps,
    second_price_steps,
    signal_benchmark_steps,
    signal_criterion_steps,
    signal_steps,
    stage_steps,
    system_steps,
    uniqueness_steps,
)
