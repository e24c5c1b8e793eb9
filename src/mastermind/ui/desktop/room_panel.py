"""The room panel shows a shared game's link and its live standings."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from mastermind.session.api_types import State
from mastermind.session.read_state import standing_of
from mastermind.ui.desktop.controls import Button, TextList, announce, boxed, column, label, row

MOST_LINES = 6  # of the standings, before they scroll
ONLY_HERE = "This link works on this computer only:"


class RoomPanel(QWidget):
    def __init__(self, copy_link: Callable[[str], None]) -> None:
        super().__init__()
        self._link = QLineEdit(readOnly=True)
        self._link.setAccessibleName("Invitation link")
        copy = Button("&Copy", lambda: copy_link(self._link.text()))
        self._advice = label()
        self._invitation = boxed(column(self._advice, row(self._link, copy)))
        self.standings = TextList("Standings")
        self.standings.setSpacing(2)
        self.standings.setWordWrap(True)
        self.standings.setSelectionMode(TextList.SelectionMode.NoSelection)
        self._outcomes: dict[int, str | None] = {}
        self.setLayout(column(self._invitation, self.standings))

    def show_state(self, state: State) -> None:
        room, seats = state["room"], state["seats"]
        link = room["link"] if room and room["joinable"] else None
        self._invitation.setVisible(link is not None)
        if link and link != self._link.text():
            self._advice.setText(ONLY_HERE if "//127.0.0.1:" in link else "Send this link:")
            self._link.setText(link)
            self._link.setCursorPosition(0)
        self.standings.show_texts(lines := [_line(*standing_of(state, seat)) for seat in seats])
        self.standings.setVisible(bool(seats))
        heights = (self.standings.sizeHintForRow(n) + 4 for n in range(len(seats[:MOST_LINES])))
        self.standings.setFixedHeight(sum(heights) + 8)
        for seat, line in zip(seats, lines, strict=True):  # who has joined, or has finished
            if self._outcomes.get(seat["seat"], "absent") != seat["outcome"]:
                announce(self, line)
            self._outcomes[seat["seat"]] = seat["outcome"]


def _line(place: str, name: str, status: str) -> str:
    return f"{place} {name}: {status}" if place else f"{name}: {status}"
