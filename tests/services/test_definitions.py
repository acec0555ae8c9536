import dagster as dg
import pytest
from voxparity.orchestration import automation
from voxparity.orchestration.definitions import build_definitions
from voxparity.orchestration.deployment import Deployment

from tests.builders import hypotheses, turns, write, write_rows
from voxparity.run_record import published_run


@pytest.fixture
def definitions(study):
    return build_definitions(Deployment(study))


def test_one_described_graph_leads_from_the_files_to_the_report(definitions):
    graph = definitions.resolve_asset_graph()
    everything = graph.get_all_asset_keys()
    assert dg.AssetSelection.assets("study_files").downstream().resolve(graph) == everything
    assert dg.AssetSelection.assets("report").upstream().resolve(graph) == everything
    assert all(node.description and node.group_name != "default" for node in graph.asset_nodes)


def test_any_selection_runs_with_the_launchpads_settings(study, definitions):
    job = definitions.resolve_job_def("full_audit")
    config = {"resources": {"audit": {"config": {"unit": "character"}}}}
    assert job.execute_in_process(asset_selection=[dg.AssetKey("representation")]).success
    assert not (study.parent / "results" / "report.html").exists()
    assert job.execute_in_process(config, asset_selection=[dg.AssetKey("report")]).success
    assert published_run(study.parent / "results")["settings"]["unit"] == "character"


def test_a_systems_partition_scores_that_system_alone(study, definitions):
    write_rows(study.parent / "systems" / "new.csv", hypotheses(turns("one") + turns("two")))
    job, instance = definitions.resolve_job_def("full_audit"), dg.DagsterInstance.ephemeral()
    job.execute_in_process(instance=instance, asset_selection=[dg.AssetKey("study_files")])
    assert set(instance.get_dynamic_partitions("corpus_or_system")) == {
        "corpus/corpus",
        "system/old",
        "system/new",
    }
    result = job.execute_in_process(
        instance=instance, asset_selection=[dg.AssetKey("system_counts")], partition_key="system/new"
    )
    [event] = result.asset_materializations_for_node("system_counts")
    assert event.metadata["systems scored"].value == ["new"]


def test_a_failed_check_is_shown_and_blocks_what_follows(study, definitions):
    write(study.parent / "corpus" / "three.csv", "id,speaker,reference", "one_0,host,oui")
    result = definitions.resolve_job_def("full_audit").execute_in_process(raise_on_error=False)
    [failed] = [check for check in result.get_asset_check_evaluations() if check.check_name == "unique_ids"]
    assert not failed.passed
    assert "three.csv, line 2" in failed.description
    assert not result.success
    assert dg.AssetKey("counts") not in {
        event.asset_key for event in result.get_asset_materialization_events()
    }


def test_the_sensor_waits_until_a_file_has_stopped_growing(study, definitions, monkeypatch):
    sensor, context = definitions.resolve_sensor_def("changed_files"), dg.build_sensor_context()
    growing = study.parent / "systems" / "new.csv"

    def starts_a_run(seconds):
        monkeypatch.setattr(automation, "time", lambda: seconds)
        return isinstance(sensor(context), dg.RunRequest)

    assert [starts_a_run(seconds) for seconds in (0, 29, 30, 99)] == [False, False, True, False]
    for seconds in (100, 140, 180):
        write_rows(growing, hypotheses(turns("one"))[: seconds // 10])
        assert not starts_a_run(seconds)
    assert [starts_a_run(seconds) for seconds in (209, 210, 300)] == [False, True, False]
