"""When the loop does its slow work, through the pins."""

from types import SimpleNamespace

from scorekeeper.housekeeping import PAUSE_MS
from scorekeeper.storage.journal import PAGE_RECORDS


def fill_a_page(table):
    """Quickly, so that no pause lets the page be archived."""
    table.wait(2 * PAUSE_MS)
    for number in range(PAGE_RECORDS):
        table.press("N", "won" if number % 2 else "hearts")
        table.wait(100)
    assert table.app.journal.last == PAGE_RECORDS


def is_archived(folder):
    return b"N won" in (folder / "flash/log/0").read_bytes()


def test_archiving_waits_for_a_pause_and_then_takes_many_passes(table, tmp_path):
    fill_a_page(table)
    table.wait(PAUSE_MS - 500)
    assert not is_archived(tmp_path)
    steps, step = [], table.app.journal.tidy_step
    table.app.journal.tidy_step = lambda: steps.append(table.now_ms()) or step()
    table.wait(1000)
    assert is_archived(tmp_path) and not table.app.journal.needs_archiving
    assert len(set(steps)) == len(steps) > 1


def test_a_key_that_is_down_holds_the_archiving_back(table, tmp_path):
    fill_a_page(table)
    table.wait(PAUSE_MS - 500)
    table.set_key("E", "won", True)
    table.wait(3000)
    assert not is_archived(tmp_path)


def test_garbage_is_collected_once_after_an_entry_shows_and_never_under_a_key(table):
    heap = table.app.housekeeping.heap = SimpleNamespace(collect=lambda: None, mem_free=lambda: 1)
    table.wait(10_000)
    shown = []
    heap.collect = lambda: shown.append(table.shows("N")[-1])
    table.set_key("S", "clubs", True)
    table.press("E", "all5")
    assert (table.app.journal.last, shown) == (1, [])
    table.set_key("S", "alone", True)  # an overlap, so that the press enters nothing
    table.run(200)
    assert shown == ["2"]


def test_a_calls_garbage_waits_for_the_end_of_its_hand(table):
    heap = table.app.housekeeping.heap = SimpleNamespace(collect=lambda: None, mem_free=lambda: 1)
    table.wait(10_000)
    collected_after = []
    heap.collect = lambda: collected_after.append(table.app.journal.last)
    for key in ("hearts", "alone", "won"):
        table.press("E", key)
        table.wait(1000)
    assert collected_after == [3]


def test_the_garbage_of_long_passes_is_collected_long_before_the_heap_is_full(table):
    free, collections = [60_000], []

    def collect():
        collections.append(free[0])
        free[0] = 60_000

    table.app.housekeeping.heap = SimpleNamespace(collect=collect, mem_free=lambda: free[0])
    table.wait(1000)
    collections.clear()
    for _ in range(60):
        table.clock.sleep_ms(10)
        free[0] -= 1500
        table.run(12)
    assert len(collections) == 3 and min(collections) > 30_000
