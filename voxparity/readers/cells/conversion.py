"""The step from any format's raw columns to records."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.arrays import columns_of, map_distinct, table_of
from voxparity.readers.cells import labels, settings
from voxparity.readers.cells.audio import absolute_audio
from voxparity.readers.cells.dates import DateReader
from voxparity.readers.cells.errors import CellError
from voxparity.readers.cells.numbers import MAX_NUMBER, NumberReader, without_thousands
from voxparity.readers.cells.settings import Columns
from voxparity.readers.cells.typed import column_text, is_number
from voxparity.readers.inputs import InputFile, quoted
from voxparity.records import GENDERS, RECORD, ROLES

TIMES = ("start", "end", "duration")
COUNTS = ("words", "errors")
TEXTS = ("reference", "hypothesis")
# Set by readers alone, and already in their final form.
OWN_COLUMNS = ("line", "kind", "speaker_scope", "has_markup")
# Keys of a batch's schema metadata: `start_unit` holds the seconds in one unit of `start`, and so on.
UNIT_KEY = "{}_unit"
DECIMAL_KEY = "usual_decimal"

_NAMES = ("id", "corpus", "show", "episode", "channel", "speaker", "audio", "status")
_CLOSED_LISTS = {"gender": GENDERS, "role": ROLES}
_UNTIDIED = frozenset((*OWN_COLUMNS, *TIMES, *COUNTS, *TEXTS))
_FINAL = frozenset((*OWN_COLUMNS, *_NAMES))


class Conversion:
    """Converts one file's batches in order; `finish` follows the last."""

    def __init__(self, file: InputFile, findings: list[Finding]) -> None:
        self._file = file
        self._patterns = settings.Patterns(file, findings)
        self._numbers = NumberReader(file.source.decimal)
        self._dates = DateReader(file.source.date_order)

    def convert(self, batch: pa.Table) -> pa.Table:
        columns = {
            name: cells if name in _UNTIDIED else labels.tidy_all(column_text(cells))
            for name, cells in columns_of(batch).items()
        }
        self._patterns.fill(columns)
        settings.fill_constants(columns, self._file)
        settings.map_values(columns, self._file)
        self._read_numbers(columns, batch.schema.metadata or {})
        for name in sorted(columns.keys() - _FINAL - {*TIMES, *COUNTS}):
            try:
                columns[name] = self._read_text(name, columns[name])
            except CellError as error:
                raise self._located(error, name, columns) from None
        if "audio" in columns:
            columns["audio"] = absolute_audio(columns["audio"], self._file.path.parent)
        if columns["line"].type != pa.int32():
            columns["line"] = columns["line"].cast(pa.int32())
        self._add_ends(columns)
        return table_of(columns)

    def finish(self) -> None:
        self._patterns.report()

    def _read_text(self, name: str, cells: pa.Array) -> pa.Array:
        if name in TEXTS:
            return pc.utf8_trim_whitespace(column_text(cells))
        if name in labels.SPELLINGS:
            return map_distinct(cells, partial(_spelling, name))
        if name == "date":
            return self._dates.read(labels.without(cells, labels.NOT_GIVEN))
        return labels.without(cells, labels.MISSING)

    def _read_numbers(self, columns: Columns, hints: dict[bytes, bytes]) -> None:
        for name in COUNTS:
            if name in columns and not is_number(columns[name]) and not self._file.source.decimal:
                columns[name] = without_thousands(columns[name])
        plain = {
            name: self._numbers.read_plain(columns[name]) for name in (*TIMES, *COUNTS) if name in columns
        }
        if any(numbers is None for numbers in plain.values()):
            texts = {name: columns[name] for name in plain if not is_number(columns[name])}
            self._numbers.observe(list(texts.values()), hints.get(DECIMAL_KEY.encode(), b"").decode())
            plain |= dict.fromkeys(texts)
        for name, numbers in plain.items():
            unit = float(hints.get(UNIT_KEY.format(name).encode(), 1))
            try:
                if numbers is None:
                    numbers = self._numbers.read(column_text(columns[name]), unit)
                elif unit != 1:
                    numbers = pc.divide(numbers, 1 / unit)
                columns[name] = _checked(name, numbers, columns[name])
            except CellError as error:
                raise self._located(error, name, columns) from None

    def _add_ends(self, columns: Columns) -> None:
        if "start" in columns and "duration" in columns:
            ends = pc.add(columns["start"], columns["duration"])
            if self._file.purpose != "hypothesis":
                # Else 0.1 + 0.2 would overlap a turn that starts at 0.3.
                ends = pc.round(ends, 9)
            columns["end"] = pc.coalesce(columns["end"], ends) if "end" in columns else ends

    def _located(self, error: CellError, name: str, columns: Columns) -> InputError:
        cells = labels.tidy_all(column_text(columns[name]))
        row = max(pc.index(cells, error.value).as_py(), 0)
        cause = f"The `{name}` value {quoted(error.value)} {error.problem}"
        return self._file.error(cause, error.remedy, columns["line"][row].as_py())


def _spelling(name: str, label: str) -> str | None:
    if label in labels.NOT_GIVEN:
        return None
    if meaning := labels.canonical(name, label):
        return meaning
    if name not in _CLOSED_LISTS:
        return label.lower()
    allowed = _CLOSED_LISTS[name]
    raise CellError(
        label,
        f"is none of {', '.join(allowed)}",
        f"Say what each such value means under `values: {{{name}: {{VALUE: MEANING}}}}`, "
        f'or leave the column out with `columns: {{{name}: ""}}`',
    )


def _checked(name: str, numbers: pa.Array, cells: pa.Array) -> pa.Array:
    values = numbers.to_numpy(zero_copy_only=False)
    is_bad, problem = abs(values) > MAX_NUMBER, f"is beyond the limit of {MAX_NUMBER:,}"
    if name in COUNTS and not is_bad.any():
        is_bad, problem = (values < 0) | (values % 1 > 0), "is not a whole number of zero or more"
    if is_bad.any():
        value = labels.tidy(column_text(cells)[int(is_bad.argmax())].as_py())
        raise CellError(value, problem, "Correct it, or name the right column with `columns`")
    return numbers.cast(RECORD.field(name).type) if name in COUNTS else numbers
