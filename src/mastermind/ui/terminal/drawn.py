"""The screen of a real terminal, drawn again from the top for every prompt."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console, Group
from rich.text import Text

from mastermind.game import wording
from mastermind.game.board import Board
from mastermind.ui.terminal import boards
from mastermind.ui.terminal.keyboard import printable
from mastermind.ui.terminal.pegs import Pegs
from mastermind.ui.terminal.scene import ROWS_SHOWN, Note, Scene, Tone

if TYPE_CHECKING:
    from mastermind.coach.ratings import Rated

STYLES = {
    Tone.INFO: "",
    Tone.GOOD: "bold green",
    Tone.BAD: "bold red",
    Tone.WARNING: "yellow",
    Tone.QUIET: "dim",
    Tone.TROUBLE: "yellow",
}
PROMPT_ROWS = 2  # Enter on the last line would scroll the board
BOARD_ROWS = ROWS_SHOWN + boards.FRAME_ROWS  # at its tightest
NOTE_ROWS = 1  # kept free, so that a short message does not move the prompt


def new_console(*, stderr: bool = False) -> Console:
    return Console(highlight=False, markup=False, emoji=False, stderr=stderr)


class DrawnScreen:
    """A `Screen` that draws boards in colour."""

    def __init__(self) -> None:
        self.console = new_console()
        self._scrolled = False

    def show(self, scene: Scene, notes: Sequence[Note]) -> None:
        self._draw(scene, notes, self._key(scene))

    def watch(self, scene: Scene, notes: Sequence[Note]) -> None:
        self._draw(scene, notes, self._flowed(self._pegs(scene).legend(), indent=""))

    def finish(self, scene: Scene, notes: Sequence[Note]) -> None:
        self._draw(scene, notes, [])

    def history(self, board: Board) -> None:
        pegs, _ = boards.fitting(self.console, board, self.console.width)
        for line in boards.rows(pegs, board):
            self.console.print(line)

    def rated(self, board: Board, row: "Rated") -> None:
        from mastermind.ui.terminal.ratings import rated_row

        self.console.print(rated_row(self.console, board, row))

    def say(self, *notes: Note) -> None:
        for note in notes:
            self.console.print(_text(note))

    def clear(self) -> None:
        if not self._scrolled:  # what the terminal showed before goes to its scrollback
            self.console.line(self.console.height - 1)
            self._scrolled = True
        if self.console.legacy_windows:
            self.console.clear()
        else:  # line by line: some terminals copy a screen that is erased whole to the scrollback
            self.console.file.write("\x1b[2;1H\x1b[J\x1b[H\x1b[K")
            self.console.file.flush()

    def _draw(self, scene: Scene, notes: Sequence[Note], key: list[Text]) -> None:
        top = self._heading(scene)
        said = [line for note in notes for line in self._wrapped(note)]
        spare = self.console.height - len(top) - len(key) - len(said) - PROMPT_ROWS - BOARD_ROWS
        just_said = {note.text for note in notes}
        said[:0] = self._latest([hint for hint in scene.hints if hint not in just_said], spare)
        said += [Text()] * (NOTE_ROWS - len(said))
        room = self.console.height - len(top) - len(key) - len(said) - PROMPT_ROWS
        with self.console.capture() as frame:
            self.console.print(Group(*top, boards.side_by_side(self.console, scene, room)))
            self.console.print(Group(*key, *said))
        self.clear()
        self.console.file.write(frame.get())
        self.console.file.flush()

    def _wrapped(self, note: Note) -> list[Text]:
        return list(_text(note).wrap(self.console, self.console.width))

    def _latest(self, hints: Sequence[str], height: int) -> list[Text]:
        """As many of the latest hints as fit in `height` lines, and where to find the others."""
        wrapped = [self._wrapped(Note(hint)) for hint in hints]
        for hidden in range(len(hints) + 1):
            more = Note(f"{wording.count(hidden, 'earlier hint')}: type history", Tone.QUIET)
            lines = [_text(more)] if hidden else []
            lines += [line for each in wrapped[hidden:] for line in each]
            if len(lines) <= height:
                return lines
        return []

    def _heading(self, scene: Scene) -> list[Text]:
        rules = scene.views[0].rules
        line = Text.assemble(
            (" MASTERMIND ", "bold reverse"),
            (f" {wording.board_name(rules)}", "bold"),
            (f"  {wording.code_shape(rules, with_names=False)}", "dim"),
            ("  not saved" if scene.unsaved else "", "yellow"),
            no_wrap=True,
        )
        below = Text(printable(scene.heading), no_wrap=True)
        if scene.headline:
            below = Text.assemble((f"{printable(scene.headline)}  ", "bold"), below, no_wrap=True)
        return [line, below] if below else [line]

    def _pegs(self, scene: Scene) -> Pegs:
        return Pegs.of(self.console, scene.views[0].rules)

    def _key(self, scene: Scene) -> list[Text]:
        pegs = self._pegs(scene)
        commands = Text(" ") + Text(pegs.glyph(" · ", " | ").join(scene.commands), "cyan")
        wrapped = commands.wrap(self.console, self.console.width)
        return [*self._flowed(pegs.key()), *self._flowed(pegs.legend()), *wrapped, Text()]

    def _flowed(self, items: Sequence[Text], indent: str = " ") -> list[Text]:
        """Lines that hold these items, broken only between two of them."""
        lines = [Text(indent) + items[0]]
        for item in items[1:]:
            if lines[-1].cell_len + 1 + item.cell_len > self.console.width:
                lines.append(Text(indent) + item)
            else:
                lines[-1] += Text(" ") + item
        return lines


def _text(note: Note) -> Text:
    return Text(printable(note.text), STYLES[note.tone])
