import shutil

from hypothesis import example, given, settings
from hypothesis import strategies as st
from voxparity.orchestration.run import open_run
from voxparity.orchestration.steps.results import publish_results

import voxparity
from tests.builders import hypotheses, published, result_tables, turns, write, write_rows
from voxparity.study.arguments import study_from_arguments


def test_only_what_changed_is_read_and_scored(study):
    folder = study.parent
    first = voxparity.audit(study)
    assert (len(first.files_read), first.systems_scored) == (3, ["old"])
    before = published(first.folder)

    (folder / "corpus" / "one.csv").touch()
    again = voxparity.audit(study)
    assert (again.files_read, again.systems_scored, published(again.folder)) == ([], [], before)

    new = write_rows(folder / "systems" / "new.csv", hypotheses(turns("one") + turns("two")))
    added = voxparity.audit(study)
    assert (added.files_read, added.systems_scored) == ([str(new)], ["new"])

    changed = write_rows(folder / "corpus" / "one.csv", turns("one", seed=1))
    (folder / "corpus" / "two.csv").unlink()
    last = voxparity.audit(study)
    assert last.files_read == [str(changed)]
    assert set(last.table("speaker_episode_wer")["episode"].to_pylist()) == {"one"}
    assert sorted(set(last.table("history")["run_number"].to_pylist())) == [1, 2, 3]

    last.report.unlink()
    assert voxparity.audit(study).report.is_file()


CHANGES = st.one_of(
    st.tuples(st.just("episode"), st.sampled_from(["two", "three"]), st.none() | st.integers(0, 2)),
    st.tuples(st.just("system"), st.sampled_from(["old", "new"]), st.none() | st.integers(0, 2)),
    st.tuples(st.just("meta"), st.just("speakers"), st.sampled_from(["female", "male"])),
    st.tuples(st.just("setting"), st.just("unit"), st.sampled_from(["word", "character"])),
    st.tuples(st.just("setting"), st.just("role_threshold"), st.sampled_from([0.01, 0.04])),
    st.tuples(st.just("setting"), st.just("not_people"), st.sampled_from([[], ["person_3"]])),
    st.tuples(st.just("setting"), st.just("replacements"), st.sampled_from([{}, {"autre": "le"}])),
)


def apply(folder, chosen, kind, name, value):
    path = folder / {"episode": "corpus", "system": "systems"}.get(kind, "") / f"{name}.csv"
    if kind == "setting":
        chosen[name] = value
    elif kind == "meta":
        chosen["meta"] = [write(path, "speaker,gender", f"person_0,{value}")]
    elif value is None:
        path.unlink(missing_ok=True)
    elif kind == "episode":
        write_rows(path, turns(name, seed=value))
    else:
        write_rows(path, hypotheses(turns("one") + turns("two"), seed=value))


def tables_of(folder, output, chosen):
    systems = {"systems_folder": str(folder / "systems"), "output": str(folder / output)}
    with open_run(study_from_arguments([folder / "corpus"], **systems, **chosen)) as run:
        publish_results(run)
    return result_tables(folder / output)


@settings(max_examples=4)
@given(st.lists(st.lists(CHANGES, min_size=1, max_size=4), min_size=2, max_size=3))
@example([[("meta", "speakers", "male"), ("system", "new", 1)], [("meta", "speakers", "female")]])
@example([[("episode", "two", 0)], [("setting", "replacements", {"autre": "le"})]])
def test_any_series_of_changes_ends_as_a_fresh_run_does(tmp_path_factory, series):
    folder, chosen = tmp_path_factory.mktemp("series"), {}
    for change in (("episode", "one", 0), ("system", "old", 0)):
        apply(folder, chosen, *change)
    for changes in series:
        for change in changes:
            apply(folder, chosen, *change)
        incremental = tables_of(folder, "kept", chosen)
    assert incremental == tables_of(folder, "fresh", chosen)
    shutil.rmtree(folder)
