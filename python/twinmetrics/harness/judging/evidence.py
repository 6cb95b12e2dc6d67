"""One measure's answers, with the means to ask for more."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from twinmetrics.catalogue import Measure
from twinmetrics.harness import suites
from twinmetrics.harness.calls.bindings import Binding
from twinmetrics.harness.cases import Case, Value, is_nan, is_near
from twinmetrics.harness.conventions import Fit, Formula, fit
from twinmetrics.harness.running.outcomes import Observation
from twinmetrics.harness.running.session import Session
from twinmetrics.harness.styles import Style

Excuse = Callable[[Case], bool]

_SCREENED = 40
_NEAR = 300  # on long input, the onset of a failure is found to one part in this many


@dataclass
class Evidence:
    session: Session
    binding: Binding
    seen: list[Observation]
    _onsets: dict[Case, tuple[int, Observation]] = field(default_factory=dict, init=False)

    @property
    def measure(self) -> Measure:
        return self.binding.measure

    def reference(self, case: Case) -> Value:
        return case.expected(self.measure)

    def right(self, case: Case) -> float:
        """`reference`, for the measures that are numbers."""
        return case.number(self.measure)

    @cached_property
    def formula(self) -> Formula:
        """What the code is held to. Balanced accuracy has a second, two-class definition."""
        if self.measure.name == "balanced_accuracy":
            failing = fit(self.measure, self.seen, self.reference).failing
            if any(o.case.has_one_true_class and len(o.case.classes) > 1 for o in failing):
                return lambda case: math.nan if case.has_one_true_class else self.right(case)
        return self.reference

    @cached_property
    def fit(self) -> Fit:
        return fit(self.measure, self.seen, self.formula)

    def restyle(self, style: Style) -> None:
        """Take the style that a mistake revealed, so that no example shows a mere convention."""
        restyled = fit(self.measure, self.seen, self.formula, style)
        if restyled.failing:
            self.fit = restyled

    @property
    def failing(self) -> list[Observation]:
        return self.fit.failing

    @property
    def shortest_failure(self) -> Observation:
        return min(self.failing, key=lambda observation: len(observation.case))

    def ask(self, cases: Sequence[Case]) -> list[Observation]:
        """More answers; fewer than the cases if one of them stops the worker."""
        given = [self.binding.as_given(case) or case for case in cases]
        return list(self.session.observe(self.binding, given))

    def failure(self, case: Case) -> Observation | None:
        """The answer to one more case, if it is a wrong one."""
        if self.binding.as_given(case) is None:
            return None
        (observation,) = self.ask([case])
        return observation if self.fails(observation) else None

    def fails(self, observation: Observation) -> bool:
        """Whether one more answer is wrong, in the style that the others have shown."""
        if observation.value == self.reference(observation.case):
            return False
        return bool(fit(self.measure, [observation], self.formula, self.fit.style).failing)

    def onset(self, failure: Observation) -> tuple[int, Observation]:
        """By bisection, a number of leading rows that pass, and barely more of them that fail."""
        case, sound = failure.case, 0
        if case not in self._onsets:
            while len(failure.case) - sound > 1 + sound // _NEAR and not failure.outcome.stopped:
                middle = (sound + len(failure.case)) // 2
                if found := self.failure(case.between(0, middle)):
                    failure = found
                else:
                    sound = middle
            self._onsets[case] = sound, failure
        return self._onsets[case]

    def explained_by(self, formula: Formula, excused: Excuse = lambda case: False) -> Fit | None:
        """The fit, if a formula gives every answer but those on the excused cases."""
        failing = [seen for seen in self._some_failures if not excused(seen.case)]
        if not all(self._may_fit(formula, seen) for seen in self._on_samples + failing):
            return None
        # Anything goes where a formula is undefined, so that alone explains nothing.
        if all(is_nan(formula(seen.case)) for seen in failing):
            return None
        found = fit(self.measure, [seen for seen in self.seen if not excused(seen.case)], formula)
        return None if found.failing else found

    def right_except(self, excused: Excuse) -> Fit | None:
        """The fit, if all the failures are on the excused cases."""
        kept = [o for o in self.seen if not (excused(o.case) and o.case.defines(self.measure))]
        found = fit(self.measure, kept, self.formula)
        return None if found.failing else found

    @cached_property
    def _some_failures(self) -> list[Observation]:
        """A few failures, on which most formulas can be turned down quickly."""
        failing = sorted(self.failing, key=lambda seen: len(seen.case))
        return failing[:: len(failing) // _SCREENED + 1]

    @cached_property
    def _on_samples(self) -> list[Observation]:
        samples = suites.samples(self.measure)
        return [seen for seen in self.seen if seen.case in samples]

    @cached_property
    def _slack(self) -> float:
        """Wider than any convention that these answers may follow."""
        values = np.array([o.value for o in self.seen if isinstance(o.value, float)])
        values = values[np.abs(values) < 1e300]  # larger ones overflow when rounded
        is_rounded = np.all(np.abs(values - np.round(values, 5)) <= 2e-7 * np.abs(values))
        return 0.016 if is_rounded else 2e-5

    def _may_fit(self, formula: Formula, seen: Observation) -> bool:
        ideal = formula(seen.case)
        return isinstance(ideal, list) or is_nan(ideal) or is_near(seen.value, ideal, self._slack)
