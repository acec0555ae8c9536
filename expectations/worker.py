"""Runs Great Expectations in a process of its own, so that its long import overlaps the audit's other work."""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from functools import cache
from typing import Any

from voxparity.validation.rule import Profile, Rule


@cache
def start() -> "subprocess.Popen[bytes]":
    """The worker ends when its input closes, so it never outlives this process, however that ends."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "voxparity.expectations.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"GX_ANALYTICS_ENABLED": "false"},
        start_new_session=True,
    )


def call(method: str, *arguments: Any) -> Any:
    """Call a method of `Expectations` in the worker."""
    worker = start()
    assert worker.stdin and worker.stdout
    try:
        pickle.dump((method, arguments), worker.stdin)
        worker.stdin.flush()
        answer = pickle.load(worker.stdout)
    except BaseException:
        # An answer that is left unread would be taken for the next question's.
        worker.kill()
        start.cache_clear()
        raise
    if isinstance(answer, Exception):
        raise answer
    return answer


def find_offenders(rule: Rule, profile: Profile) -> Profile:
    return list(call("find_offenders", rule, profile))


def _serve() -> None:
    gc.set_threshold(200_000, 20, 20)
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    from voxparity.expectations.suites import Expectations

    expectations = Expectations()
    while True:
        method, arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(expectations, method)(*arguments)
        except Exception as error:
            answer = error
        answers.write(pickle.dumps(answer))


if __name__ == "__main__":
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve()
    gc.freeze()
