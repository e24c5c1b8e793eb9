"""How a command that runs until it is stopped comes to a clean end."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block. The process is then on its way out, and ignores more."""
    _on_signals(_interrupt_once)
    with suppress(KeyboardInterrupt):
        try:
            yield
        finally:
            _on_signals(signal.SIG_IGN)


def _interrupt_once(number: int, frame: FrameType | None) -> None:
    """A second interruption would break into the tidying up that the first has begun."""
    _on_signals(signal.SIG_IGN)
    raise KeyboardInterrupt


def _on_signals(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
    for number in SIGNALS:
        signal.signal(number, handler)
