"""Rehearses a count on Dask: fleet.py N KILLS [--apart].

It prints TAP, and needs a network namespace.
Workers are killed KILLS times and the client twice. One worker freezes, and one joins late. With
--apart each worker has a network namespace of its own, which needs root.
"""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import nqueens

n, kills, apart = int(sys.argv[1]), int(sys.argv[2]), "--apart" in sys.argv
host = "10.77.0.1" if apart else "127.0.0.1"
address = f"tcp://{host}:8786"
journal = Path("fleet.journal")
children = []


def start(*words, **more):
    with open("fleet.log", "a") as log:
        children.append(subprocess.Popen(words, **{"stderr": log, "stdout": log, **more}))
    return children[-1]


def shell(text):
    subprocess.run(text, shell=True, check=True)


def start_worker(name):
    i = len(children)
    words = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--name", f"{name}-{i}"]
    words += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--memory-limit", "2GiB"]
    if not apart:
        return start(*words)
    setup = (
        f"read _; ip link set lo up; ip addr add 10.77.0.{i + 2}/24 dev in{i}; ip link set in{i} up"
    )
    worker = start(
        "unshare", "--net", "sh", "-c", f'{setup}; exec "$@"', "-", *words, stdin=subprocess.PIPE
    )
    while os.readlink(f"/proc/{worker.pid}/ns/net") == os.readlink("/proc/self/ns/net"):
        time.sleep(0.01)
    shell(f"ip link add out{i} master hub up type veth peer name in{i} netns {worker.pid}")
    worker.stdin.close()
    return worker


def start_client():
    words = ["-m", "nqueens", "distribute", str(n), address, "--checkpoint", journal]
    return start(sys.executable, *words, stdout=subprocess.PIPE)


def recorded():
    lines = journal.read_text().split("\n")[:-1] if journal.exists() else []
    return [line.split()[1] for line in lines if line.startswith("chunk")]


def wait_for_records():
    """Of a fortieth of the chunks, so that the mishaps fall well inside the run."""
    before, deadline = len(recorded()), time.monotonic() + 200
    while len(recorded()) <= before or len(recorded()) - before < needed() // 40:
        assert time.monotonic() < deadline and client.poll() is None, Path("fleet.log").read_text()
        time.sleep(0.1)


def needed():
    return int(journal.read_text().partition("chunks=")[2].split()[0])


try:
    if apart:
        shell(f"ip link add hub up type bridge; ip addr add {host}/24 dev hub")
    start(sys.executable, "-m", "distributed.cli.dask_scheduler", "--host", host, "--no-dashboard")
    workers = [start_worker("early"), start_worker("early")]
    client = start_client()
    random.seed(1)
    for turn in range(kills):
        wait_for_records()
        workers.pop(random.randrange(len(workers))).kill()
        workers.append(start_worker("again"))
        if turn in (0, kills - 1):
            client.kill()
            client.wait()
            client = start_client()
    wait_for_records()
    workers[0].send_signal(signal.SIGSTOP)
    start_worker("late")
    count = client.communicate(timeout=3000)[0]
    writers = [row.writer for row in nqueens.status(journal).writers]
    for passed, name in [
        (client.returncode == 0 and int(count) == nqueens.known_count(n), "the count is right"),
        (len(recorded()) == len(set(recorded())) == needed(), "each chunk has one record"),
        (any("label=late" in writer for writer in writers), "a late worker is credited"),
    ]:
        print("ok" if passed else "not ok", "-", name)
finally:
    for child in children:
        child.kill()
