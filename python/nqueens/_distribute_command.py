"""The command `nqueens distribute`, which is in Python because Dask is."""

import argparse
import importlib
import logging
import sys

from ._calls import Error, InputError, MismatchError
from ._distribute import distribute

USAGE, SYSTEM, MISMATCH, INTERRUPTED = 2, 4, 5, 130


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "nqueens distribute",
        description="Counts Q(N) on the workers of a Dask scheduler. The same command resumes. "
        "TLS is set up in Dask's own configuration.",
        epilog="example: nqueens distribute 26 tls://head:8786 --checkpoint q26.journal",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("n", metavar="N", type=int)
    add("address", metavar="ADDRESS", help="of the scheduler")
    add("--checkpoint", metavar="FILE", required=True, help="the journal to keep and resume from")
    add("--split", metavar="K", type=int, help="the join's chunks: 3, or 1 to confirm a count")
    arguments = parser.parse_args(words)
    # With no address, Dask would start a cluster of its own, and so open ports.
    if not arguments.address:
        parser.error("ADDRESS is empty")
    return arguments


def _fail(status: int, message: object) -> int:
    text = "".join(c if c.isprintable() else "?" for c in str(message))
    print(f"nqueens: {text}", file=sys.stderr)
    return status


def run(words: list[str]) -> int:
    arguments = _parse(words)
    try:
        dask = importlib.import_module("distributed")
    except ImportError:
        return _fail(
            SYSTEM, "this needs Dask's package 'distributed' (Debian: python3-distributed)"
        )
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("nqueens: %(message)s"))
    logging.getLogger("nqueens").addHandler(handler)
    logging.getLogger("nqueens").setLevel(logging.INFO)
    try:
        with dask.Client(arguments.address) as client:
            count = distribute(arguments.n, client, arguments.checkpoint, split=arguments.split)
            print(count, flush=True)
    except KeyboardInterrupt:
        return _fail(INTERRUPTED, "interrupted; the same command resumes")
    except MismatchError as error:
        return _fail(MISMATCH, error)
    except (InputError, ValueError) as error:
        return _fail(USAGE, error)
    except (Error, OSError) as error:
        return _fail(SYSTEM, error)
    return 0
