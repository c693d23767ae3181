"""From a recording to its words, with a prepared Whisper model."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import av
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, collect_chunks, get_speech_timestamps
from numpy.typing import NDArray

from journal_bot.errors import JournalError

Samples = NDArray[np.float32]

MAX_MINUTES = 30
_RATE = 16_000
_WINDOW_SECONDS = 30  # what Whisper hears at once
# FFmpeg also knows playlists, which would have it open other files and addresses.
_FORMATS = "ogg,mp3,mov,aac,wav,flac,matroska"
# Whisper carries on in the style of what came before: here, Simplified and punctuated.
_CHINESE_STYLE = "以下是普通话的句子，用简体中文记录。"
_FULL_WIDTH = str.maketrans(",﹐﹑?!;:", "，，，？！；：")


def load(folder: Path) -> WhisperModel:
    return WhisperModel(str(folder), device="cpu", compute_type="int8")


def listen(folder: Path, recording: Path) -> str:
    passages = _speech(np.concatenate(list(_decode(recording))))
    if not passages:
        return ""
    model = load(folder)
    language, likelihood = "en", 1.0
    if model.model.is_multilingual:
        language, likelihood, _ = model.detect_language(passages[0])
    style = _CHINESE_STYLE if language == "zh" else None
    words = ""
    for passage in passages:
        # One retry, not five: a passage that Whisper stumbles on takes longest of all.
        segments, _ = model.transcribe(
            passage, language, initial_prompt=style, temperature=(0.0, 0.4)
        )
        # Babble gets past the voice detector, but is likelier no speech than any one language.
        words += "".join(part.text for part in segments if part.no_speech_prob < likelihood)
    words = words.strip()
    return with_chinese_punctuation(words) if style else words


def _decode(recording: Path) -> Iterator[Samples]:
    resampler = av.AudioResampler("flt", "mono", _RATE)
    length = 0
    with av.open(recording, container_options={"format_whitelist": _FORMATS}) as container:
        for frame in chain(container.decode(audio=0), [None]):  # None flushes the resampler
            for resampled in resampler.resample(frame):
                length += resampled.samples
                if length > MAX_MINUTES * 60 * _RATE:
                    raise JournalError(f"it is longer than {MAX_MINUTES} minutes")
                yield np.array(resampled.to_ndarray()[0], np.float32)


def _speech(audio: Samples) -> list[Samples]:
    """Only where someone speaks, cut at pauses. Given silence or noise, Whisper makes words up."""
    spans = get_speech_timestamps(audio, VadOptions(max_speech_duration_s=_WINDOW_SECONDS))
    passages, _ = collect_chunks(audio, spans, max_duration=_WINDOW_SECONDS)
    return [passage for passage in passages if passage.size]


def with_chinese_punctuation(words: str) -> str:
    """Whisper often writes Western or small marks next to Chinese characters."""
    marks = r"(?<=[一-鿿])[,﹐﹑?!;:] ?|[,﹐﹑?!;:] ?(?=[一-鿿])"
    return re.sub(marks, lambda mark: mark[0].strip().translate(_FULL_WIDTH), words)
