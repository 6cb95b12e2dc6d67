"""The things that a parameter can be for, and the names that people give each."""

import re
from enum import StrEnum, auto

from twinmetrics.harness.calls.signatures import Parameter
from twinmetrics.harness.names import words


class Role(StrEnum):
    TRUTH = auto()
    PRED = auto()
    SCORE = auto()
    POS_SCORES = auto()
    NEG_SCORES = auto()
    TP = auto()
    FP = auto()
    FN = auto()
    TN = auto()
    CORRECT = auto()
    TOTAL = auto()
    PRECISION = auto()
    RECALL = auto()
    SPECIFICITY = auto()
    MATRIX = auto()
    POS_LABEL = auto()
    NEG_LABEL = auto()
    CLASSES = auto()
    CLASS_COUNT = auto()
    BETA = auto()
    THRESHOLD = auto()
    AVERAGE = auto()


COUNTS = frozenset({Role.TP, Role.FP, Role.FN, Role.TN, Role.CORRECT, Role.TOTAL})
RATES = frozenset({Role.PRECISION, Role.RECALL, Role.SPECIFICITY})
COLUMNS = frozenset({Role.TRUTH, Role.PRED, Role.SCORE, Role.POS_SCORES, Role.NEG_SCORES})

POS, NEG = "pos(itive)?s?", "neg(ative)?s?"
_WHOLE_NAMES = {  # of parameters that take one value
    Role.TP: f"tps?|t(rue)?{POS}|hits",
    Role.FP: f"fps?|f(alse)?{POS}|falsealarms",
    Role.FN: f"fns?|f(alse)?{NEG}|misses",
    Role.TN: f"tns?|t(rue)?{NEG}|correctrejections",
    Role.PRECISION: "prec(ision)?|ppv",
    Role.RECALL: "rec(all)?|sens(itivity)?|tpr",
    Role.SPECIFICITY: "spec(ificity)?|tnr",
    Role.POS_LABEL: f"{POS}(label|class|value|val|name)?|(label|class){POS}|target(class|label)"
    "|cls|clazz|klass|class(label|id|index|idx)?|c",
    Role.NEG_LABEL: f"{NEG}(label|class|value|val|name)?",
    Role.BETA: "beta",
    Role.THRESHOLD: "(decision)?(thr(esh(old)?)?|cut(off)?)",
    Role.AVERAGE: "average|averaging|avg",
    Role.TOTAL: "(total)?(size|length|len|rows|samples|cases|instances|examples|)|totalpredictions",
}
_AS_A_NUMBER = {"b": Role.BETA, "classes": Role.CLASS_COUNT}  # otherwise they may be columns
_ANY_WORD = {  # of parameters that take a column; the first to match wins
    Role.SCORE: "y?scores?|y?prob.*|conf(idences?|s)?|logits?|likelihoods?|risks?|posteriors?|s",
    Role.PRED: "y?pred.*|y?hat|yp|guess.*|out(puts?)?|estimate[sd]?|est|hyp.*|system|classified"
    "|assigned|detected|flagged|forecasts?|decisions?|ps?",
    Role.TRUTH: "y?true?s?|truths?|gold|gt|ground.*|real|ref(erences?|s)?|expected|yt|ts?|is"
    "|ytest|diseased?|condition",
}
USUALLY_TRUTH = "actuals?|act|obs(erved|ervations)?|labels?|targets?|outcomes?|classes|answers"
_CLASS_COUNT = re.compile(r"(n|num|number)(of)?(class|classes|labels)|(class|label)count|k")


def role_named(word: str) -> Role | None:
    """The role of a bare word: an argument in `--map`, or a key in a result."""
    if word in tuple(Role):
        return Role(word)
    return role_of(Parameter(word)) or (Role.TRUTH if re.fullmatch(USUALLY_TRUTH, word) else None)


def role_of(parameter: Parameter) -> Role | None:
    """What its own name and type say, whatever stands beside it."""
    parts = words(parameter.name)
    is_a_number = parameter.dimensions == 0 or isinstance(parameter.default, int | float)
    if is_a_number and parameter.name in _AS_A_NUMBER:
        return _AS_A_NUMBER[parameter.name]
    if parameter.dimensions in (0, None):
        if _CLASS_COUNT.fullmatch("".join(parts)):
            return Role.CLASS_COUNT
        whole = "".join(w for w in parts if w not in ("n", "num", "number", "of", "count", "val"))
        for role, pattern in _WHOLE_NAMES.items():
            if parts and re.fullmatch(pattern, whole):
                return role
    if may_be_column(parameter):
        for role, pattern in _ANY_WORD.items():
            if any(re.fullmatch(pattern, word) for word in _with_y(parts)):
                return role
    return None


def _with_y(parts: list[str]) -> list[str]:
    """`test` alone may be a test's result, but `y_test` is the truth."""
    return [*parts, "y" + parts[1]] if parts[:1] == ["y"] and parts[1:] else parts


def may_be_column(parameter: Parameter) -> bool:
    counts = {"n", "num", "number", "count", "total"} & set(words(parameter.name))
    unsaid = parameter.dimensions is None and parameter.default is None and not counts
    return parameter.dimensions == 1 or unsaid
