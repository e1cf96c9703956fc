"""How a result shows itself in a notebook."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reports.page import Page


class Displayed(ABC):
    """A result says what its page holds, and a notebook shows that as tables and plots."""

    @abstractmethod
    def _page(self) -> "Page": ...

    def _repr_html_(self) -> str:
        from reports.notebook.fragment import fragment  # a script never needs it

        return fragment(self._page())
