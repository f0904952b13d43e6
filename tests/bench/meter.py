"""Meters each invocation of an in-process stack: its AWS calls, and its processor time without moto's."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

from tests.infra.calls import Recorder
from tests.support.stack import manual_stack


@dataclass
class Invocation:
    function: str
    calls: list
    seconds: float


class Meter:
    def __init__(self, stack, recorder):
        self.stack = stack
        self._recorder = recorder
        self._invocations = []
        for function in stack.functions.values():
            function.invoke = self._metered(function.name, function.invoke)

    def _metered(self, name, invoke):
        def metered(event):
            """A batch is served in threads of its own, so the time is the whole process's."""
            began = time.process_time()
            result = invoke(event)
            spent, calls = time.process_time() - began, self._recorder.take()
            self._invocations.append(Invocation(name, calls, spent - sum(call.moto for call in calls)))
            return result

        return metered

    def during(self, action, *arguments, **keywords):
        """The invocations that the action causes."""
        self._invocations = []
        action(*arguments, **keywords)
        return list(self._invocations)


@contextmanager
def metered_stack(**options):
    recorder = Recorder()
    with manual_stack(host="aws", prepare=recorder, **options) as stack:
        yield Meter(stack, recorder)


def calls_of(invocations):
    return [call for invocation in invocations for call in invocation.calls]
