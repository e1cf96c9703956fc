"""The `evenhand` command: its parts put together."""

import sys
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from evenhand._cli import audit, experiments, gate, looking, playtests, rebalance, search, train
from evenhand._cli.process import BAD_INPUT, FAILED
from evenhand._version import __version__
from sim.errors import InputError

_USAGE_ERROR: Any = typer.BadParameter.__base__  # click's own, or that of typer's copy of click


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
            return super().invoke(ctx)
        except (KeyboardInterrupt, EOFError, SystemExit) as error:
            raise _UnseenByTyperError from error


class _UnseenByTyperError(Exception):
    """Carries what typer would take for its own, and lose."""


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)
for part in (audit, playtests, rebalance, experiments, gate, train, search, looking):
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


def run() -> int:
    """The command's exit status, or its error."""
    try:
        status = app(prog_name="evenhand", standalone_mode=False, windows_expand_args=False)
    except _UnseenByTyperError as carried:
        raise carried.__cause__ from None  # type: ignore[misc]
    except SystemExit as stopped:  # the shell's completion
        status = stopped.code
    except _USAGE_ERROR as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            print(error.format_message(), file=sys.stderr)
            return BAD_INPUT
        command = error.ctx.command_path if error.ctx else "evenhand"
        raise InputError(error.format_message(), f"For help: {command} --help") from None
    return FAILED if status == 1 and sys.argv[1:2] != ["check"] else status or 0
