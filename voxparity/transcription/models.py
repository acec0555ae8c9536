"""Hugging Face speech models as recognisers."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any, Self

from voxparity.errors import InputError
from voxparity.study.recognisers import Recogniser
from voxparity.transcription.audio import Clip, Samples
from voxparity.transcription.extras import require_extra
from voxparity.transcription.hub import find_revision, load_pipeline
from voxparity.transcription.store import digest_of, stamp_of

# Whisper hears this much at once, and other models are given longer audio in overlapping windows of this size.
WINDOW_SECONDS = 30
# Clips are sorted by length within this much audio, which bounds memory.
SORTING_SECONDS = 1800

# A cluster worker's threads share one model, which uses every core by itself.
_model_in_use = Lock()


@dataclass(frozen=True)
class ModelBackEnd:
    recogniser: Recogniser
    name: str
    revision: str | None  # The hub's commit, so that every worker loads the same weights; None for a folder.

    @classmethod
    def find(cls, recogniser: Recogniser, name: str) -> Self:
        require_extra("transcribe", "torch", "transformers")
        if Path(name).is_dir():
            return cls(recogniser, str(Path(name).absolute()), None)
        return cls(recogniser, name, find_revision(name))

    def identity(self) -> list[Any]:
        return [self.name, self.revision, self.recogniser.language, self.recogniser.beams]

    def ingredients(self) -> list[Path]:
        return [] if self.revision else sorted(path for path in Path(self.name).iterdir() if path.is_file())

    def possible_outputs(self) -> list[Path]:
        return []

    def sample_rate(self) -> int:
        return int(self._pipeline().feature_extractor.sampling_rate)

    def decode(self, clips: Iterator[Clip]) -> Iterator[tuple[str, str]]:
        import torch

        pipeline = self._pipeline()
        if pipeline.type == "seq2seq_whisper":
            decode, size = self._decode_whisper, self.recogniser.batch_size
        elif _can_pad(pipeline):
            decode, size = self._decode_padded, self.recogniser.batch_size
        else:
            decode, size = self._decode_alone, 1
        for batch in _batch_by_length(clips, size, self.sample_rate()):
            with _model_in_use, torch.inference_mode():
                texts = decode(pipeline, [clip.samples for clip in batch])
            yield from zip((clip.key for clip in batch), texts, strict=True)

    def _pipeline(self) -> Any:
        with _model_in_use:
            return load_pipeline(
                self.name, self.revision, digest_of([stamp_of(path) for path in self.ingredients()])
            )

    def _decode_whisper(self, pipeline: Any, batch: list[Samples]) -> list[str]:
        model, rate = pipeline.model, pipeline.feature_extractor.sampling_rate
        options = {"num_beams": self.recogniser.beams, **self._language_options(model)}
        is_long = len(batch[0]) > WINDOW_SECONDS * rate
        inputs = pipeline.feature_extractor(
            batch,
            sampling_rate=rate,
            truncation=False,
            padding="longest" if is_long else "max_length",
            return_attention_mask=True,
            return_tensors="pt",
        ).to(model.device, model.dtype)
        # Timestamps are how Whisper moves from one window to the next.
        tokens = model.generate(**inputs, return_timestamps=is_long, **options)
        return list(pipeline.tokenizer.batch_decode(tokens, skip_special_tokens=True))

    def _language_options(self, model: Any) -> dict[str, Any]:
        from transformers.models.whisper.tokenization_whisper import TO_LANGUAGE_CODE

        language = self.recogniser.language and self.recogniser.language.lower()
        code = TO_LANGUAGE_CODE.get(language, language)
        tokens = getattr(model.generation_config, "lang_to_id", {})
        is_multilingual = tokens and getattr(model.generation_config, "is_multilingual", True)
        if code and f"<|{code}|>" not in (tokens if is_multilingual else ["<|en|>"]):
            raise InputError(
                f"the model {self.name} does not know the language {language!r}",
                "Give a code such as `fr` or `en`, or choose a multilingual model",
            )
        return {"language": code, "task": "transcribe"} if is_multilingual else {}

    def _decode_padded(self, pipeline: Any, batch: list[Samples]) -> list[str]:
        if len(batch) == 1:
            return self._decode_alone(pipeline, batch)
        model, extractor = pipeline.model, pipeline.feature_extractor
        inputs = extractor(batch, sampling_rate=extractor.sampling_rate, padding=True, return_tensors="pt")
        tokens = model(**inputs.to(model.device, model.dtype)).logits.argmax(dim=-1)
        lengths = model._get_feat_extract_output_lengths(inputs["attention_mask"].sum(dim=-1))
        return [pipeline.tokenizer.decode(row[:length]) for row, length in zip(tokens, lengths, strict=True)]

    def _decode_alone(self, pipeline: Any, batch: list[Samples]) -> list[str]:
        [samples] = batch
        options: dict[str, Any] = {}
        if len(samples) > WINDOW_SECONDS * pipeline.feature_extractor.sampling_rate:
            options["chunk_length_s"] = WINDOW_SECONDS
        if pipeline.type == "seq2seq":
            options["generate_kwargs"] = {"num_beams": self.recogniser.beams}
        return [pipeline(samples, **options)["text"]]


def _can_pad(pipeline: Any) -> bool:
    """Whether padding leaves a CTC model's output alone. wav2vec2-base, for one, normalises over the padding."""
    return bool(
        pipeline.type == "ctc"
        and pipeline.feature_extractor.return_attention_mask
        and getattr(pipeline.model.config, "feat_extract_norm", None) == "layer"
    )


def _batch_by_length(clips: Iterator[Clip], size: int, rate: int) -> Iterator[list[Clip]]:
    """Batch clips of like length. One that is longer than the window goes alone."""
    held: list[Clip] = []
    held_samples = 0
    for clip in clips:
        if size == 1 or len(clip.samples) > WINDOW_SECONDS * rate:
            yield [clip]
            continue
        held.append(clip)
        held_samples += len(clip.samples)
        if held_samples > SORTING_SECONDS * rate:
            yield from _sorted_batches(held, size)
            held, held_samples = [], 0
    yield from _sorted_batches(held, size)


def _sorted_batches(clips: list[Clip], size: int) -> list[list[Clip]]:
    ordered = sorted(clips, key=lambda clip: (len(clip.samples), clip.key))
    return [ordered[first : first + size] for first in range(0, len(ordered), size)]
