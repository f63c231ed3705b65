import os
import pickle
import signal
from functools import partial

import flint
import pytest

from symgame.diagnostics import GameError, LimitError, mistake
from symgame.verbs.faults import Fault
from symgame.verbs.worker import START_METHOD, OutOfTime, Worker

pytestmark = pytest.mark.skipif(START_METHOD != "fork", reason="these jobs can only be inherited")


def process(channel):
    return os.getpid()


def stuck_in_flint(channel):
    channel.keep("first")
    flint.fmpz((2**521 - 1) * (2**607 - 1)).factor()


def raising(error, channel):
    raise error


def killed(channel):
    os.kill(os.getpid(), signal.SIGKILL)


def test_the_limit_on_cpu_time_holds_inside_flint():
    with Worker() as worker:
        with pytest.raises(OutOfTime) as stop:
            worker.run(stuck_in_flint, cpu_limit=0.3)
        assert list(map(pickle.loads, stop.value.kept)) == ["first"]
        assert worker.run(process) != os.getpid()


def test_a_time_out_holds_inside_flint_and_keeps_what_was_handed_over():
    with Worker() as worker:
        first = worker.run(process)
        with pytest.raises(OutOfTime) as stop:
            worker.run(stuck_in_flint, timeout=1)
        assert list(map(pickle.loads, stop.value.kept)) == ["first"]
        with pytest.raises(ProcessLookupError):
            os.kill(first, 0)
        assert worker.run(process) != first


def test_the_process_outlives_a_mistake_and_a_fault():
    with Worker() as worker:
        first = worker.run(process)
        with pytest.raises(GameError, match="no good"):
            worker.run(partial(raising, mistake("no good")))
        with pytest.raises(Fault, match="KeyError"):
            worker.run(partial(raising, KeyError()))
        assert worker.run(process) == first


def test_a_killed_process_is_a_limit():
    with Worker() as worker, pytest.raises(LimitError, match="memory"):
        worker.run(killed)
