"""Fetch a SmolLM model from Hugging Face, and write it as a GGUF file for llama-server or Ollama.

Usage: python smollm2_gguf.py 135M|360M|1.7B|3B OUT.gguf

3B is SmolLM3, which can think. The others are SmolLM2's instruct models. It needs the packages in
requirements.txt, and not PyTorch.
"""

import json
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

Weights = NDArray[np.float32]

SMOLLM3 = "HuggingFaceTB/SmolLM3-3B"


def read_tensors(path: Path) -> Iterator[tuple[str, Weights]]:
    """Yield the tensors of a safetensors file. NumPy has no bfloat16, which is half of a float32."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name == "__metadata__":
            continue
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}, and only BF16 is handled")
        begin, end = entry["data_offsets"]
        halves = np.frombuffer(data, "<u2", (end - begin) // 2, start + begin)
        yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def pair_rotations(weights: Weights, heads: int) -> Weights:
    """Reorder a head's rows: Hugging Face rotates its two halves, and llama.cpp neighbouring pairs."""
    rows, columns = weights.shape
    return weights.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, columns)


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]) -> None:
    """Describe the byte-level BPE tokenizer."""
    added = tokenizer["added_tokens"]
    ids: dict[str, int] = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    tokens = sorted(ids, key=ids.__getitem__)
    types = {t["content"]: gguf.TokenType.CONTROL if t["special"] else gguf.TokenType.USER_DEFINED for t in added}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe" if config["model_type"] == "smollm3" else "smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([types.get(t, gguf.TokenType.NORMAL) for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def convert(repository: str, out: Path) -> None:
    """Write the model with 8-bit weights. The file appears only when it is whole."""

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(repository, name))

    def load(name: str) -> Any:
        return json.loads(fetch(name).read_bytes())

    config = load("config.json")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    partial = out.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, config["model_type"])
    writer.add_name(repository)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_tokenizer(writer, load("tokenizer.json"), config)
    if repository == SMOLLM3:
        template = fetch("chat_template.jinja").read_text(encoding="utf-8")
        files = sorted(set(load("model.safetensors.index.json")["weight_map"].values()))
    else:
        template, files = load("tokenizer_config.json")["chat_template"], ["model.safetensors"]
    writer.add_chat_template(template)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in chain.from_iterable(read_tensors(fetch(file)) for file in files):
        part = name.split(".")[-2]
        ordered = pair_rotations(weights, heads[part]) if part in heads else weights
        kind = gguf.GGMLQuantizationType.Q8_0 if ordered.ndim == 2 else gguf.GGMLQuantizationType.F32
        renamed = names.get_name(name, try_suffixes=[".weight"]) or sys.exit(f"{name} is no tensor of a llama model")
        writer.add_tensor(renamed, gguf.quantize(ordered, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(out)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    size, out = sys.argv[1:]
    convert(SMOLLM3 if size == "3B" else f"HuggingFaceTB/SmolLM2-{size}-Instruct", Path(out))
