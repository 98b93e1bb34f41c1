"""Fuzz one reader with atheris. Anything but a result or a CollolintError is a fault.

    python fuzz/run.py TARGET [libFuzzer's options, such as -max_total_time=60]

TARGET is a format's name, or one of incremental, decode, notebook, word and model.
"""

import random
import re
import sys
from contextlib import suppress
from pathlib import Path

import atheris

HERE = Path(__file__).parent


def mutate_model(data: bytes, max_size: int, seed: int) -> bytes:
    """Nearly every blind change breaks the index's JSON, so most are to a number or an array."""
    choices = random.Random(seed)
    numbers = list(re.finditer(rb"\d+", data.partition(b"\0")[0]))
    if not numbers or choices.random() < 0.2:
        return atheris.Mutate(data, max_size)
    start, end = choices.choice(numbers).span()
    if choices.random() < 0.5:
        return data[:start] + b"%*d" % (end - start, choices.randrange(10)) + data[end:]
    start = choices.randrange(numbers[-1].end(), len(data) + 1)
    return (data[:start] + choices.randbytes(1) + data[start + 1 :])[:max_size]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    name, *options = sys.argv[1:]
    with atheris.instrument_imports(include=["collolint"]):
        from targets import target

        from collolint.errors import CollolintError

        run, seeds = target(name)
        run(seeds[0])  # Formats are imported on first use.

    def run_one(data: bytes) -> None:
        with suppress(CollolintError):
            run(data)

    corpus = HERE.parent / "build" / "fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    defaults = ["-timeout=10", f"-dict={HERE / 'markup.dict'}", f"-artifact_prefix={corpus}-"]
    mutator = {"custom_mutator": mutate_model} if name == "model" else {}
    atheris.Setup([sys.argv[0], *defaults, *options, str(corpus)], run_one, **mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
