import os
import signal
import subprocess
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import sync_playwright

from tests.pipeline.conftest import study  # noqa: F401
from tests.services.clients import answers, free_ports, wait_for


@pytest.fixture
def serve():
    """Start a command that takes `--port`, and give its address once it answers."""
    with ExitStack() as running:

        def start(*command, **options):
            port = free_ports()
            process = subprocess.Popen(
                [*map(str, command), "--port", str(port)], start_new_session=True, **options
            )
            running.callback(stop, process)
            address = f"http://127.0.0.1:{port}"
            wait_for(lambda: process.poll() is not None or answers(address))
            assert process.poll() is None
            return address

        yield start


def stop(process):
    process.terminate()
    try:
        process.wait(60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def page(program):
    """A browser page that fails its test if it asks anything of another host."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(viewport={"width": 1500, "height": 950})
        page.set_default_timeout(90_000)
        outside = []
        page.route(
            lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1"),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield page
        browser.close()
    assert outside == []
