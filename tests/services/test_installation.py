"""The built package, outside the checkout and unable to write where it is installed."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.builders import ROOT, write
from tests.services.clients import fetch, graphql, wait_for

FOLDERS = {"voxparity": "voxparity"} | {
    name: f"voxparity/{name}" for name in ("assets", "dbt_project", "expectations", "orchestration")
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory, program):
    """A git repository with the work tree's sources."""
    folder = tmp_path_factory.mktemp("repository")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Sources"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
    return folder


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", *arguments, "-q", "--no-deps", "--no-build-isolation"], check=True
    )


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", f"git+{repository.as_uri()}", "-w", folder)
    return next(folder.glob("*.whl"))


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_built_from_a_git_url_holds_everything(repository, wheel):
    expected = {
        f"{target}/{name}" for folder, target in FOLDERS.items() for name in files_under(repository / folder)
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == expected


def test_demo_ui_and_docs_work_from_the_wheel(tmp_path, wheel, serve, page):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    [packages] = (tmp_path / "venv").glob("lib/*/site-packages")
    pip("install", wheel, "--target", packages)
    # The dependencies are borrowed. A path added in this way does not bring the editable install with it.
    write(packages / "dependencies.pth", sysconfig.get_path("purelib"))
    subprocess.run(["chmod", "-R", "a-w", packages], check=True)
    installed = files_under(packages)

    voxparity = [tmp_path / "venv" / "bin" / "python", "-m", "voxparity"]
    variables = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    options = {"cwd": tmp_path, "env": os.environ | variables}
    assert "synthetic" in subprocess.check_output([*voxparity, "demo"], text=True, **options).lower()

    address = serve(*voxparity, "ui", **options)
    assets = wait_for(lambda: graphql(address, "{assetNodes {assetKey {path}}}")["assetNodes"])
    assert {"assetKey": {"path": ["report"]}} in assets
    assert "Synthetic" in fetch(f"http://127.0.0.1:{int(address.rsplit(':')[-1]) + 1}")

    walk_the_lineage(page, serve(*voxparity, "docs", **options))
    # Root ignores permissions, so also see that nothing was written.
    assert files_under(packages) == installed


def walk_the_lineage(page, address):
    page.goto(f"{address}/#!/exposure/exposure.voxparity.report")
    for parent, description in (
        ("gaps", "measure of the WER gap"),
        ("scored_turns", "with all that is known of the turn"),
        ("stg_counts", "One row for each system and scored turn."),
        ("counts", "hypotheses attributed to turns"),
    ):
        parents = page.locator("section", has=page.locator("#depends_on"))
        parents.get_by_role("link", name=parent, exact=True).click()
        page.get_by_text(description).first.wait_for()
    page.locator(".launcher-btn").click()
    page.locator("#cy canvas").first.wait_for()
