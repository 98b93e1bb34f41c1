"""Fit the interpreter to a short process that makes many arrays and little cyclic garbage."""

import atexit
import gc


def tune_process() -> None:
    # Collections during the imports and at exit take a tenth of a short file's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once glibc has freed a block this large, it reuses smaller ones instead of mapping each anew.
    bytes(31 * 2**20)
