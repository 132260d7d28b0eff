"""What a run times. A recipe holds numbers and names alone, so a stranger's is safe to follow."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .process import USAGE, Failure, Json, load_json

ENGINES = ("join", "backtrack")


@dataclass
class Recipe:
    repeat: int
    sizes: dict[str, list[int]]  # by engine, on one thread
    once_from: int  # this size and larger ones are not repeated
    kernel_size: dict[str, int]
    scale_size: dict[str, int]  # 0 until the machine has chosen
    scale_repeat: int
    threads: list[int]  # empty until the machine has chosen
    counter_sizes: list[int]
    list_size: int
    estimates: list[list[int]]  # n and seconds
    replay: list[int]  # n and workers
    ladder_size: int

    def to_json(self) -> Json:
        return {"format": 1, **asdict(self)}


def full() -> Recipe:
    return Recipe(
        repeat=3,
        sizes={"join": list(range(16, 23)), "backtrack": list(range(14, 19))},
        once_from=21,
        kernel_size={"join": 19, "backtrack": 17},
        scale_size={"join": 0, "backtrack": 0},
        scale_repeat=7,
        threads=[],
        counter_sizes=[13, 14, 15, 16],
        list_size=15,
        estimates=[[24, 30], [26, 60], [27, 60], [28, 90], [29, 90], [30, 90]],
        replay=[22, 256],
        ladder_size=15,
    )


def quick() -> Recipe:
    return Recipe(
        repeat=3,
        sizes={"join": [15, 16, 17, 18], "backtrack": [13, 14, 15, 16]},
        once_from=21,
        kernel_size={"join": 17, "backtrack": 15},
        scale_size={"join": 18, "backtrack": 16},
        scale_repeat=3,
        threads=[],
        counter_sizes=[11, 12, 13],
        list_size=13,
        estimates=[[22, 2]],
        replay=[18, 16],
        ladder_size=11,
    )


def _has_shape(value: Any, model: Any) -> bool:
    if isinstance(model, dict):
        return (
            isinstance(value, dict)
            and value.keys() == model.keys()
            and all(_has_shape(value[key], model[key]) for key in model)
        )
    if isinstance(model, list):
        item = model[0] if model else 0
        return isinstance(value, list) and all(_has_shape(each, item) for each in value)
    return type(value) is int and value >= 0


def load(folder: Path) -> Recipe:
    path = folder / "recipe.json"
    value = load_json(path)
    for key, model in full().to_json().items():
        if not _has_shape(value.get(key), model):
            raise Failure(USAGE, f"{path}: '{key}' is missing or malformed")
    recipe = Recipe(**{key: value[key] for key in asdict(full())})
    pairs = [*recipe.estimates, recipe.replay]
    if recipe.repeat < 1 or any(len(pair) != 2 for pair in pairs):
        raise Failure(USAGE, f"{path}: 'repeat', 'estimates' or 'replay' is malformed")
    if recipe.threads:
        parse_list(f"{path}: 'threads'", ",".join(map(str, recipe.threads)), 4096)
    return recipe


def parse_list(what: str, text: str, most: int) -> list[int]:
    """As nqueens reads a list of threads."""
    numbers: list[int] = []
    for item in text.split(","):
        match = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", item)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= most or set(numbers) & set(range(first, last + 1)):
            raise Failure(
                USAGE,
                f"{what} must list distinct numbers from 1 to {most}, "
                f"such as 1,2,4 or 1..8, not '{text}'",
            )
        numbers += range(first, last + 1)
    return sorted(numbers)
