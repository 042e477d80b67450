"""Converts a model, as its makers publish it, to 4-bit weights for ONNX Runtime. It runs in a process of its own."""

import sys
from types import SimpleNamespace
from typing import Any

import torch
from onnxruntime_genai.models import builder

_BLOCK = 32  # weights that share one scale


def _rounded(weight: Any, bits: int) -> SimpleNamespace:
    """A matrix in the layout of ONNX Runtime's MatMulNBits."""
    rows, columns = weight.shape
    middle = 2 ** (bits - 1)
    codes, scales = [], []
    for part in weight.detach().split(128):
        blocks = torch.nn.functional.pad(part.float(), (0, -columns % _BLOCK)).unflatten(1, (-1, _BLOCK))
        least, most = blocks.amin(-1, keepdim=True), blocks.amax(-1, keepdim=True)
        # There is one more step below zero than above, and the largest weight gets it.
        scale = torch.where(most > -least, most, least) / -middle
        code = ((blocks / scale).nan_to_num_().round_() + middle).clamp_(0, 2 * middle - 1).to(torch.uint8)
        codes.append(code[..., ::2] | code[..., 1::2] << 4 if bits == 4 else code)
        scales.append(scale.flatten())
    return SimpleNamespace(
        qweight=torch.cat(codes),
        scales=torch.cat(scales),
        bits=bits,
        group_size=_BLOCK,
        in_features=columns,
        out_features=rows,
    )


def build(source: str, target: str) -> None:
    # Left to itself, the builder holds the whole model in 32 bits before it rounds it, which takes more memory than a
    # small machine has. So it is handed each matrix already rounded.
    add_matrix = builder.Model.make_matmul_nbits

    def add_rounded(model: Any, matrix: Any, name: str, *rest: Any, **options: Any) -> Any:
        bits = 8 if "lm_head" in name else 4  # the matrix that chooses each word suffers most from rounding
        return add_matrix(model, _rounded(matrix.weight, bits), name, *rest, **options)

    builder.Model.make_matmul_nbits = add_rounded
    builder.Model.to_nbits = lambda model: model.model
    # Every fourth layer of SmolLM3 has no positions, and the builder fails in trying to give it some.
    builder.SmolLM3Model.make_attention_qk_rope = lambda model, layer, **options: (
        builder.Model.make_attention_qk_rope(model, layer, **options) if model.no_rope_layers[layer] else ("", "")
    )
    arguments = ("", source, target, "int4", "cpu", f"{target}/scratch")
    options = ["prune_lm_head=true", "shared_embeddings=false", "hf_token=false"]
    builder.create_model(*arguments, **builder.parse_extra_options(*arguments, options))


if __name__ == "__main__":
    build(*sys.argv[1:])
