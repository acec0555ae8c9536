import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_user_folders(tmp_path_factory):
    """Keep Dagster instances and cached work out of the developer's home. Downloaded models are still shared."""
    with pytest.MonkeyPatch.context() as patch:
        cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(cache / "huggingface")))
        for variable in ("XDG_CACHE_HOME", "XDG_STATE_HOME"):
            patch.setenv(variable, str(tmp_path_factory.mktemp("user")))
        yield


@pytest.fixture(scope="session")
def require():
    """Skip a test that lacks something from outside the project, except in CI, where it fails."""

    def check(is_present, what):
        if not is_present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def real_data(require):
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("VOXPARITY_TEST_DATA", default))
    require(folder.is_dir(), "the public corpora (see docs/development.md)")
    return folder


@pytest.fixture(scope="session")
def program(require):
    def find(name):
        require(shutil.which(name), f"the program {name}")
        return shutil.which(name)

    return find
