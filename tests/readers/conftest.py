import pytest

from tests.readers.builders import write


@pytest.fixture
def file(tmp_path):
    """Write a file under the test's folder, and give its path."""
    return lambda name, content: write(tmp_path / name, content)
