"""This binary min-heap lives at the front of an array, since Numba's own would allocate a list."""

from mastermind.engine.codes import Ints
from mastermind.engine.kernels.jit import inline


@inline
def push(heap: Ints, size: int, item: int) -> None:
    """Add to a heap of `size` items."""
    while size and heap[(size - 1) >> 1] > item:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size] = item


@inline
def pop(heap: Ints, size: int) -> int:
    """Take the least of `size` items."""
    least: int = heap[0]
    size -= 1
    item, hole = heap[size], 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= item:
            break
        heap[hole], hole = heap[child], child
    heap[hole] = item
    return least
