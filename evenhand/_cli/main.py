"""Running the `evenhand` command. Each way to fail has its exit status, and none has 1."""

import itertools
import json
import sys
import traceback
from contextlib import suppress

from evenhand._cli.process import BAD_INPUT, FAILED, INTERRUPTED, console, standard_output
from sim.errors import InputError, RunError
from sim.warnings import gathered


def main() -> None:
    """Run the command. Python and typer would give status 1, which means drift, for any error."""
    with console(), gathered() as warnings:
        try:
            if files := _files_of_check():
                from evenhand._no_verdict import withdraw_verdict

                withdraw_verdict(*files)
            from evenhand._cli.commands import run

            status = run()
        except BaseException as error:
            status, message = _explained(error)
            _tell(status, message, warnings)
    sys.exit(status)


def _explained(error: BaseException) -> tuple[int, str]:
    match error:
        case InputError():
            return BAD_INPUT, f"Error: {error}"
        case RunError():
            return FAILED, f"The run failed. {str(error)[:1].upper()}{str(error)[1:]}"
        case KeyboardInterrupt():
            return INTERRUPTED, str(error) or "Interrupted."
    if line := _users_line(error):
        return FAILED, f"The run failed. {line}\nThat raised {type(error).__name__}: {error}"
    if isinstance(error, OSError):
        return FAILED, f"Error: {error.filename or 'a file'}: {error.strerror or error}."
    ours = "This is a fault in evenhand or its installation. Please report it, with the above."
    return FAILED, "".join([*traceback.format_exception(error), ours])


def _users_line(error: BaseException) -> str:
    user_code = sys.modules.get("sim.user_code")  # if it never loaded, no file of the user's did
    return user_code.users_line(error) if user_code else ""


def _tell(status: int, message: str, warnings: list[str]) -> None:
    """The warnings come too, for what was in doubt may be the cause."""
    if files := _files_of_check():
        from evenhand._no_verdict import report_error

        report_error(message.removeprefix("Error: "), *files)
    with suppress(OSError):  # such as a full disk, which may be the very failure
        print(message, *(f"Warning: {text}" for text in warnings), sep="\n", file=sys.stderr)
        if "--json" in sys.argv:
            told = {"error": message, "status": status} | (
                {"warnings": warnings} if warnings else {}
            )
            print(json.dumps(told), file=standard_output())


def _files_of_check() -> tuple[str | None, str | None] | None:
    """Read from the words as they were typed, for those may not parse."""
    words = sys.argv[1:]
    if words[:1] != ["check"] or {"--dry-run", "--help"} & {*words}:
        return None
    values = {flag: it for flag, it in itertools.pairwise(words) if it[:1] != "-"}
    values |= dict(word.split("=", 1) for word in words if "=" in word)
    return values.get("--junit"), values.get("--markdown")
