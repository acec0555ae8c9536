"""The real webserver and daemon, driven as a user would."""

import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.builders import ROOT, VOXPARITY, hypotheses, turns, write, write_rows
from tests.services.clients import fetch, graphql, latest_metadata, runs, wait_for

CHECKS = """{assetNodes {assetChecksOrError {... on AssetChecks {checks {
    name executionForLatestMaterialization {status}}}}}}"""


def finished(address, tag=None):
    return [
        run for run in runs(address) if run["status"] in ("SUCCESS", "FAILURE") and (not tag or tag in run)
    ]


def test_a_browser_materialises_the_demo_and_sees_the_checks_pass(tmp_path, serve, page):
    (tmp_path / "home").mkdir()
    variables = {"VOXPARITY_OUTPUT": str(tmp_path / "demo"), "DAGSTER_HOME": str(tmp_path / "home")}
    environment = os.environ | variables | {"DAGSTER_DISABLE_TELEMETRY": "1"}
    write(tmp_path / "home" / "dagster.yaml", (ROOT / "dagster.yaml").read_text())
    address = serve(
        Path(sys.executable).with_name("dagster"), "dev", "-w", "workspace.yaml", cwd=ROOT, env=environment
    )
    wait_for(
        lambda: any(
            node["partitionKeys"] for node in graphql(address, "{assetNodes {partitionKeys}}")["assetNodes"]
        )
    )

    page.goto(f"{address}/locations/voxparity/jobs/full_audit")
    page.get_by_role("button", name="Materialize all").click()
    page.get_by_role("button", name="All", exact=True).click()
    page.get_by_role("button", name="Launch backfill").click()
    assert [run["status"] for run in wait_for(lambda: finished(address))] == ["SUCCESS"]

    checks = [
        check
        for node in graphql(address, CHECKS)["assetNodes"]
        for check in node["assetChecksOrError"]["checks"]
    ]
    assert {check["name"] for check in checks} >= {
        "unique_ids",
        "jiwer_agrees",
        "turns_has_one_row_each",
        "gate",
    }
    assert {check["executionForLatestMaterialization"]["status"] for check in checks} == {"SUCCEEDED"}
    page.goto(f"{address}/assets/segments?view=checks")
    page.get_by_text("unique_ids").first.click()
    page.get_by_text("No id is repeated within a split and corpus.").first.wait_for()
    page.get_by_text("Passed").first.wait_for()
    assert latest_metadata(address, "speaker_roles")["dagster/row_count"] > 0
    assert (tmp_path / "demo" / "report.html").is_file()


@pytest.fixture
def webhook():
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", received
        server.shutdown()


def test_the_daemon_follows_the_schedule_and_the_folder_and_calls_the_webhook(study, serve, webhook):
    url, received = webhook
    settings = [study.read_text(), "schedule: '* * * * *'", "settle_seconds: 2", f"webhook: {url}"]
    address = serve(VOXPARITY, "ui", write(study, *settings))
    selector = (
        'repositoryName: "__repository__", repositoryLocationName: "voxparity.orchestration.definitions"'
    )

    assert wait_for(lambda: finished(address, "dagster/schedule_name"))[0]["status"] == "SUCCESS"
    schedule = f'scheduleSelector: {{{selector}, scheduleName: "scheduled_audit"}}'
    query = f"{{scheduleOrError({schedule}) {{... on Schedule {{id}}}}}}"
    graphql(
        address,
        f'mutation {{stopRunningSchedule(id: "{graphql(address, query)["scheduleOrError"]["id"]}") {{__typename}}}}',
    )
    wait_for(lambda: len(finished(address)) == len(runs(address)))

    write_rows(study.parent / "systems" / "dropped.csv", hypotheses(turns("one") + turns("two")))
    graphql(
        address,
        f'mutation {{startSensor(sensorSelector: {{{selector}, sensorName: "changed_files"}}) {{__typename}}}}',
    )
    assert wait_for(lambda: finished(address, "dagster/sensor_name"))[0]["status"] == "SUCCESS"
    assert json.loads(latest_metadata(address, "system_counts")["systems scored"]) == ["dropped"]
    report = latest_metadata(address, "report")["report"]
    assert "dropped" in fetch(report)
    assert "dropped" in fetch(f"{report}tables/gaps.csv")

    write(study, *settings, "fail_above: 5")
    assert wait_for(lambda: received)[0]["event"] == "gate_tripped"
    assert finished(address)[-1]["status"] == "FAILURE"
