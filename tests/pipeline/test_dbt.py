import duckdb
import pytest
from voxparity.orchestration import dbt
from voxparity.orchestration.run import open_run
from voxparity.orchestration.steps import analysis
from voxparity.orchestration.steps.results import publish_results

import voxparity
from tests.builders import published
from voxparity.evaluation import samples
from voxparity.study.file import read_study


def test_unit_tests_pass_and_every_column_is_described(study):
    with open_run(read_study(study)) as run:
        publish_results(run)
        results = dbt.invoke_parsed(["test", "--select", "test_type:unit"], run.build).results
        assert {result.node.name: result.message for result in results if result.status != "pass"} == {}
        assert len(results) == len(dbt.manifest()["unit_tests"]) > 0

        for node in (dbt.manifest()["nodes"] | dbt.manifest()["sources"]).values():
            if node["resource_type"] in ("model", "source"):
                described = {name for name, column in node["columns"].items() if column["description"]}
                assert node["description"]
                assert described == set(run.db.table(node.get("identifier", node["name"])).columns), node[
                    "name"
                ]


def test_a_failed_dbt_test_stops_the_report(study, monkeypatch):
    before = published(voxparity.audit(study).folder)

    def build_on_a_repeated_row(folder):
        with duckdb.connect(folder / "build.duckdb", config={"autoinstall_known_extensions": False}) as db:
            db.execute("insert into segment_rows from segment_rows limit 1")
        return dbt.build_models(folder)

    monkeypatch.setattr(analysis, "build_models", build_on_a_repeated_row)
    with pytest.raises(voxparity.InputError, match=r"dbt test .*_has_one_row_each"):
        voxparity.audit(study, title="Another")
    assert published(study.parent / "results") == before


def test_a_total_that_differs_from_jiwers_stops_the_run(study, monkeypatch):
    recount = samples.recount_with_jiwer
    monkeypatch.setattr(
        samples, "recount_with_jiwer", lambda *given: [errors + 1 for errors in recount(*given)]
    )
    with pytest.raises(voxparity.InputError, match="jiwer counts") as error:
        voxparity.audit(study)
    assert error.value.line
    assert published(study.parent / "results") == {}
