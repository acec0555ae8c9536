"""What a section of the report is made of. Blocks hold plain text; each output format escapes it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from voxparity.report.wording import BLANK, Row, printable

Spec = dict[str, Any]


@dataclass(frozen=True)
class Column:
    """`show` turns the values under `keys`, separated by spaces, into a cell. A text column needs none."""

    heading: str
    keys: str
    show: Callable[..., str] = str
    is_text: bool = False

    def cell(self, row: Row) -> str:
        values = [row.get(key) for key in self.keys.split()]
        return BLANK if None in values else printable(self.show(*values))


def text_column(heading: str, keys: str, show: Callable[..., str] = str) -> Column:
    return Column(heading, keys, show, is_text=True)


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    note: str = ""

    @property
    def filled_columns(self) -> list[Column]:
        """Columns that the data leave empty are not shown."""
        return [column for column in self.columns if any(column.cell(row) != BLANK for row in self.rows)]


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    caption: str
    spec: Spec
    note: str = ""


@dataclass(frozen=True)
class Alignment:
    """A reference and a hypothesis, step by step."""

    title: str
    steps: Sequence[Row]


@dataclass(frozen=True)
class Fold:
    """Blocks that open on a click. With `is_printed`, they are printed even when closed."""

    title: str
    blocks: Sequence["Block"]
    is_open: bool = False
    is_printed: bool = True


@dataclass(frozen=True)
class Omission:
    """A result that the data do not allow. The report lists these together."""

    what: str
    why: str


Block = Paragraph | Table | Figure | Alignment | Fold | Omission


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Fold):
            yield from walk(block.blocks)
