import gc
import threading

from sandbox.parsing import literal


def test_a_parse_survives_another_threads_that_begins_in_the_middle_of_it():
    """A garbage collection is where Python can switch threads while it builds a tree."""
    results = []
    other = threading.Thread(target=lambda: results.append(literal("[1]")))
    collections = iter(range(10**9))

    def interrupt(phase, _info):
        if phase == "start" and next(collections) == 3:
            other.start()
            other.join(0.2)  # it ends at once if nothing holds it back

    gc.collect()
    gc.callbacks.append(interrupt)
    try:
        assert literal(str([[[0]]] * 5000)) == [[[0]]] * 5000
    finally:
        gc.callbacks.remove(interrupt)
    other.join()
    assert results == [[1]]
