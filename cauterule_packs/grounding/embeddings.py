"""Sentence embeddings, from the `embeddings` extra. The model is downloaded only when the user asks."""

import functools
import importlib.util
import os
from pathlib import Path
from typing import Any

from cauterule_packs.errors import CauterError
from cauterule_packs.progress import paused
from cauterule_packs.text import one_line, printable

MODEL = "Xenova/all-MiniLM-L6-v2"
VARIABLE = "CAUTER_EMBEDDINGS"  # a folder with the model's files, or `off`

_FILES = ("tokenizer.json", "onnx/model.onnx")
_LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_NO_EXTRA = "the `embeddings` extra is not installed. Install cauterule-packs[embeddings]"
_MOST_TOKENS = 128


class Embedder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._vectors: dict[str, Any] = {}

    def similarity(self, one: str, other: str) -> float:
        """The cosine, from 0 to 1."""
        return min(max(float(self._vector(one) @ self._vector(other)), 0.0), 1.0)

    def _vector(self, text: str) -> Any:
        import numpy

        if text not in self._vectors:
            tokenizer, session = self._model
            # Padding is cut off here, since the call that turns it off differs between versions of the library.
            encoding = tokenizer.encode(printable(text[:2000]))
            ids = numpy.array([encoding.ids[: min(sum(encoding.attention_mask), _MOST_TOKENS)]], dtype=numpy.int64)
            feed = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
            mean = session.run(None, feed)[0][0].mean(axis=0)
            self._vectors[text] = mean / numpy.linalg.norm(mean)
        return self._vectors[text]

    @functools.cached_property
    def _model(self) -> tuple[Any, Any]:
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are short, and learning runs behind the user's work
        vocabulary, weights = (str(self.folder / name) for name in _FILES)
        try:
            tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
            session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower base class
            raise CauterError(
                f"{self.folder}: the embedding model cannot be loaded: {one_line(str(error), 200)}. "
                f"Download it again, or set {VARIABLE}=off."
            ) from error
        return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer, session  # a step new in 1.0


def local_embedder() -> Embedder | None:
    """Never touches the network."""
    chosen = os.environ.get(VARIABLE)
    if chosen == "off" or not _has_extra():
        return None
    if chosen:
        if absent := [name for name in _FILES if not Path(chosen, name).is_file()]:
            raise CauterError(f"{VARIABLE} names {chosen}, which has no {absent[0]}. Name a copy of {MODEL}, or `off`.")
        return _embedder(Path(chosen))
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name) for name in _FILES]
    return _embedder(Path(str(paths[0])).parent) if all(isinstance(path, str) for path in paths) else None


def why_no_embedder() -> str:
    if os.environ.get(VARIABLE) == "off":
        return f"{VARIABLE} is off"
    return "the embedding model is not downloaded. Add --download once (90 MB)" if _has_extra() else _NO_EXTRA


def download() -> None:
    if not _has_extra():
        raise CauterError(f"{_NO_EXTRA}, and try again.")
    from huggingface_hub import hf_hub_download

    try:
        for name in _FILES:
            with paused():  # it draws a bar of its own
                hf_hub_download(MODEL, name)
    except OSError as error:
        raise CauterError(
            f"{MODEL} could not be downloaded from Hugging Face: {one_line(str(error), 200)} "
            f"Check the connection, or set {VARIABLE} to a folder with a copy."
        ) from error


_embedder = functools.cache(Embedder)


def _has_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in _LIBRARIES)
