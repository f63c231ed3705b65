"""`weave`, from Python."""

import os
import warnings

from symgame.verbs.faults import Fault


def weave(source: str | os.PathLike[str], output: str | os.PathLike[str]) -> bool:
    """Writes a .tex, .md or .qmd file with its commands replaced by their outputs. False if an answer is incomplete."""
    from symgame.verbs.weave import weaving
    from symgame.verbs.worker import Worker

    try:
        with Worker() as worker:
            woven = weaving.weave(os.fspath(source), os.fspath(output), worker)
    except Fault as fault:
        raise fault.original() from None
    for warning in woven.warnings:
        warnings.warn(str(warning), stacklevel=2)
    return woven.is_complete
