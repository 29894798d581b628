"""Fetches SmolLM2-1.7B-Instruct (Hugging Face TB, Apache 2.0) and converts it to GGUF Q4_0."""

import json
import sys
import threading
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy the bfloat16 that the weights are stored in)
import numpy
import platformdirs
from safetensors import safe_open

from maquette.agent.builtin.download import download

SOURCE = "https://huggingface.co/HuggingFaceTB/SmolLM2-1.7B-Instruct/resolve/main"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def small_model():
    cache = Path(platformdirs.user_cache_dir("maquette-evaluation"))
    target = cache / "SmolLM2-1.7B-Instruct-Q4_0.gguf"
    if not target.exists():
        for name in FILES:
            print(f"Fetching {name}", file=sys.stderr)
            download(f"{SOURCE}/{name}", cache / name, lambda *_: None, threading.Event())
        print("Converting to GGUF", file=sys.stderr)
        convert(cache, target.with_suffix(".part"))
        target.with_suffix(".part").replace(target)
        (cache / "model.safetensors").unlink()
    return target


def convert(source, target):
    config = json.loads((source / "config.json").read_bytes())
    heads, layers = config["num_attention_heads"], config["num_hidden_layers"]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")

    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    with safe_open(source / "model.safetensors", "numpy") as weights:
        for name in weights.keys():  # noqa: SIM118 (not a dict)
            values = weights.get_tensor(name).astype(numpy.float32)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                # llama.cpp pairs neighbouring rotary dimensions; the source pairs the two halves.
                values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
            kinds = gguf.GGMLQuantizationType
            kind = kinds.F32 if values.ndim == 1 else kinds.Q8_0 if "embed" in name else kinds.Q4_0
            writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
