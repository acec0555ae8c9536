"""Any program as a recogniser: JSON lines in, JSON lines out."""

import json
import os
import shutil
import subprocess
import tempfile
import wave
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any

import numpy as np

from voxparity.errors import InputError
from voxparity.study.recognisers import Recogniser
from voxparity.transcription.audio import Clip

MAX_REPLY_BYTES = 10_000_000
PROTOCOL = (
    'Have it answer each request with one line such as {"id": "…", "text": "…"}, and log to standard error'
)


@dataclass(frozen=True)
class CommandBackEnd:
    recogniser: Recogniser

    @property
    def arguments(self) -> list[str]:
        return self.recogniser.command or []

    @property
    def directory(self) -> Path:
        return Path(self.recogniser.directory or "").absolute()

    def identity(self) -> list[Any]:
        return [self.arguments, str(self.directory), self.recogniser.language, self.recogniser.sample_rate]

    def ingredients(self) -> list[Path]:
        """The program, and whatever files its arguments may name, as in `model.bin` or `--model=model.bin`."""
        program, *others = self.arguments
        names = [shutil.which(program) or program, *(argument.split("=")[-1] for argument in others)]
        return [self.directory / name for name in names]

    def possible_outputs(self) -> list[Path]:
        return self.ingredients()[1:]

    def sample_rate(self) -> int:
        return self.recogniser.sample_rate

    def decode(self, clips: Iterator[Clip]) -> Iterator[tuple[str, str]]:
        scratch = tempfile.TemporaryDirectory(prefix="voxparity-", ignore_cleanup_errors=True)
        with scratch as folder, tempfile.TemporaryFile() as log:
            try:
                process = subprocess.Popen(
                    self.arguments,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self.directory,
                )
            except OSError as error:
                raise InputError(
                    f"the command {self.arguments[0]!r} could not be started: {error.strerror}",
                    "Give the program and its arguments as a list; no shell is involved",
                ) from error
            yield from _Conversation(self.recogniser, process, Path(folder), log).hold(clips)


class _Conversation:
    """Requests go out as fast as the pipe takes them, so the program may answer when it likes."""

    def __init__(
        self, recogniser: Recogniser, process: "subprocess.Popen[bytes]", folder: Path, log: IO[bytes]
    ) -> None:
        self.recogniser, self.process, self.folder, self.log = recogniser, process, folder, log
        self.unanswered: dict[str, Path] = {}
        self.send_error: Exception | None = None

    def hold(self, clips: Iterator[Clip]) -> Iterator[tuple[str, str]]:
        replies: Queue[bytes] = Queue(maxsize=100)
        Thread(target=self._listen, args=[replies], daemon=True).start()
        sender = Thread(target=self._send, args=[clips], daemon=True)
        sender.start()
        try:
            while line := replies.get(timeout=self.recogniser.timeout):
                if line.strip():
                    yield self._parse(line)
            status = self.process.wait(self.recogniser.timeout)
        except (Empty, subprocess.TimeoutExpired):
            waited = f"gave no reply for {self.recogniser.timeout:g} seconds"
            raise self._failure(waited, "Raise `timeout` if it needs longer") from None
        finally:
            self.process.kill()
            self.process.wait()
        sender.join()
        if self.send_error:
            raise self.send_error
        if status or self.unanswered:
            ending = f"ended with status {status}" + " before it had answered every request" * bool(
                self.unanswered
            )
            raise self._failure(ending, "Put that right and run again: finished segments are kept")

    def _listen(self, replies: Queue[bytes]) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as stream:
            while line := stream.readline(MAX_REPLY_BYTES):
                replies.put(line)
        replies.put(b"")

    def _send(self, clips: Iterator[Clip]) -> None:
        assert self.process.stdin is not None
        with suppress(BrokenPipeError), self.process.stdin as stream:
            try:
                for clip in clips:
                    stream.write(self._request(clip))
                    stream.flush()
            except BrokenPipeError:
                pass  # The program has ended, which its unanswered request shows.
            except Exception as error:
                self.send_error = error

    def _request(self, clip: Clip) -> bytes:
        path = self.unanswered[clip.key] = self.folder / f"{clip.key}.wav"
        _write_wav(path, clip, self.recogniser.sample_rate)
        request = {
            "id": clip.key,
            "audio": str(path),
            "speaker": clip.speaker,
            "language": self.recogniser.language,
        }
        return json.dumps(request).encode() + b"\n"

    def _parse(self, line: bytes) -> tuple[str, str]:
        reply = None
        with suppress(ValueError, RecursionError):
            reply = json.loads(line)
        match reply:
            case {"id": str(key), "text": str(text)} if key in self.unanswered:
                self.unanswered.pop(key).unlink(missing_ok=True)
                return key, text.encode(errors="replace").decode()
        shown = line[:200].decode(errors="replace").strip()
        raise self._failure(f"wrote {shown!r}, which answers no open request", PROTOCOL)

    def _failure(self, what: str, remedy: str) -> InputError:
        self.log.seek(max(0, self.log.seek(0, os.SEEK_END) - 1000))
        last_lines = self.log.read().decode(errors="replace").strip().splitlines()[-3:]
        said = f" (its last message: {' | '.join(last_lines)})" if last_lines else ""
        return InputError(f"the recogniser's command {what}{said}", remedy)


def _write_wav(path: Path, clip: Clip, rate: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(np.clip(np.round(clip.samples * 32768), -32768, 32767).astype(np.int16).tobytes())
