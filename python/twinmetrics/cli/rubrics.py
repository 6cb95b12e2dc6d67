"""The options that say what earns marks, for `grade` and `gradescope`."""

import argparse
from pathlib import Path

from twinmetrics.teaching.exercises.starter import rubric_text
from twinmetrics.teaching.rubric import FILE_NAME, Rubric


def add_rubric_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--rubric", type=Path, metavar="FILE", help=f"default: ./{FILE_NAME}, or the exercises' own"
    )
    add("--measures", action="append", metavar="A,B", help="no rubric, but a point for each")


def choose_rubric(arguments: argparse.Namespace, *folders: Path) -> tuple[Rubric, str]:
    """The rubric, and words for where it came from."""
    if arguments.measures is not None:
        names = [name.strip() for name in ",".join(arguments.measures).split(",") if name.strip()]
        if not names:
            raise ValueError("--measures needs the name of a measure")
        return Rubric.of_measures(names), "a point for each measure"
    usual = (folder / FILE_NAME for folder in (*folders, Path()))
    if path := arguments.rubric or next(filter(Path.is_file, usual), None):
        return Rubric.read(path), str(path)
    return Rubric.parse(rubric_text()), "the exercises' own rubric"
