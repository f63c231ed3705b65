"""A linear program in floats, by HiGHS. Its answer is only ever a guess, for exact arithmetic to check."""

from typing import Any, NamedTuple

import highspy
import numpy as np


class Optimum(NamedTuple):
    values: list[float]
    basic: list[bool]  # for each unknown, and then for each constraint's slack


def maximise(table: Any) -> Optimum | None:
    """Row 0 of `table @ (1, z)`, where z and the other rows are at least 0."""
    matrix = table[1:, 1:]
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = height, width = matrix.shape
    program.col_cost_, program.col_lower_, program.col_upper_ = -table[0, 1:], np.zeros(width), np.full(width, np.inf)
    program.row_lower_, program.row_upper_ = -table[1:, 0], np.full(height, np.inf)
    columns, rows = np.nonzero(matrix.T)
    program.a_matrix_.start_ = np.searchsorted(columns, np.arange(width + 1)).tolist()
    program.a_matrix_.index_, program.a_matrix_.value_ = rows.tolist(), matrix[rows, columns].tolist()
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("simplex_scale_strategy", 0)  # callers scale their tables, and dense ones take longer with it
    solver.passModel(program)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    basis = solver.getBasis()
    basic = [status == highspy.HighsBasisStatus.kBasic for status in (*basis.col_status, *basis.row_status)]
    return Optimum(solver.getSolution().col_value, basic)
