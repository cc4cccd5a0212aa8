"""Times a model folder under Python's `onnxruntime` and `tokenizers`, as the peer of Errant's BenchmarkDecision.

Reads a JSON list of {"state", "questions"} from standard input, and prints each one's choice and its time in seconds.
Like Errant, it uses one thread, tokenises each piece once, and asks all rotations and side questions in one batch.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

TYPES = ["choice", "score", "noul"]


class Model:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(folder / "laya.onnx", options, providers=["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer" / "tokenizer.json"))
        self.temperature = json.loads((folder / "laya_config.json").read_text())["temperature"][0]
        self.cls, self.sep, self.pad, self.mask = (self.tokenizer.get_vocab()[f"[{name}]"] for name in ("CLS", "SEP", "PAD", "MASK"))

    def tokens(self, text: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def choose(self, state: str, questions: dict[str, Any]) -> int:
        """The first question is the choice. These texts are too short to need cutting."""
        tail = [self.sep, *self.tokens(state), self.sep]
        rows: list[tuple[list[int], list[int], int]] = []
        for question in questions.values():
            criteria = question["criteria"]
            pairs = criteria.items() if isinstance(criteria, dict) else ((f"level {i}", text) for i, text in enumerate(criteria))
            spans = [[self.mask, *self.tokens(f" {label}: {text}")] for label, text in pairs]
            head = [self.cls, *self.tokens(f"{question['type']} question: {question['instructions']}"), self.sep]
            for turn in range(len(spans) if question["type"] == "choice" else 1):
                ids, markers = list(head), []
                for span in spans[turn:] + spans[:turn]:
                    markers.append(len(ids))
                    ids += span
                rows.append((ids + tail, markers, TYPES.index(question["type"])))
        batch = np.full((len(rows), max(len(row[0]) for row in rows)), self.pad, np.int64)
        places = np.zeros((len(rows), max(len(row[1]) for row in rows)), np.int64)
        for i, (ids, markers, _) in enumerate(rows):
            batch[i, : len(ids)], places[i, : len(markers)] = ids, markers
        feed = {
            "input_ids": batch,
            "attention_mask": (batch != self.pad).astype(np.int64),
            "marker_pos": places,
            "marker_mask": places > 0,
            "qtype": np.array([row[2] for row in rows], np.int64),
        }
        n = len(rows[0][1])
        logits = self.session.run(["logits"], feed)[0][:n, :n] / self.temperature
        odds = np.exp(logits - logits.max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        return int(np.argmax(sum(np.roll(odds[turn], turn) for turn in range(n))))


def main() -> None:
    model, results = Model(Path(sys.argv[1])), []
    for prompt in json.load(sys.stdin):
        began = time.perf_counter()
        choice = model.choose(prompt["state"], prompt["questions"])
        results.append({"choice": choice, "seconds": time.perf_counter() - began})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
