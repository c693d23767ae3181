"""Runs the encoder: a multilingual MPNet, on ONNX Runtime."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import sentencepiece
from numpy.typing import NDArray

from journal_bot.encoder.files import GRAPH, PIECES, ROW, TABLE, WIDTH
from journal_bot.errors import JournalError

MOST_TOKENS = 254
MOST_CHARACTERS = 16 * MOST_TOKENS  # no token is longer
_BATCH = 64
_REMEMBERED_TOKENS = 1024  # 6 MB of states
_START, _END, _UNKNOWN = 0, 2, 3
_HALF_WEIGHT_AT = 0.002  # a token this frequent counts half in the mean
_MARK_WEIGHT = 0.2


@dataclass(frozen=True)
class Encoded:
    """One pass over a text. Each array has a row for each token, and a mark at either end."""

    spans: NDArray[np.int64]  # its start and end in the text
    states: NDArray[np.float32]  # after an early layer and after the last, side by side
    weights: NDArray[np.float32]  # less for a frequent token

    def pooled(self, without: Sequence[tuple[int, int]] = ()) -> NDArray[np.float32]:
        """One vector for the text, less these parts of it unless they are all that it has."""
        weights = self.weights.copy()
        for start, end in without:
            weights[1:-1][(self.spans[1:-1, 1] > start) & (self.spans[1:-1, 0] < end)] = 0
        if not weights[1:-1].any():
            weights = self.weights
        pooled: NDArray[np.float32] = weights @ self.states[:, WIDTH:] / weights.sum()
        return pooled


class Encoder:
    """Safe to call from several threads. It reads the first MOST_TOKENS of a text."""

    def __init__(self, folder: Path, tuning: Mapping[str, NDArray[Any]]) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to Microsoft by default
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 2
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle is idle
        options.enable_cpu_mem_arena = False  # it would keep the peak of the longest text
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        try:
            self._pieces = sentencepiece.SentencePieceProcessor(str(folder / PIECES))
            self._graph = onnxruntime.InferenceSession(
                folder / GRAPH, options, ["CPUExecutionProvider"]
            )
            # Read by the row and not mapped, so that none of it counts as this process's memory.
            self._table = (folder / TABLE).open("rb", buffering=0)
            self._rows([len(self._pieces)])  # the last one, which a file cut short lacks
        except Exception:  # ONNX Runtime's errors share no other base
            raise JournalError(f"The language model is damaged. Delete {folder}.") from None
        self._tuning = {name: array.astype(np.float32) for name, array in tuning.items()}
        self._lock = threading.Lock()
        self._recent: dict[str, Encoded] = {}

    def encode(self, text: str) -> Encoded:
        text = text[:MOST_CHARACTERS]
        with self._lock:
            encoded = self._recent.get(text)
        encoded = encoded or self._run(text)
        with self._lock:
            self._recent.pop(text, None)
            self._recent[text] = encoded
            tokens = sum(len(each.spans) for each in self._recent.values())
            while tokens > _REMEMBERED_TOKENS:
                tokens -= len(self._recent.pop(next(iter(self._recent))).spans)
        return encoded

    def encode_all(self, texts: Iterable[str]) -> Iterator[Encoded]:
        """For bulk work: on two cores, and not remembered."""
        waiting = iter(texts)
        with ThreadPoolExecutor(2) as pool:
            while batch := [text[:MOST_CHARACTERS] for text in islice(waiting, _BATCH)]:
                yield from pool.map(self._run, batch)

    def split(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """A text's pieces, and where each one is."""
        # A lone surrogate becomes one "?", so that places stay right.
        sound = text.encode(errors="replace").decode()
        found = self._pieces.encode(sound, return_type="offset_mapping")
        return found["ids"], found["offsets"]

    def _run(self, text: str) -> Encoded:
        pieces, spans = self.split(text)
        pieces, spans = pieces[:MOST_TOKENS], spans[:MOST_TOKENS]
        # The model's ids are sentencepiece's plus one.
        ids = [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]
        with self._lock:
            rows = self._rows(ids)
        positions = np.arange(len(ids), dtype=np.int64)
        [states] = self._graph.run(None, {"tokens": rows, "positions": positions} | self._tuning)
        frequencies = np.exp([self._pieces.get_score(piece) for piece in pieces])
        weights = _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + frequencies)
        end = spans[-1][1] if spans else 0
        return Encoded(
            np.array([(0, 0), *spans, (end, end)], np.int64),
            states,
            np.array([_MARK_WEIGHT, *weights, _MARK_WEIGHT], np.float32),
        )

    def _rows(self, ids: list[int]) -> NDArray[np.float32]:
        row = np.dtype(ROW)
        read = bytearray()
        for id in ids:
            self._table.seek(id * row.itemsize)
            read += self._table.read(row.itemsize)
        rows = np.frombuffer(read, row, len(ids))
        scaled: NDArray[np.float32] = rows["values"] * rows["scale"][:, None]
        return scaled
