"""A seed gives the same results on any number of threads or workers, and work can be stopped."""

import _thread
import threading
import tracemalloc
from concurrent.futures import Future, ThreadPoolExecutor

import dominion_math as dm
import pytest
from distributed import Client, LocalCluster
from dominion_math import steps
from dominion_math.support import parallel, progress

dm.define_card("Anvil Hall", 4, "Action", [steps.draw(2), steps.coins(1)])  # known here, but not to a worker
PLAYERS = ["Province; Gold; Anvil Hall if owned(Anvil Hall) < 2; Silver", "Province; Witch; Gold; Silver"]


def test_threads_do_not_change_the_results():
    one = dm.simulate(PLAYERS, 30_001, seed=7, threads=1)
    assert dm.simulate(PLAYERS, 30_001, seed=7, threads=5) == one
    with ThreadPoolExecutor(3) as pool:
        assert dm.simulate(PLAYERS, 30_001, seed=7, executor=pool) == one
    assert dm.simulate(PLAYERS, 30_001, seed=8).wins != one.wins


def test_a_cluster_that_loses_a_worker_gives_the_same_results():
    expected = dm.simulate(PLAYERS, 400_000, seed=7)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:

        class Saboteur:
            """Passes tasks on, and kills a worker's process once it has been given some."""

            submitted = 0

            def submit(self, *task):
                future = client.submit(*task)
                self.submitted += 1
                if self.submitted == 3:
                    next(iter(cluster.workers.values())).process.process._process.kill()
                return future

        doomed = next(iter(cluster.workers.values())).worker_address
        saboteur = Saboteur()
        assert dm.simulate(PLAYERS, 400_000, seed=7, executor=saboteur) == expected
        assert saboteur.submitted >= 3
        assert doomed not in client.nthreads()
        assert dm.simulate(PLAYERS, 1_000, seed=1, executor=client) == dm.simulate(PLAYERS, 1_000, seed=1)


def test_closing_a_run_on_a_cluster_does_not_cancel_its_twin():
    options = {"n_workers": 1, "processes": False, "host": "tcp://127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        one, twin = (parallel.starmap(pow, [(2, n) for n in range(4)], None, client) for _ in range(2))
        assert next(one) == next(twin) == 1
        one.close()
        assert list(twin) == [2, 4, 8]


def test_a_slow_task_is_awaited_without_the_executors_own_timeout():
    class Touchy(Future):
        def result(self, timeout=None):
            assert timeout is None
            return super().result()

    class Slow:
        def submit(self, function, *task):
            future = Touchy()
            threading.Timer(2 * parallel.PATIENCE, future.set_result, [function(*task)]).start()
            return future

    assert list(parallel.starmap(pow, [(2, n) for n in range(3)], None, Slow())) == [1, 2, 4]


def test_an_endless_run_stops_on_interrupt_and_keeps_its_memory_small():
    dm.simulate(PLAYERS, 1)
    timer = threading.Timer(1, _thread.interrupt_main)
    tracemalloc.start()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        dm.simulate(PLAYERS, 10**11, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    timer.join()
    assert peak < 20e6


def test_long_work_shows_progress_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DELAY", 0)
    dm.simulate(PLAYERS, 1_000)
    assert capsys.readouterr().err == ""
    monkeypatch.delenv("DOMINION_MATH_QUIET")
    dm.simulate(PLAYERS, 1_000)
    assert "Simulating" in capsys.readouterr().err
