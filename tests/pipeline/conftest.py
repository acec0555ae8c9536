import pytest

from tests.builders import hypotheses, turns, write, write_rows


@pytest.fixture
def study(tmp_path):
    """A folder of episodes and a folder of systems, as a nightly audit has them."""
    rows = {episode: turns(episode) for episode in ("one", "two")}
    for episode, own in rows.items():
        write_rows(tmp_path / "corpus" / f"{episode}.csv", own)
    write_rows(tmp_path / "systems" / "old.csv", hypotheses(rows["one"] + rows["two"], women=0.5, men=0.1))
    return write(tmp_path / "study.yaml", "references: corpus", "systems_folder: systems", "output: results")
