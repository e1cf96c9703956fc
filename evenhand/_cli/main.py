"""The `evenhand` command: its parts put together, and errors turned into exit statuses."""

import json
import os
import sys
import traceback
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from evenhand._cli import audit, experiments, gate, looking, search
from evenhand._cli.shared import only_results_on_standard_output, standard_output
from evenhand._version import __version__
from sim.errors import InputError, RunError
from sim.warnings import gathered

BAD_INPUT, FAILED, INTERRUPTED = 2, 4, 130


class _Commands(TyperGroup):
    """Our commands, and those that games add through the entry point `evenhand.commands`."""

    def list_commands(self, ctx: Any) -> list[str]:
        added = metadata.entry_points(group="evenhand.commands").names
        return [*super().list_commands(ctx), *sorted(added)]

    def get_command(self, ctx: Any, name: str) -> Any:
        if command := super().get_command(ctx, name):
            return command
        for point in metadata.entry_points(group="evenhand.commands", name=name):
            group = typer.main.get_group(point.load())
            group.name = name
            return group
        return None

    def invoke(self, ctx: Any) -> Any:
        try:
            with gathered():
                return super().invoke(ctx)
        except InputError as error:
            _fail(BAD_INPUT, f"Error: {error}")
        except RunError as error:
            _fail(FAILED, f"The run failed. {str(error)[:1].upper()}{str(error)[1:]}")
        except KeyboardInterrupt as error:
            _fail(INTERRUPTED, str(error) or "Interrupted.")
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), standard_output().fileno())
            return None
        except OSError as error:
            _fail(FAILED, f"Error: {error.filename or 'a file'}: {error.strerror or error}.")


def _fail(status: int, message: str) -> None:
    print(message, file=sys.stderr)
    if "--json" in sys.argv:
        print(json.dumps({"error": message, "status": status}), file=standard_output())
    raise typer.Exit(status)


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)
for part in (audit, experiments, gate, search, looking):
    app.add_typer(part.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"evenhand {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Monte Carlo balance analysis for tabletop games.

    Example: evenhand list, then evenhand audit GAME
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # a name must not crash a console that cannot show it
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        with only_results_on_standard_output("--json" in sys.argv):
            app(prog_name="evenhand")
    except Exception:  # Python's own status would be 1, which means drift
        traceback.print_exc()
        print("This is a fault in evenhand. Please report it, with the above.", file=sys.stderr)
        sys.exit(FAILED)
