"""Small databases in the shape that attribution is given."""

import pyarrow as pa

from voxparity.attribution import attribute
from voxparity.database import connect
from voxparity.study.scoring import ScoringSettings

TEXT, TIME, NUMBER, FLAG = pa.string(), pa.float64(), pa.int64(), pa.bool_()
PLACE = {"line": NUMBER, "start": TIME, "end": TIME, "has_markup": FLAG} | dict.fromkeys(
    ["file", "kind", "id", "split", "corpus", "episode", "channel", "hypothesis", "status"], TEXT
)
SEGMENTS = pa.schema(
    PLACE
    | {"segment": NUMBER, "duration": TIME, "has_reference": FLAG}
    | dict.fromkeys(["show", "speaker", "gender", "audio", "reference"], TEXT)
)
HEARD = pa.schema(PLACE | {"position": NUMBER})
REGIONS = pa.schema({"episode": TEXT, "channel": TEXT, "start": TIME, "end": TIME})


def said(start, end, reference, speaker=None, **others):
    return {"episode": "r1", "start": start, "end": end, "reference": reference, "speaker": speaker} | others


def word(start, end, text, **others):
    return {"kind": "word", "episode": "r1", "start": start, "end": end, "hypothesis": text} | others


def cue(start, end, text, **others):
    return word(start, end, text, kind="cue") | others


def database(segments, heard=(), regions=()):
    db = connect()
    segments = [
        {"segment": number, "file": "ref", "line": number + 1, "kind": "speech", "split": "eval"}
        | {"gender": "unknown", "has_markup": False, "has_reference": row.get("reference") is not None}
        | {"duration": row["end"] - row["start"] if row.get("end") else None}
        | row
        for number, row in enumerate(segments)
    ]
    heard = [
        {"position": number, "file": "hyp", "line": number + 1, "kind": "utterance"} | row
        for number, row in enumerate(heard)
    ]
    table = pa.Table.from_pylist(segments, SEGMENTS)
    db.register("segments", table.drop_columns(["reference", "hypothesis", "has_markup"]))
    db.register("texts", table.select(["segment", "reference", "hypothesis", "has_markup"]))
    db.register("system", pa.Table.from_pylist(heard, HEARD))
    db.register("regions", pa.Table.from_pylist(list(regions), REGIONS))
    return db


class Attributed:
    """What attribution makes of some segments and hypotheses, or of the inline column without any."""

    def __init__(self, segments, heard=None, regions=(), files=None, **settings):
        self.findings = []
        db = database(segments, heard or (), regions)
        files = files or sorted({row.get("file", "hyp") for row in heard or [{}]})
        relation = None if heard is None else "system"
        self.batches = list(attribute(db, "asr", relation, files, ScoringSettings(**settings), self.findings))
        self.rows = pa.concat_tables(self.batches).to_pylist()
        in_order = sorted(
            (row for row in self.rows if row["segment"] is not None), key=lambda row: row["segment"]
        )
        self.hypotheses = [row["hypothesis"] for row in in_order]
        self.outcomes = [row["outcome"] for row in in_order]
        self.passages = [row["passage"] for row in in_order]
        self.strays = [row["hypothesis"] for row in self.rows if row["segment"] is None]
        self.counts = {finding.code: finding.count for finding in self.findings}
