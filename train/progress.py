"""What both of the bundled model's trainings share: keeping their place, and using the processor's fastest numbers."""

from pathlib import Path
from typing import Any

import torch


def restore(checkpoint: Path | None, parts: list[Any]) -> None:
    """Gives a network, its optimiser and so on the states that a checkpoint has, if there is one."""
    if checkpoint and checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)


def keep(checkpoint: Path | None, parts: list[Any]) -> None:
    if checkpoint:
        torch.save([part.state_dict() for part in parts], checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)


def fastest() -> torch.autocast:
    """Half-width numbers are several times faster on a processor that has them, and much slower on one that does not."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
