"""The prompt that `symgame` opens with no verb. With piped input it runs as a script."""

import sys

from symgame.diagnostics import GameError
from symgame.model.form import Form
from symgame.repl.session import Session
from symgame.verbs.files import read_standard_input
from symgame.verbs.running import failure, show
from symgame.verbs.worker import Worker


def run() -> int:
    """Returns the exit status."""
    with Worker() as worker:
        if sys.stdin.isatty():
            worker.start(_warm_up)
            from symgame.repl.prompt import converse

            return converse(worker)
        try:
            script = read_standard_input()
        except GameError as error:
            return show(failure(error))
        session = Session(worker, confirm=lambda question: False)
        session.enter(script)
        return session.status


def _warm_up() -> None:
    """The worker loads the solvers while the user types."""
    import symgame.repl.jobs  # noqa: F401

    Form.FINITE.module("verbs", "solve")
