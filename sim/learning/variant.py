"""What a network was trained on: a game's rules, sheets and player count."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sim.engine.options import options_of
from sim.engine.records import fields_of
from sim.game import Game
from sim.sheets.spec import Row

if TYPE_CHECKING:
    from sim.study.cell import Cell

Rows = set[tuple[str, str]]  # each as its sheet and its name


@dataclass(frozen=True)
class Variant:
    """Rules at their defaults and empty cells are left out, so a game may gain an option."""

    game: str
    view: list[str]  # its fields, by which a copy of the game under another name is known
    players: int
    rules: dict[str, Any]
    sheets: dict[str, dict[str, Row]]

    @staticmethod
    def of(game: Game, cell: "Cell") -> "Variant":
        options = options_of(game.rules)
        rules = {name: it for name, it in cell.rules.items() if it != options[name].default}
        sheets = {
            sheet: {
                name: {column: value for column, value in row.items() if value}
                for name, row in cell.rows(sheet).items()
            }
            for sheet in cell.sheets
        }
        return Variant(game.name, list(fields_of(game.view)), cell.players, rules, sheets)

    def is_of_same_game(self, other: "Variant") -> bool:
        return self.game == other.game or (bool(self.view) and self.view == other.view)

    def plays_as(self, other: "Variant") -> bool:
        return (self.players, self.rules, self.sheets) == (other.players, other.rules, other.sheets)

    def rows_unknown_to(self, other: "Variant") -> Rows:
        return {it for it in self.rows_unlike(other) if it[1] not in other.sheets.get(it[0], {})}

    def rows_unlike(self, other: "Variant") -> Rows:
        """This variant's rows that the other lacks, or has with other values."""
        return {
            (sheet, name)
            for sheet, rows in self.sheets.items()
            for name, row in rows.items()
            if row != other.sheets.get(sheet, {}).get(name)
        }
