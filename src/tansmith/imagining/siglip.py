"""The image-text model of the `imagine` extra, which puts pictures and words in one space."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from tansmith.imagining.portraits import Pieces, portraits
from tansmith.model.errors import InputError

_SIZE = 160  # half the pixels that it was made for, which plain silhouettes do not miss
_SHARE, _BATCH, _TOKENS = 0.8, 16, 64


class Siglip:
    def __init__(self, source: str) -> None:
        """`source` is a name on the Hugging Face Hub, or a folder."""
        # Half floats are three times as fast on a processor that has them, and far slower on any other.
        self._kind = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
        transformers.logging.set_verbosity_error()
        try:
            self._model = transformers.AutoModel.from_pretrained(source, dtype=self._kind).eval()
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        except Exception as error:  # the hub, the files and the weights each have errors of their own
            cause = str(error).strip().partition("\n")[0]
            where = "folder" if Path(source).is_dir() else "model"
            raise InputError(f"cannot load the {where} {source}: {cause}") from None
        if self._model.config.model_type != "siglip":
            raise InputError(f"{source} is a {self._model.config.model_type} model, and not SigLIP")

    def read(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector of length 1 for each word."""

        def some(first: int) -> torch.Tensor:
            prompts = [f"a silhouette of a {word.lower()}" for word in words[first : first + _BATCH]]
            tokens = self._tokenizer(
                prompts, padding="max_length", max_length=_TOKENS, truncation=True, return_tensors="pt"
            )
            return torch.as_tensor(self._model.text_model(tokens["input_ids"]).pooler_output)

        return _vectors(some, len(words))

    def see(self, figures: Sequence[Pieces]) -> NDArray[np.float32]:
        """A vector of length 1 for each figure, drawn black on white."""

        def some(first: int) -> torch.Tensor:
            grey = torch.from_numpy(1 - 2 * portraits(figures[first : first + _BATCH], _SIZE, _SHARE))
            pixels = grey[:, None].expand(-1, 3, -1, -1).to(self._kind)
            return torch.as_tensor(
                self._model.vision_model(pixels, interpolate_pos_encoding=True).pooler_output
            )

        return _vectors(some, len(figures))


def _vectors(batch: Callable[[int], torch.Tensor], count: int) -> NDArray[np.float32]:
    with torch.inference_mode():
        joined = torch.cat([batch(first) for first in range(0, count, _BATCH)]).float()
        return np.asarray(torch.nn.functional.normalize(joined).numpy(), np.float32)
