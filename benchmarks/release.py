"""Time the simulator against the first release's. Run, in a clone: python benchmarks/release.py

Each version plays in a process of its own, and they take turns at short runs, so both meet the same noise.
A ratio is of the best CPU times: above 1, today's is faster. The first run of each includes compiling.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "ba16663"
ROUNDS = 20
ROOT = Path(__file__).parents[1]
MATCH_UPS = {  # a strategy, and the games in a run
    "Big Money": ("Province; Gold; Silver", 10_000),
    "Smithy": ("Province; Gold; Smithy if owned(Smithy) < 1; Silver", 10_000),
    "Wharf": ("Province; Gold; Wharf if owned(Wharf) < 2; Silver", 5_000),
    "Witch and Moat": ("Province; Witch if owned(Witch) < 2; Gold; Moat if owned(Moat) < 1; Silver", 3_000),
    "Militia": ("Province; Gold; Militia if owned(Militia) < 2; Silver", 3_000),
    "Remodel": ("Province; Gold; Remodel if owned(Remodel) < 2; Silver", 2_000),
}
ENGINES, ENGINE_GAMES = ("artisan", "bandit"), 2_000  # the release's winners in the chapter on kingdoms
WORKER = """
import sys, time, dominion_math as dm
for line in sys.stdin:
    games, text = line.split(" ", 1)
    began = time.process_time()
    dm.simulate([bytes.fromhex(text).decode()] * 2, int(games), seed=1, threads=1)
    print(time.process_time() - began, flush=True)
"""


def worker(library, cache):
    settings = os.environ | {
        "PYTHONPATH": str(library),
        "NUMBA_CACHE_DIR": os.environ.get("NUMBA_CACHE_DIR", cache),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, "-c", WORKER], env=settings, text=True, **pipes)


def seconds(process, text, games):
    print(games, text.encode().hex(), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "lib"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        runs, costs = dict(MATCH_UPS), []
        for board in ENGINES:
            path = ROOT / f"book/strategies/kingdoms/{board}-search.txt"
            runs[f"{board.title()} engine"] = path.read_text("utf-8"), ENGINE_GAMES
        with worker(Path(folder, "lib"), folder) as old, worker(ROOT / "lib", folder) as new:
            then, now = (seconds(process, "Gold", 1) for process in (old, new))
            print(f"First simulation: {now:.0f} s, against {then:.0f} s")
            for name, run in runs.items():
                rounds = [(seconds(old, *run), seconds(new, *run)) for _ in range(ROUNDS)]
                then, now = map(min, zip(*rounds, strict=True))
                costs.append(now / run[1])
                print(
                    f"{name}: {run[1] / now:,.0f} games a second, {then / now:.2f} of the release's rate;",
                    f"a game costs {costs[-1] / costs[0]:.1f} of Big Money",
                )


if __name__ == "__main__":
    main()
