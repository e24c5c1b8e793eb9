import numba
import pytest

from mastermind.engine.kernels import jit


def double(number):
    return 2 * number


def load_kernel():
    """Run the kernel as a new process would, and tell whether it came from the cache."""
    kernel = jit.kernel(double)
    assert kernel(21) == 42
    return bool(kernel.stats.cache_hits)


def zeroed_in_the_middle(data):
    third = len(data) // 3
    return data[:third] + bytes(64) + data[third + 64 :]


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-40], lambda data: data[::-1], zeroed_in_the_middle],
    ids=["emptied", "truncated", "garbage", "zeroed"],
)
def test_a_damaged_cache_file_heals(tmp_path, monkeypatch, files, damage):
    monkeypatch.setattr(jit, "_CACHE", str(tmp_path))
    assert not load_kernel()
    (path,) = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert not load_kernel()
    assert load_kernel()
