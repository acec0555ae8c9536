"""Serves the Dagster UI and the dbt docs on loopback."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from voxparity.orchestration.automation import audit_schedule
from voxparity.orchestration.dbt import invoke_parsed, parsed_project
from voxparity.orchestration.deployment import REPORT_URL_VARIABLE, Deployment
from voxparity.orchestration.folders import dagster_home
from voxparity.orchestration.launch import NO_TELEMETRY
from voxparity.orchestration.plan import Plan, package_folder
from voxparity.orchestration.publishing import REPORT_FILE
from voxparity.orchestration.run import open_run, require_permission
from voxparity.orchestration.steps.analysis import derive_models

from voxparity.errors import InputError

HOST = "127.0.0.1"
STOP_SECONDS = 10
EXPORT = re.compile(r"/((figures|tables)/[\w-]+\.(svg|csv|md|tex))")
CONTENT_TYPES = {".html": "text/html", ".svg": "image/svg+xml", ".csv": "text/csv"}


def serve_ui(deployment: Deployment, port: int) -> None:
    """Run Dagster's webserver and daemon until stopped."""
    study = deployment.load()
    require_permission(study, deployment.allow_commands)
    Plan(study)
    audit_schedule(study)
    _page_server(Path(), port).server_close()
    # Browsers do not follow a page's link to a file, so the report is served on the next port.
    reports = _page_server(Path(study.output) / REPORT_FILE, port + 1)
    threading.Thread(target=reports.serve_forever, daemon=True).start()

    home = dagster_home(study)
    home.mkdir(parents=True, exist_ok=True)
    if not (home / "dagster.yaml").exists():
        shutil.copyfile(package_folder("voxparity.orchestration") / "dagster.yaml", home / "dagster.yaml")
    parsed_project()
    environment = os.environ | NO_TELEMETRY | deployment.to_environment()
    environment |= {"DAGSTER_HOME": str(home), REPORT_URL_VARIABLE: f"http://{HOST}:{port + 1}/"}
    # `dagster dev` would otherwise recommend another tool at every start.
    environment |= {"VOXPARITY_OUTPUT": study.output, "PYTHONWARNINGS": "ignore"}
    print(f"Dagster keeps its runs in {home}")
    command = [sys.executable, "-m", "dagster", "dev", "-m", "voxparity.orchestration.definitions"]
    print(
        f"Dagster UI: http://{HOST}:{port}  Report: http://{HOST}:{port + 1}  Stop with Ctrl-C.", flush=True
    )
    _run_until_stopped(
        [*command, "--host", HOST, "--port", str(port), "--log-level", "warning"], environment, home
    )


def _stop_on_signals() -> None:
    """Call this before starting Dagster: if it inherits a background job's ignored SIGINT, it ignores SIGTERM too."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


def _run_until_stopped(command: list[str], environment: dict[str, str], folder: Path) -> None:
    _stop_on_signals()
    with subprocess.Popen(command, env=environment, cwd=folder, process_group=0) as dagster:
        try:
            sys.exit(dagster.wait())
        except KeyboardInterrupt:
            dagster.terminate()
            dagster.wait()
        finally:
            _end_group(dagster.pid)


def _end_group(group: int) -> None:
    """Dagster leaves runs going when it stops. They are interrupted, and given time to record that."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)
        for _ in range(10 * STOP_SECONDS):
            time.sleep(0.1)
            os.killpg(group, 0)
        os.killpg(group, signal.SIGKILL)


def generate_docs(deployment: Deployment) -> Path:
    """The dbt docs as one page. The models are built first, so that it shows their columns' types."""
    with open_run(deployment.load(), deployment.allow_commands) as run:
        run.require(derive_models)
        invoke_parsed(["docs", "generate", "--static"], run.build)
        return Path(shutil.copyfile(run.build / "target" / "static_index.html", run.work / "dbt-docs.html"))


def serve_docs(page: Path, port: int) -> None:
    _stop_on_signals()
    with _page_server(page, port) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"dbt docs: http://{HOST}:{port}  Stop with Ctrl-C.", flush=True)
        server.serve_forever()


def _page_server(page: Path, port: int) -> ThreadingHTTPServer:
    """Serves a page and its exports, and only to requests that name this machine, so that no other site can read it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            is_local = self.headers.get("Host", "").partition(":")[0] in (HOST, "localhost")
            export = EXPORT.fullmatch(self.path)
            file = page.parent / export[1] if export else page
            if not (is_local and (export or self.path.partition("?")[0] == "/") and file.is_file()):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", f"{CONTENT_TYPES.get(file.suffix, 'text/plain')}; charset=utf-8")
            self.end_headers()
            self.wfile.write(file.read_bytes())

        def log_message(self, format: str, *arguments: object) -> None:
            """Requests are not logged."""

    try:
        return ThreadingHTTPServer((HOST, port), Handler)
    except OSError as error:
        raise InputError(
            f"port {port} cannot be used: {error.strerror}", "Choose another with `--port`"
        ) from error
