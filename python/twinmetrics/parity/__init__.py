"""`twinmetrics check` alone: the twins against each other, the fixtures and scikit-learn."""

from dataclasses import replace

from twinmetrics.catalogue import MEASURES
from twinmetrics.java.jvm import start_jvm
from twinmetrics.output.documents import print_json


def run(as_json: bool = False) -> int:
    """Print the comparison. The status is 1 if any value is wrong, else 0."""
    start_jvm()  # a missing Java is told before scikit-learn's slow import
    from twinmetrics.parity import fixtures, models, summary
    from twinmetrics.parity.comparison import Comparison

    shared = list(map(Comparison.of, fixtures.load()))
    sections = {
        "Worked example A": [
            replace(each, fixture=replace(each.fixture, name=MEASURES[each.fixture.measure].title))
            for each in shared
            if each.fixture.name == "example A" and each.fixture.fraction
            if not each.fixture.options
        ],
        "Breast cancer": list(map(Comparison.of, models.breast_cancer())),
        "Digits, ten classes": list(map(Comparison.of, models.digits())),
    }
    everything = [*shared, *(each for section in sections.values() for each in section)]
    if as_json:
        print_json(summary.document(everything))
    else:
        summary.print_summary(sections, shared)
    return int(any(each.wrong for each in everything))
