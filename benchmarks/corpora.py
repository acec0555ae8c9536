"""Large inputs, made by tiling real ones with a vocabulary permuted in each tile so that no text repeats."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

WORDS_PER_HOUR = 10_000

FRENCH = """
select row_number() over ()::varchar as id, "show", episode, speaker, if(gender = 'femme', 'female', 'male') as gender,
    end_time::double - start_time::double as seconds, coalesce(trans, '') as reference, coalesce(hyp, '') as hypothesis
from read_csv($folder || '/garnerin2019/Dev-prediction_all-info.csv', delim = '\t', quote = '', all_varchar = true)
"""
ENGLISH = """
with readers as (
    select trim(split_part(line, '|', 1)) as speaker, if(line like '%| F |%', 'female', 'male') as gender
    from (select unnest(split(content, chr(10))) as line from read_text($folder || '/librispeech/SPEAKERS.TXT'))
)
select id, 'books' as "show", split_part(id, '-', 2) as episode, speaker, gender, length(reference) / 15 as seconds,
    reference, coalesce(hypothesis, '') as hypothesis
from read_csv($folder || '/librispeech/ref/*.tsv', delim = '\t', header = false, names = ['id', 'reference']) as ref
join read_csv($folder || '/librispeech/hyp/*.b1.*', delim = '\t', header = false, names = ['id', 'hypothesis'])
    as hyp using (id)
join readers on speaker = split_part(id, '-', 1)
"""
# Turns follow one another without overlap, which sclite could not score.
TIMED = """
select id, "show", episode, speaker, gender, round("end" - seconds, 3) as start, round("end", 3) as "end",
    reference, hypothesis
from (select *, sum(seconds + 0.5) over (partition by episode order by id) as "end" from ({sample}))
order by episode, start
"""


def sample(data: Path, query: str) -> pa.Table:
    return (
        duckdb.sql(TIMED.format(sample=query), params={"folder": str(data)}).to_arrow_table().combine_chunks()
    )


def tiles(base: pa.Table, utterances: int, system: int = 0) -> Iterator[pa.Table]:
    """Each further `system` gets one hypothesis word in twenty wrong, at random, besides the real errors."""
    texts = pc.utf8_split_whitespace(
        pa.concat_arrays([base[side].chunk(0) for side in ("reference", "hypothesis")])
    )
    words = texts.flatten().dictionary_encode()
    is_hypothesis = np.arange(len(words)) >= texts.offsets[len(base)].as_py()
    for tile in range(max(1, round(utterances / len(base)))):
        indices = np.random.default_rng(tile).permutation(len(words.dictionary))[words.indices.to_numpy()]
        if system:
            is_wrong = is_hypothesis & (np.random.default_rng([tile, system]).random(len(indices)) < 0.05)
            indices = np.where(is_wrong, np.roll(indices, 7), indices)
        joined = pc.binary_join(pa.ListArray.from_arrays(texts.offsets, words.dictionary.take(indices)), " ")
        columns = {name: base[name] for name in base.column_names}
        columns |= {"reference": joined[: len(base)], "hypothesis": joined[len(base) :]}
        for name in ("id", "episode", "speaker"):
            columns[name] = pc.binary_join_element_wise(f"t{tile}", base[name], "x")
        yield pa.table(columns)


def write_table(path: Path, tables: Iterable[pa.Table]) -> Path:
    if not path.exists():
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as stream:
            for number, table in enumerate(tables):
                pyarrow.csv.write_csv(table, stream, pyarrow.csv.WriteOptions(include_header=number == 0))
        unfinished.rename(path)
    return path


NIST_LINES = {
    "ref.trn": "select reference || ' (' || regexp_replace(speaker, '[-_]', '', 'g') || '_' || id || ')' from turns",
    "hyp.trn": "select hypothesis || ' (' || regexp_replace(speaker, '[-_]', '', 'g') || '_' || id || ')' from turns",
    "ref.stm": """select printf('%s 1 %s %.3f %.3f <o,f0,%s> %s', episode, speaker, start, "end", gender, reference)
        from turns order by episode, start""",
    "hyp.ctm": """select printf('%s 1 %.3f %.3f %s', episode, start + (number - 1) * step, step, word)
        from (
            select episode, start, unnest(words) as word, generate_subscripts(words, 1) as number,
                ("end" - start) / len(words) as step
            from (select *, split(hypothesis, ' ') as words from turns where hypothesis <> '')
        ) order by episode, start, number""",
}


def write_nist(folder: Path, turns: pa.Table) -> Path:
    folder.mkdir(exist_ok=True)
    for name, query in NIST_LINES.items():
        lines = duckdb.connect().register("turns", turns).execute(query).fetchall()
        (folder / name).write_text("".join(f"{line}\n" for (line,) in lines), encoding="utf-8")
    return folder


def one_hour_texts(turns: pa.Table) -> pa.Table:
    words = np.cumsum(pc.list_value_length(pc.utf8_split_whitespace(turns["reference"])).to_numpy())
    numbered = turns.append_column("hour", pa.array(words // WORDS_PER_HOUR))
    hours = numbered.group_by("hour", use_threads=False).aggregate(
        [("reference", "list"), ("hypothesis", "list")]
    )
    return pa.table(
        {side: pc.binary_join(hours[f"{side}_list"], " ") for side in ("reference", "hypothesis")}
    )
