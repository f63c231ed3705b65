"""What people write without symgame: first-order conditions in plain SymPy, with no corners and no proof.

`python -m benchmarks.first_order NAME` prints the solution. Given symgame's as JSON too, it says if they are the same.
"""

import json
import sys
from typing import Any

import sympy

a, b, c, c1, c2, q1, q2, t1, t2, h1, h2, e1, e2 = sympy.symbols("a b c c1 c2 q1 q2 t1 t2 h1 h2 e1 e2")


def stationary(*problems: tuple[Any, Any]) -> dict[Any, Any]:
    slopes = [sympy.diff(payoff, action) for payoff, action in problems]
    return dict(sympy.solve(slopes, [action for _, action in problems], dict=True)[0])


def backward(later: dict[Any, Any], *problems: tuple[Any, Any]) -> dict[Any, Any]:
    first = stationary(*((payoff.subs(later), action) for payoff, action in problems))
    return first | {action: rule.subs(first) for action, rule in later.items()}


def cournot() -> dict[Any, Any]:
    price = a - b * (q1 + q2)
    return stationary(((price - c1) * q1, q1), ((price - c2) * q2, q2))


def stackelberg() -> dict[Any, Any]:
    price = a - q1 - q2
    return backward(stationary(((price - c2) * q2, q2)), ((price - c1) * q1, q1))


def tariffs() -> dict[Any, Any]:
    north, south = h1 + e2, h2 + e1
    u1 = (a - north - c) * h1 + (a - south - c - t2) * e1
    u2 = (a - south - c) * h2 + (a - north - c - t1) * e2
    firms = stationary((u1, h1), (u1, e1), (u2, h2), (u2, e2))
    return backward(firms, (north**2 / 2 + u1 + t1 * e2, t1), (south**2 / 2 + u2 + t2 * e1, t2))


def main(name: str, ours: str = "") -> None:
    solved = {"cournot": cournot, "stackelberg": stackelberg, "tariffs": tariffs}[name]()
    print({action: sympy.factor(value) for action, value in solved.items()})
    if ours:
        gaps = (value - sympy.sympify(json.loads(ours)[action.name]) for action, value in solved.items())
        print("different" if any(map(sympy.cancel, gaps)) else "same")


if __name__ == "__main__":
    main(*sys.argv[1:])
