"""Process-wide settings that make `score` faster. Only the command applies them, never the library."""

import ctypes
import os
import platform
import sys

# glibc's numbers for the `mallopt` parameters.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
REUSED_BYTES = 24_000_000


class _WithoutPandas:
    """Arrow imports pandas whenever it is installed, which takes longer than scoring a small corpus."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def tune_for_scoring() -> None:
    """Call this before NumPy and Arrow are imported."""
    sys.meta_path.insert(0, _WithoutPandas())
    # Idle BLAS threads spin at start-up, and scoring multiplies no matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if platform.machine() == "x86_64" and platform.libc_ver()[0] == "glibc":
        # By default each batch's buffers go back to the system, and are faulted in again for the next.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "jemalloc")
        for parameter in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(parameter, REUSED_BYTES)
