"""Finds and loads Hugging Face models, without running any code of theirs."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from voxparity.errors import InputError
from voxparity.transcription.kernels import tune_for_cpu

RECOGNISING_ARCHITECTURE = re.compile("For(CTC|ConditionalGeneration|SpeechToText|TDT|RNNT)|EncoderDecoder")


def find_revision(name: str) -> str:
    """The commit that a hub name stands for now or, offline, in the local cache."""
    _keep_the_hub_quiet()
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json")).parent.name
    except Exception as error:  # The hub's client passes on its HTTP library's errors too.
        raise _unusable(name, error) from error


@lru_cache(maxsize=1)
def load_pipeline(name: str, revision: str | None, _files: str) -> Any:
    """The last model is kept for as long as its folder's `_files` stay the same."""
    _keep_the_hub_quiet()
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = {"revision": revision, "trust_remote_code": False}
    try:
        architectures = transformers.AutoConfig.from_pretrained(name, **source).architectures
        # Given a bare encoder, the pipeline would add an untrained head and decode noise.
        if architectures and not any(map(RECOGNISING_ARCHITECTURE.search, architectures)):
            raise ValueError("it is not trained for speech recognition")
        dtype = "auto" if torch.cuda.is_available() else torch.float32
        pipeline = transformers.pipeline("automatic-speech-recognition", name, dtype=dtype, **source)
    except Exception as error:  # A model's files can be wrong in ways that each library reports differently.
        raise _unusable(name, error) from error
    tune_for_cpu(pipeline.model)
    return pipeline


def _keep_the_hub_quiet() -> None:
    """No telemetry, and no request that the hub convert a model's weights."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")


def _unusable(name: str, error: Exception) -> InputError:
    reason = next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(".")
    return InputError(
        f"the model {name} could not be loaded: {reason}",
        "Give the hub name or folder of a Whisper or CTC model that needs no code of its own",
    )
