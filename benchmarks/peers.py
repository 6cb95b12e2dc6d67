"""The same work in other Python libraries. Each gets the input in the form that it likes best."""

from functools import partial

import numpy as np
import polars as pl
import polars_ds
import rapidstats
import scors
from scipy import stats
from sklearn import metrics

SCIKIT_LEARN = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
    "fbeta": metrics.fbeta_score,
    "mcc": metrics.matthews_corrcoef,
    "cohen_kappa": metrics.cohen_kappa_score,
    "confusion_matrix": metrics.confusion_matrix,
    "classification_report": metrics.classification_report,
    "roc_auc": lambda *columns, pos_label=None, **options: metrics.roc_auc_score(
        *columns, **options
    ),
    "average_precision": lambda *columns, multi_class=None, **options: (
        metrics.average_precision_score(*columns, **options)
    ),
    "pr_auc": lambda *columns, **options: metrics.auc(
        *metrics.precision_recall_curve(*columns, **options)[1::-1]
    ),
    "roc_curve": partial(metrics.roc_curve, drop_intermediate=False),
    "precision_recall_curve": metrics.precision_recall_curve,
    "auc": metrics.auc,
}
FROM_FOUR_COUNTS = {
    *("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "f1", "fbeta", "mcc"),
    *("false_positive_rate", "false_negative_rate", "negative_predictive_value"),
    "confusion_matrix",
}


def calls(name, columns, options):
    """{library: call} for the libraries that do this work."""
    found = {}
    if name in SCIKIT_LEARN:
        found["scikit-learn"] = partial(SCIKIT_LEARN[name], *columns, **options)
    if name in ("wilson_interval", "clopper_pearson_interval"):
        method = "wilson" if name == "wilson_interval" else "exact"
        found["SciPy"] = lambda: stats.binomtest(*columns).proportion_ci(method=method)
    elif name == "bootstrap_interval":
        bootstrap = rapidstats.Bootstrap(iterations=2000, seed=0, n_jobs=1)
        found["rapidstats"] = partial(bootstrap.roc_auc, *columns[1:])
    elif name == "mcnemar_test":
        found["NumPy and SciPy"] = partial(_mcnemar, *columns)
    elif name != "auc" and set(np.unique(columns[0][:1000]).tolist()) <= {0, 1}:
        found |= _binary_only(name, *columns[:2])
    return found


def _binary_only(name, truth, other):
    def query(function):
        return lambda: pl.DataFrame({"y": truth, "x": other}).select(function("y", "x"))

    def by_scors(function):
        if isinstance(truth, np.ndarray):  # its best label type, made outside the timing
            return partial(function, truth.astype(np.uint8), other)
        return lambda: function(np.asarray(truth, np.uint8), np.asarray(other))

    if name in FROM_FOUR_COUNTS:
        return {
            "rapidstats": partial(rapidstats.metrics.confusion_matrix, truth, other),
            "polars-ds": query(polars_ds.query_confusion_matrix),
        }
    if name not in ("roc_auc", "average_precision"):
        return {}
    return {
        "rapidstats": partial(getattr(rapidstats.metrics, name), truth, other),
        "scors": by_scors(getattr(scors, name)),
        **({"polars-ds": query(polars_ds.query_roc_auc)} if name == "roc_auc" else {}),
    }


def _mcnemar(truth, a, b):
    right_a, right_b = np.equal(truth, a), np.equal(truth, b)
    only_a, only_b = int(np.sum(right_a > right_b)), int(np.sum(right_b > right_a))
    return stats.binomtest(only_a, only_a + only_b).pvalue
