"""Whether a function's parameters let it be called as a measure."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from twinmetrics.catalogue import Kind, Measure
from twinmetrics.harness.calls.bindings import Binding, average_of
from twinmetrics.harness.calls.reading import UnreadableError, read_roles
from twinmetrics.harness.calls.roles import COLUMNS, COUNTS, RATES, Role
from twinmetrics.harness.calls.signatures import Function, Parameter
from twinmetrics.harness.cases import is_macro
from twinmetrics.harness.names import makes_counts
from twinmetrics.harness.suites import samples


def bind(measure: Measure, function: Function, given: Sequence[Role | None] = ()) -> Binding:
    """Read the roles from the parameters, unless the user has given them."""
    if function.error:
        return Binding(measure, function)
    if given:
        binding = Binding(measure, function, _given_roles(function.parameters, given))
    else:
        binding = _read(measure, function)
    if not any(map(binding.as_given, samples(measure))):
        raise UnreadableError(f"those arguments cannot carry what {measure.name} needs")
    return binding


def _read(measure: Measure, function: Function) -> Binding:
    roles, assumed = read_roles(function.parameters, scored=measure.kind is Kind.SCORES)
    needed = {
        parameter.name: roles[parameter.name]
        for parameter in function.parameters
        if parameter.name in roles and _is_passed(parameter, measure, roles)
    }
    binding = Binding(measure, function, needed, assumed)
    if obstacle := _obstacle(binding):
        raise UnreadableError(obstacle)
    return binding


def _given_roles(parameters: Sequence[Parameter], given: Sequence[Role | None]) -> dict[str, Role]:
    pairs = list(zip_longest(parameters, given))
    if not all(p and (p.element is not None if role else p.optional) for p, role in pairs):
        listed = ", ".join(parameter.name for parameter in parameters)
        raise UnreadableError(f"the arguments in --map do not fit ({listed})")
    return {parameter.name: role for parameter, role in pairs if role}


def _is_passed(parameter: Parameter, measure: Measure, roles: Mapping[str, Role]) -> bool:
    """An optional parameter keeps its default unless the measure depends on it."""
    if not parameter.optional:
        return True
    match roles[parameter.name]:
        case Role.TRUTH:
            return True
        case Role.TP | Role.FP | Role.FN | Role.TN:
            return Role.TRUTH not in roles.values()
        case Role.PRED:
            return measure.kind is not Kind.SCORES or Role.SCORE not in roles.values()
        case Role.SCORE:
            return measure.kind is Kind.SCORES or Role.PRED not in roles.values()
        case Role.POS_LABEL | Role.NEG_LABEL:
            return not is_macro(measure)
        case Role.BETA:
            return measure.base == "fbeta" or parameter.default != 1
        case Role.CLASS_COUNT:
            return parameter.default is not None
        case Role.AVERAGE:
            usual = parameter.default or "binary"
            return measure.kind is Kind.PER_CLASS and usual != average_of(measure)
    return False


def _obstacle(binding: Binding) -> str | None:
    measure = binding.measure
    # What takes the measure itself, such as a record of results, computes nothing.
    if not _has_enough(binding) or measure.name in binding.roles.values():
        return f"its parameters are not what {measure.name} needs"
    function = binding.function
    if function.void:
        return "it returns nothing"
    if function.reads_a_neighbour and not makes_counts(function.maker):
        return f"{function.maker} may not be what makes its first argument"
    own = {binding.roles.get(p.name) for p in function.parameters if p.step == "own"}
    if function.maker and own & (COLUMNS | COUNTS):
        return f"it does not get its data from {function.maker}"
    fed = {binding.roles.get(p.name) for p in function.parameters if p.step == "feed"}
    if function.feeder and (binding.assumed or Role.TRUTH not in fed):
        return f"the names in {function.feeder} do not say that it takes rows"
    if measure.base == "fbeta" and not binding.takes(Role.BETA):
        return "it takes no beta"
    has_a_positive = measure.kind in (Kind.PER_CLASS, Kind.SCORES) and not is_macro(measure)
    if has_a_positive and not binding.takes(Role.POS_LABEL):
        if binding.takes(Role.CLASSES, Role.CLASS_COUNT) and not binding.takes(Role.AVERAGE):
            return "it takes many classes, and its name gives no average"
        if binding.label_kind == "text":
            return "it takes text labels, and no parameter names the positive one"
    return None


def _has_enough(binding: Binding) -> bool:
    columns = binding.takes(Role.TRUTH) and binding.takes(Role.PRED, Role.SCORE)
    if binding.measure.kind is Kind.SCORES:
        return (columns or binding.takes(Role.POS_SCORES)) and not binding.takes(*RATES)
    if is_macro(binding.measure):
        many_labels = binding.label_kind != "bool" and not binding.takes(Role.POS_LABEL)
        return columns and binding.takes(Role.PRED) and many_labels
    numbers = sum(map(binding.takes, COUNTS | RATES)) > 1 and not binding.takes(*COLUMNS)
    return columns or (numbers and binding.measure.kind is not Kind.MATRIX)
