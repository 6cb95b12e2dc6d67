"""Picks the command, loads only that one, and turns a user's error into a message."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from twinmetrics.output.terminal import printable

COMMANDS = {
    "check": "say what is wrong with an implementation; alone, hold Python against Java",
    "report": "the measures of a file of predictions, with intervals and plots",
    "lessons": "write the course as a static site",
    "exercises": "write starter code and a rubric",
    "grade": "mark a folder of submissions",
    "gradescope": "write an autograder bundle",
}
_EPILOG = """example:
  twinmetrics check Metrics.java

exit status: 0 all is well, 1 something checked is wrong, 2 bad call or bad input"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    if argv is None:  # the process is ours alone
        argv = sys.argv[1:]
        _collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot take every character
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser(argv[:1]).parse_args(argv or ["--help"])
    try:
        status = int(arguments.run(arguments))
        sys.stdout.flush()  # now, while a closed pipe can still be caught
        return status
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except _user_errors() as error:
        print("twinmetrics:", printable(_message(error), keep="\n"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _collect_garbage_rarely() -> None:
    """Libraries load many objects that stay. Searching them again and again, and once more on
    exit, would take a fifth of a short run."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def _user_errors() -> tuple[type[Exception], ...]:
    from twinmetrics.java.jvm import JavaUnavailableError  # loads the bridge, so not in a good run

    return ValueError, OSError, JavaUnavailableError


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _parser(called: Sequence[str]) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="twinmetrics",
        description="Learn classification metrics, and check an implementation of them.",
        epilog=_EPILOG,
        formatter_class=layout,
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=layout)
        if name in called:
            module = importlib.import_module(f"twinmetrics.cli.{name}")
            command.description = module.__doc__
            command.epilog = "example:\n" + "\n".join(
                f"  {line.strip()}" for line in module.EXAMPLE.strip().splitlines()
            )
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
