"""Decodes the segments that the store lacks, and writes them all."""

from dataclasses import replace
from pathlib import Path

from voxparity.database import Database
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.progress import progress
from voxparity.study.recognisers import Recogniser
from voxparity.tasks import BatchMapper
from voxparity.transcription.command import CommandBackEnd
from voxparity.transcription.cuts import Cut, list_requests
from voxparity.transcription.decoding import BackEnd, decode
from voxparity.transcription.extras import require_extra
from voxparity.transcription.models import ModelBackEnd
from voxparity.transcription.output import prepare_output, write_hypotheses
from voxparity.transcription.statuses import judge, report
from voxparity.transcription.store import Store, digest_of, open_store


def transcribe(
    db: Database,
    recogniser: Recogniser,
    output: Path,
    store: Path,
    findings: list[Finding],
    *,
    mapper: BatchMapper | None = None,
) -> None:
    """Write the recogniser's hypotheses for the speech in `segments`, keeping finished work under `store`."""
    require_extra("audio", "av")
    requests = list_requests(db, recogniser)
    if not requests:
        raise InputError(
            "no audio was found for the reference's segments",
            "Add an `audio` column, or name a folder of files called after their episodes with `--audio`",
            recogniser.audio,
        )
    prepare_output(output)
    model = recogniser.model
    back_end = ModelBackEnd.find(recogniser, model) if model else CommandBackEnd(recogniser)
    cuts = [request.cut for request in requests]
    if model or not recogniser.speakers:
        cuts = [cut and replace(cut, speaker=None) for cut in cuts]

    problems = {"": "no such file can be opened"}
    with open_store(store, digest_of(*back_end.identity()), back_end.ingredients()) as kept:
        keys = _make_keys(cuts, kept)
        texts = kept.texts()
        jobs = {key: cut for key, cut in zip(keys, cuts, strict=True) if key and cut and key not in texts}
        if jobs:
            texts |= _decode_and_keep(back_end, jobs, kept, problems, mapper)

    rows = [request.names | judge(texts.get(key)) for request, key in zip(requests, keys, strict=True)]
    report(requests, [row["status"] for row in rows], [problems.get(key) for key in keys], findings)
    write_hypotheses(rows, output)


def _make_keys(cuts: list[Cut | None], store: Store) -> list[str]:
    """Key each cut on its audio's content, wherever the file lies. The key is empty without audio."""
    digests = {}
    paths = {cut.audio for cut in cuts if cut}
    with progress("Checking audio", len(paths)) as advance:
        for path in paths:
            digests[path] = store.digest_file(Path(path))
            advance(1)
    return [
        digest_of(digests[cut.audio], cut.start, cut.end, cut.channel, cut.speaker)
        if cut and digests[cut.audio]
        else ""
        for cut in cuts
    ]


def _decode_and_keep(
    back_end: BackEnd,
    jobs: dict[str, Cut],
    store: Store,
    problems: dict[str, str],
    mapper: BatchMapper | None,
) -> dict[str, str]:
    texts = {}
    try:
        with progress("Transcribing", len(jobs)) as advance:
            for key, text in decode(back_end, jobs, problems, mapper):
                store.excuse(back_end.possible_outputs())
                store.save(key, text)
                texts[key] = text
                advance(1)
    finally:
        store.excuse(back_end.possible_outputs())
    return texts
