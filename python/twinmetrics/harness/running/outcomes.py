"""What came of one call."""

import math
from typing import Any, NamedTuple

from twinmetrics.harness.cases import Case, Value
from twinmetrics.harness.running.matrices import as_matrix, as_number


class Outcome(NamedTuple):
    """A reply, or the lack of one. It comes from code that we do not trust, so it is only read."""

    reply: dict[str, Any]
    stopped: bool = False
    """Whether the call cost the worker its life."""

    @property
    def returned(self) -> Any:
        return self.reply.get("value")

    @property
    def error(self) -> str:
        return str(self.reply.get("error") or "")[:700]

    @property
    def exhausted(self) -> bool:
        return bool(self.reply.get("exhausted"))

    @property
    def seconds(self) -> float:
        microseconds = self.reply.get("microseconds")
        if isinstance(microseconds, int | float) and 0 < microseconds < 1e12:
            return microseconds / 1e6
        return 0.0

    @property
    def libraries(self) -> list[str]:
        used = self.reply.get("libraries")
        return [str(library) for library in used] if isinstance(used, list) else []


class Observation(NamedTuple):
    """A case with what the code made of it."""

    case: Case
    outcome: Outcome
    value: Value
    """NaN unless a value of the right shape came back."""
    complaint: str
    """What came back in place of a value."""

    @staticmethod
    def of(case: Case, outcome: Outcome, member: str | None, *, matrix: bool) -> "Observation":
        returned = outcome.returned
        if isinstance(returned, dict) and member in returned:  # an adapter may leave that to us
            returned = returned[member]
            outcome = Outcome(outcome.reply | {"value": returned})
        if returned is None:  # from a command, null alone is NaN, which JSON cannot spell
            complaint = outcome.error or str(outcome.reply.get("nothing", ""))
            if not complaint and "value" not in outcome.reply:
                complaint = 'replied with neither "value" nor "error"'
            return Observation(case, outcome, math.nan, complaint)
        value = as_matrix(returned, case) if matrix else as_number(returned)
        if value is None:
            complaint = f"returned {str(returned)[:60]!r}, not a {'matrix' if matrix else 'number'}"
            return Observation(case, outcome, math.nan, complaint)
        return Observation(case, outcome, value, "")

    @property
    def raised(self) -> bool:
        return bool(self.complaint and self.outcome.error)
