"""What one submission earned."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from twinmetrics.harness.results import ImplementationResult
from twinmetrics.output.terminal import printable
from twinmetrics.teaching import feedback
from twinmetrics.teaching.grading.submissions import Submission
from twinmetrics.teaching.rubric import Rubric


@dataclass(frozen=True)
class Mark:
    submission: Submission
    rubric: Rubric
    result: ImplementationResult
    """It has a verdict for every measure of the rubric, whatever became of the submission."""
    notes: Sequence[str] = ()
    """What was not run, and why. The instructor should read these."""

    @property
    def score(self) -> Decimal:
        return self.rubric.score(self.result)

    @property
    def needs_review(self) -> bool:
        """Whether it is a 0 for work that was not fully checked. A person should decide."""
        return bool(self.notes) and self.score == 0

    @property
    def shortcomings(self) -> str:
        """Where the points were lost, on one line."""
        if self.needs_review:
            return "needs review"
        lost: dict[str, list[str]] = {}
        for name, result in self.result.measures.items():
            if not result.passed_small:
                lost.setdefault(feedback.standing(result), []).append(name)
        for standing, names in lost.items():
            if len(names) == len(self.rubric.points) > 1:
                return f"all: {standing}"
        return "; ".join(f"{', '.join(names)}: {standing}" for standing, names in lost.items())

    @property
    def remarks(self) -> list[str]:
        """What the student is told of the submission as a whole."""
        notes = [f"note: {printable(note)}" for note in self.notes]
        return [*notes, *feedback.remarks(self.result)]

    def as_json(self) -> dict[str, Any]:
        submission, earned = self.submission, self.rubric.earned(self.result)
        document = self.result.as_json()
        for name, points in self.rubric.points.items():
            document["measures"][name] |= {"score": float(earned[name]), "max_score": float(points)}
        return document | {
            "score": float(self.score),
            "max_score": float(self.rubric.total),
            "student": submission.student,
            "id": submission.id,
            "late": submission.late,
            "needs_review": self.needs_review,
            "files": [upload.name for upload in submission.uploads],
            "notes": [*self.notes, *self.result.notes],
        }
