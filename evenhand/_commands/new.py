"""`new`: one of the kit's examples, written out as the start of a game of one's own."""

from pathlib import Path

from evenhand._commands.init import starting_files, write_all
from sim.catalog import find_game
from sim.errors import InputError, suggest
from sim.given import as_path

EXAMPLES = Path(__file__).parent.parent / "_examples"
GAME_FILE = "game.py"


def example_names() -> list[str]:
    return sorted(file.parent.name for file in EXAMPLES.glob(f"*/{GAME_FILE}"))


def new(example: str, folder: str | Path = ".") -> list[Path]:
    """Write an example's game, its sheets, their legend and a study, and return the files' paths.

    The examples are "bluff", "coop", "deckbuilder" and "draft". If any of the files exists
    already, none is written.
    """
    if example not in example_names():
        raise InputError(f'unknown example "{example}". {suggest(example, example_names())}')
    source, folder = EXAMPLES / example / GAME_FILE, as_path(folder)
    game = find_game(str(source))
    files = {GAME_FILE: source.read_bytes(), **starting_files(GAME_FILE, game, xlsx=False)}
    # The game's own files, which leave out the optional columns that it has no use for.
    files |= {spec.bundled.name: spec.bundled.read_bytes() for spec in game.sheets}
    return write_all(files, folder)
