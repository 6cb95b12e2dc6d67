"""From a failing case to the fewest of its rows that still fail."""

from twinmetrics.catalogue import Kind
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.results import LARGE_ROWS
from twinmetrics.harness.running.outcomes import Observation

_MOST_ROWS_SENT = 300_000
_MOST_CALLS = 400
_FEW = 24


def shrink(evidence: Evidence, failure: Observation) -> Observation:
    if failure.outcome.stopped:  # every try would cost a worker, and the cases came shortest first
        return failure
    if len(failure.case) > _FEW:
        failure = _tidied(evidence, evidence.onset(failure)[1])
    return fewest_rows(evidence, failure)[1]


def fewest_rows(evidence: Evidence, failure: Observation) -> tuple[list[int], Observation]:
    """Drop ever smaller runs of rows while the failure lasts. Gives the places of those left."""
    case = failure.case
    kept = list(range(len(case)))
    rows_left, calls_left = _MOST_ROWS_SENT + 6 * len(case), _MOST_CALLS
    run = len(kept) // 2
    while run:
        start, before = 0, len(kept)
        while start < len(kept) and (rest := kept[:start] + kept[start + run :]):
            rows_left, calls_left = rows_left - len(rest), calls_left - 1
            if min(rows_left, calls_left) < 0 or failure.outcome.stopped:
                return kept, failure
            found = evidence.failure(case.rows(rest))
            if found and found.raised == failure.raised:
                kept, failure = rest, found
            else:
                start += run
        if len(kept) == before > LARGE_ROWS and run <= before // 4:
            break  # the fault lies in the number of rows, and not in a few of them
        run = min(run, len(kept) // 2) if len(kept) < before else run // 2
    return kept, failure


def _tidied(evidence: Evidence, failure: Observation) -> Observation:
    """A long case in sorted runs, and with two scores, can be written on one line."""
    case = failure.case
    if len(case) <= _FEW:
        return failure
    rows = sorted(range(len(case)), key=lambda r: (case.truth[r], case.output[r]), reverse=True)
    failure = evidence.failure(case.rows(rows)) or failure
    if evidence.measure.kind is Kind.SCORES:
        truth = failure.case.truth
        two_scores = case.having(truth, [0.75 if positive else 0.25 for positive in truth])
        failure = evidence.failure(two_scores) or failure
    return failure
