from hypothesis import given
from hypothesis import strategies as st

from reference.splitmix import SplitMix


def test_the_stream_is_splitmix64():
    rng = SplitMix(0)
    words = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [rng.next() for _ in words] == words
    assert SplitMix(0).below(1000) == words[0] % 1000
    assert SplitMix(0).random() == (words[0] >> 11) / 2**53


@given(st.integers(0, 2**64 - 1), st.integers(0, 9), st.integers(1, 2**63 - 1))
def test_arrays_equal_single_draws(seed, count, n):
    many, one = SplitMix(seed), SplitMix(seed)
    assert many.words(count).tolist() == [one.next() for _ in range(count)]
    assert many.integers(n, count).tolist() == [one.below(n) for _ in range(count)]
    assert many.floats(2, count).ravel().tolist() == [one.random() for _ in range(2 * count)]
    assert many.next() == one.next()


def test_a_shuffle_is_fisher_yates():
    for n in (0, 1, 2, 30):
        rng, items = SplitMix(n), list(range(n))
        for i in range(n - 1, 0, -1):
            j = rng.below(i + 1)
            items[i], items[j] = items[j], items[i]
        assert SplitMix(n).permutation(n) == items


def test_between_includes_both_ends():
    rng = SplitMix(1)
    assert {rng.between(-1, 2) for _ in range(100)} == {-1, 0, 1, 2}
