"""Users' text stays text, and users' files stay theirs."""

import io
import json
import math
import threading
from functools import partial

import numpy as np
import pytest
from rich.console import Console

from twinmetrics.cli.main import main
from twinmetrics.output import terminal
from twinmetrics.output.documents import print_json
from twinmetrics.output.files import write_output
from twinmetrics.output.terminal import console, printable


def test_markup_and_control_characters_are_shown_not_obeyed(capsys):
    console().print(printable("[red]é:smile:\x1b[2J\u202e\n"))
    assert capsys.readouterr().out == "[red]é:smile:\\x1b[2J\\u202e\\n\n"


@pytest.fixture
def screen(monkeypatch):
    """Standard error as a terminal, which tells when something is drawn on it."""

    class Screen(io.StringIO):
        drawn_on = threading.Event()

        def isatty(self):
            return True

        def write(self, text):
            if "━" in text:
                self.drawn_on.set()
            return super().write(text)

    shown = Screen()
    as_terminal = {"file": shown, "_environ": {}, "legacy_windows": False}
    monkeypatch.setattr(terminal, "Console", partial(Console, **as_terminal))
    return shown


def test_a_bar_shows_while_a_file_is_still_being_read(screen, monkeypatch):
    def slow_reader(*_):
        assert screen.drawn_on.wait(60)
        raise ValueError("enough")

    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    monkeypatch.setattr("twinmetrics.reports.reading.read_predictions", slow_reader)
    assert main(["report", "large.csv"]) == 2
    assert "Reading the predictions" in screen.getvalue()
    assert "\x1b[?25h" in screen.getvalue()  # the cursor is back


def test_a_bar_does_not_wait_for_the_first_step(screen, monkeypatch):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    assert list(terminal.progress(map(screen.drawn_on.wait, [60]), 1, "[red]")) == [True]
    assert "[red]" in screen.getvalue()


def test_quick_work_shows_no_bar(screen, monkeypatch):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 600)
    assert list(terminal.progress("ab", 2, "Working")) == ["a", "b"]
    assert screen.getvalue() == ""


def test_json_is_strict(capsys):
    print_json({"a": (math.nan, -math.inf), "b": np.array([1.5, math.nan])})
    assert json.loads(capsys.readouterr().out) == {"a": [None, "-Infinity"], "b": [1.5, None]}


def test_only_our_own_output_is_replaced(tmp_path):
    path = tmp_path / "new" / "page"
    for text in ("ours: 1", "ours: 2"):
        write_output(path, text, mark="ours")
    write_output(path, "ours: 2")
    for mark in (None, "theirs"):
        with pytest.raises(ValueError, match="exists"):
            write_output(path, "other", mark=mark)
    assert path.read_text() == "ours: 2"
    with pytest.raises(ValueError, match="folder"):
        write_output(tmp_path, "text")
