"""The daily puzzle: one code for each board and calendar date."""

from datetime import UTC, date, datetime, time, timedelta, timezone

from mastermind.game.draw import draw_code
from mastermind.game.errors import InvalidDate
from mastermind.game.rules import Rules

FIRST_ZONE = timezone(timedelta(hours=14))
LAST_ZONE = timezone(timedelta(hours=-12))


def today() -> date:
    """The player's local date."""
    return datetime.now(UTC).astimezone().date()


def local_date(claimed: date | None) -> date:
    """A remote player's date, which must be today somewhere. With none, it is this machine's."""
    if claimed and is_over(check_begun(claimed), datetime.now(UTC).timestamp()):
        raise InvalidDate(f"It is not {claimed} anywhere on Earth. Check your clock.")
    return claimed or today()


def daily_code(rules: Rules, day: date) -> str:
    """Derive the code of a date. Every later version must give the same one."""
    return draw_code(rules, f"daily\n{day.isoformat()}")


def check_begun(day: date) -> date:
    """Refuse a date that has not begun anywhere on Earth."""
    if day > datetime.now(FIRST_ZONE).date():
        raise InvalidDate(f"The puzzle of {day} is not out yet.")
    return day


def is_over(day: date, moment: float) -> bool:
    """Whether, at this Unix time, the date has ended everywhere on Earth."""
    return moment > datetime.combine(day, time.max, LAST_ZONE).timestamp()
