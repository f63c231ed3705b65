"""A linear program in floats, by HiGHS. Its answer is only ever a guess, for exact arithmetic to check."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import highspy
import numpy as np


class Optimum(NamedTuple):
    values: list[float]
    basic: list[bool]  # for each unknown, and then for each constraint's slack


def maximise(table: Sequence[tuple[int, int, float]], height: int, width: int) -> Optimum | None:
    """Row 0 of `table @ (1, z)`, where z and the other rows are at least 0. An entry is a row, a column and a value."""
    entries = np.array(table, dtype=float).reshape(-1, 3)
    entries = entries[entries[:, 2] != 0]
    rows, columns, values = entries[:, 0].astype(int), entries[:, 1].astype(int), entries[:, 2]
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = height - 1, width - 1
    program.col_cost_ = (-np.bincount(columns, values * (rows == 0), width)[1:]).tolist()
    program.col_lower_, program.col_upper_ = np.zeros(width - 1), np.full(width - 1, np.inf)
    program.row_lower_ = (-np.bincount(rows, values * (columns == 0), height)[1:]).tolist()
    program.row_upper_ = np.full(height - 1, np.inf)
    inner = np.flatnonzero(rows * columns)
    inner = inner[np.argsort(columns[inner], kind="stable")]
    program.a_matrix_.start_ = np.searchsorted(columns[inner], np.arange(1, width + 1)).tolist()
    program.a_matrix_.index_, program.a_matrix_.value_ = (rows[inner] - 1).tolist(), values[inner].tolist()
    # HiGHS fixes its thread count at the first run in each thread. In the caller's thread, whichever of our program
    # and the caller's own models came second would fail.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_optimum, program).result()


def _optimum(program: highspy.HighsLp) -> Optimum | None:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("presolve", "off")
    solver.passModel(program)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    basis = solver.getBasis()
    basic = [status == highspy.HighsBasisStatus.kBasic for status in (*basis.col_status, *basis.row_status)]
    return Optimum(solver.getSolution().col_value, basic)
