"""The demo's study."""

import contextlib
import tempfile
from pathlib import Path

from voxparity.demo import write_demo
from voxparity.errors import InputError
from voxparity.run_record import DEMO_CORPUS_FOLDER, published_run
from voxparity.study.file import read_study
from voxparity.study.model import Study


def demo_study(output: Path) -> Study:
    """Generate the corpus inside `output`. One that is there already is kept, with any edits."""
    record = published_run(output)
    if record and not record["is_synthetic"]:
        raise InputError(
            "the demo would replace the results of an audit", "Choose another folder with `-o`", output
        )
    corpus = output / DEMO_CORPUS_FOLDER
    if not corpus.exists():
        output.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output, prefix=".") as scratch:
            written = write_demo(Path(scratch) / DEMO_CORPUS_FOLDER).parent
            with contextlib.suppress(OSError):  # Another process got there first.
                written.rename(corpus)
    return read_study(corpus / "study.yaml").model_copy(update={"output": str(output.absolute())})
