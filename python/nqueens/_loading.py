"""Loads the native module, and leaves the process as it was.

Under OMP_PLACES or OMP_PROC_BIND, libgomp pins the thread that loads it. Every process that Python
then started would have one CPU, and so would the program that `python -m nqueens` runs.
"""

import importlib
import os
import sys

if sys.platform == "linux":
    _cpus = os.sched_getaffinity(0)
    importlib.import_module("._native", __package__)
    if os.sched_getaffinity(0) != _cpus:
        os.sched_setaffinity(0, _cpus)
