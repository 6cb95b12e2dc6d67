"""Column names: which column a user means, and which ones are obvious."""

import re
import unicodedata
from collections.abc import Sequence

Row = Sequence[str]

# For each option, the names that mean it, then those that count only if none of these is there.
_OBVIOUS = {
    "--truth": (
        "y_true label labels actual truth true true_label true_class actual_label actual_class"
        " ground_truth target obs observed gold y_test",
        "y class outcome reference expected",
    ),
    "--pred": (
        "y_pred predicted pred preds predicted_label predicted_class pred_label pred_class y_hat",
        "prediction predictions",
    ),
    "--score": ("score scores probability y_score y_prob y_proba y_pred_proba prob proba", ""),
}


def tidy(cell: str) -> str:
    """A cell without the spaces around it, and with one way to write each accent."""
    return unicodedata.normalize("NFC", cell.strip().strip("\ufeff\u200b\0").strip())


def obvious(names: Row, option: str) -> list[int]:
    """The columns whose names say that they are meant for this option."""
    for words in _OBVIOUS[option]:
        keys = set(map(_key, words.split()))
        if found := [column for column, name in enumerate(names) if _key(name) in keys]:
            return found
    return []


def called(names: Row, wanted: str) -> list[int]:
    """The columns of that name or, if there are none, of that name in another case or spacing."""
    wanted = tidy(wanted)
    exact = [column for column, name in enumerate(names) if name == wanted]
    return exact or [c for c, name in enumerate(names) if name and _key(name) == _key(wanted)]


def _key(name: str) -> str:
    return re.sub(r"^[#.]|[\s_.-]", "", name.casefold())
