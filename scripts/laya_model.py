"""Builds a model folder with the `laya` package's own classes and random weights, to test and time Errant's `local` brain.

Beside the model it writes vectors.json: what `tokenizers` and `laya` make of some texts and questions.
"""

import argparse
import json
import os
import random
import shutil
import warnings
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import torch
from huggingface_hub import hf_hub_download
from laya.common import DecisionModel, build_sequence
from laya.onnx_agent import ONNXAgent
from tokenizers import AddedToken, Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import ModernBertConfig, ModernBertModel

SPECIALS = {"cls_token": "[CLS]", "sep_token": "[SEP]", "pad_token": "[PAD]", "mask_token": "[MASK]"}
# Laya's English model has these sizes and temperatures.
LARGE = {"hidden_size": 1024, "num_hidden_layers": 28, "intermediate_size": 2624, "num_attention_heads": 16}
SMALL = {"hidden_size": 16, "num_hidden_layers": 2, "intermediate_size": 32, "num_attention_heads": 2, "initializer_range": 0.5}
CONFIG = {
    "max_len": 512,
    "head_max_len": 192,
    "temperature": [1.6369, 1.2514, 1.9834],
    "temperature_by_options": {"choice:2": 1.9064, "choice:3-5": 1.7602, "choice:6-10": 1.0, "choice:11+": 0.1006},
}
WORDS = (
    "the ghost is coming and a dot lies 12 steps north-east of you, so it's time; they've said we'll flee. I'd don't I'M "
    "Room 40 (3.14) costs $5 or 100% — “quoted” get:bronze_pickaxe [MASK] [SEP] [CLS] <|endoftext|> |||IP_ADDRESS||| [unused3]"
).split()
FOREIGN = "Zoë e\u0301 \u212b café naïve ß İ Привет γειά 世界 こんにちは 한국어 \u1112\u1161\u11ab".split(" ")
FOREIGN += "مرحبا नमस्ते ไทย 🙂 👩\u200d🚀 ½ ² Ⅷ ٣ \ufeff \u200b \x00 \x7f".split(" ")
SPACES = [" ", " ", "  ", "   ", " " * 24, " " * 25, " " * 50, "\t", "\n", "\r\n", "\u00a0", "\u3000", "\u2028", "\x85", "\x0b", "\x1c"]


def prose(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(WORDS, k=words))


def texts(dice: random.Random, each: int) -> dict[str, list[str]]:
    def nested(depth: int) -> Any:
        if depth == 0:
            return dice.choice([prose(dice, 2), dice.randint(-999, 99999), dice.random(), None, True])
        return {dice.choice(WORDS): [nested(depth - 1) for _ in range(dice.randint(1, 2))] for _ in range(dice.randint(1, 2))}

    def mixed(*pools: list[str]) -> str:
        return "".join(dice.choice(dice.choice(pools)) for _ in range(dice.randint(1, 12)))

    anything = [chr(dice.choice([dice.randrange(0x20, 0x3100), dice.randrange(0x1F300, 0x1F700)])) for _ in range(4 * each)]
    return {
        "prose": [prose(dice, dice.randint(0, 20)) for _ in range(each)],
        "json": [json.dumps(nested(2), indent=dice.choice([None, 1, 4]), ensure_ascii=False) for _ in range(each)],
        "whitespace": [mixed(WORDS, SPACES, SPACES) for _ in range(each)],
        "unicode": [mixed(FOREIGN, FOREIGN, anything, WORDS, SPACES) for _ in range(each)],
    }


def toy_tokenizer(path: Path) -> None:
    """Has Laya's pipeline and its kinds of added token, and is small enough to keep among the tests."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(vocab_size=600, initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    tokenizer.train_from_iterator([text for sort in texts(random.Random(0), 300).values() for text in sort], trainer)
    tokenizer.add_tokens([" " * n for n in range(24, 1, -1)] + ["|||IP_ADDRESS|||"])
    tokenizer.add_special_tokens([AddedToken(text, lstrip=text == "[MASK]", normalized=False) for text in SPECIALS.values()])
    tokenizer.save(str(path), pretty=False)


def export(folder: Path, sizes: dict[str, Any], tokens: int, pad: int) -> None:
    torch.manual_seed(1)
    ids = {"pad_token_id": pad, "bos_token_id": 0, "eos_token_id": 0, "cls_token_id": 0, "sep_token_id": 0}
    model = DecisionModel(ModernBertModel(ModernBertConfig(vocab_size=tokens, **ids, **sizes))).eval()
    with torch.no_grad():
        model.scorer[-1].weight.mul_(20)  # Or else every answer is near even, and a wrong temperature would not show.
    markers = torch.tensor([[3, 5, 7]] * 2)
    dummy = (torch.full((2, 17), 9), torch.ones(2, 17, dtype=torch.int64), markers, markers > 0, torch.zeros(2, dtype=torch.int64))
    free = torch.export.Dim.DYNAMIC
    program = torch.onnx.export(
        model,
        dummy,
        input_names=["input_ids", "attention_mask", "marker_pos", "marker_mask", "qtype"],
        output_names=["logits", "act_logits"],
        dynamic_shapes=[*[{0: free, 1: free}] * 4, {0: free}],
        opset_version=18,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    for part in (program.model.graph, *program.model.graph):
        part.metadata_props.clear()
    program.save(folder / "laya.onnx", external_data=True)


def questions(dice: random.Random) -> dict[str, dict[str, Any]]:
    def about(most: int) -> str | None:
        return prose(dice, dice.randint(1, most)) if dice.random() < 0.8 else None

    options, wordy = dice.choice([2, 3, 5, 6, 10, 11, 40, 60]), dice.choice([2, 6, 60])
    return {
        "choice": {
            "type": "choice",
            "instructions": prose(dice, dice.choice([3, 3, 150])),
            "criteria": {f"{dice.choice(WORDS)} {i}": about(wordy if options < 40 else 2) for i in range(options)},
        },
        "score": {"type": "score", "instructions": "How bad?", "criteria": [prose(dice, 2) for _ in range(dice.randint(2, 10))]},
        "noul": {"type": "noul", "instructions": prose(dice, 4), "criteria": {"false": about(3), "true": about(3)}},
    }


def vectors(folder: Path, tokenizer: Tokenizer, each: int) -> dict[str, Any]:
    dice, agent = random.Random(1), ONNXAgent(str(folder), onnx_path=str(folder / "laya.onnx"))
    cases = []
    for _ in range(max(each // 5, 1)):
        state, asked = prose(dice, dice.choice([1, 10, 30, 400])), questions(dice)
        answers = agent.system_one(state, asked)["answers"]
        rows = []
        for name, question in asked.items():
            ids, markers = build_sequence(agent.tok, state, agent._to_internal(question), CONFIG["max_len"], CONFIG["head_max_len"])
            criteria, answer = question["criteria"], answers[name]
            pairs = list(criteria.items()) if isinstance(criteria, dict) else [("", text) for text in criteria]
            odds = [1 - answer["noul"], answer["noul"]] if name == "noul" else list(answer["probabilities"].values())
            item = {**question, "id": name, "criteria": [{"label": label, "text": text} for label, text in pairs]}
            rows.append({"item": item, "ids": ids, "markers": markers, "odds": odds})
        cases.append({"state": state, "rows": rows})
    encoded = [
        {"sort": sort, "text": text, "ids": tokenizer.encode(text, add_special_tokens=False).ids}
        for sort, own in texts(dice, each).items()
        for text in own
    ]
    return {"texts": encoded, "cases": cases}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", choices=["toy", "small", "large"], help="small has Laya's tokenizer, and large its size too (1.7 GB)")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # One is that a temperature is clamped, which the vectors are meant to show.
    folder: Path = args.folder
    tokens = folder / "tokenizer" / "tokenizer.json"
    tokens.parent.mkdir(parents=True, exist_ok=True)
    if args.size == "toy":
        toy_tokenizer(tokens)
    else:
        shutil.copyfile(hf_hub_download("answerdotai/ModernBERT-large", "tokenizer.json"), tokens)  # Laya's encoder
    tokens.with_name("tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "PreTrainedTokenizerFast", **SPECIALS}))
    (folder / "rl_agent_config.json").write_text(json.dumps(CONFIG))
    tokenizer = Tokenizer.from_file(str(tokens))
    export(folder, LARGE if args.size == "large" else SMALL, tokenizer.get_vocab_size(), tokenizer.get_vocab()["[PAD]"])
    found = vectors(folder, tokenizer, {"toy": 50, "small": 1000, "large": 1}[args.size])
    (folder / "vectors.json").write_text(json.dumps(found, separators=(",", ":")))


if __name__ == "__main__":
    main()
