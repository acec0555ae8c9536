"""Records built one at a time, by the readers of formats that have no columns."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from voxparity.readers.arrays import table_of
from voxparity.readers.cells.typed import cell_text
from voxparity.readers.inputs import InputFile
from voxparity.readers.speakers import scope_of

Item = dict[str, Any]


def table_of_items(items: Sequence[Item], names: Sequence[str] = ()) -> pa.Table:
    """The columns are `names`, or the first item's keys. All but `line` are left as text for the conversion."""
    return table_of(
        {
            name: pa.array([item.get(name) for item in items], pa.int32())
            if name == "line"
            else pa.array([cell_text(item.get(name)) for item in items], pa.string())
            for name in names or (items[0] if items else ())
        }
    )


def turn(file: InputFile, line: int, speaker: str | None, start: Any, end: Any, text: str) -> Item:
    """A stretch of speech in a file that holds one episode."""
    return {
        "line": line,
        "episode": file.episode,
        "speaker": speaker,
        "speaker_scope": scope_of(speaker),
        "start": start,
        "end": end,
        "reference": " ".join(text.split()),
    }
