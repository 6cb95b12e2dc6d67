"""What all the plots need of Matplotlib."""

from matplotlib.axes import Axes

_LONGEST = 24


def axes_or_new(ax: Axes | None) -> Axes:
    """The caller's axes, or those of a new figure."""
    if ax is not None:
        return ax
    from matplotlib import pyplot  # picks a backend, which a caller's own axes have done

    return pyplot.figure(figsize=(5.6, 5.2), layout="constrained").add_subplot()


def drawable(label: object) -> str:
    """A label as text that fits, and in which `$x$` is not mathematics."""
    text = str(label) if str(label).isprintable() else repr(str(label))[1:-1]
    if len(text) > _LONGEST:  # long names tend to differ at one end or the other
        text = f"{text[: _LONGEST // 2]}…{text[1 - _LONGEST // 2 :]}"
    return text.replace("$", r"\$")
