"""A board, for a terminal and for a notebook."""

from __future__ import annotations

from html import escape
from string import ascii_lowercase

# Its text, its colour, and whether it stands out.
Tile = tuple[str, str | None, bool]

# Each colour's code in a terminal, and a shade that shows on a dark ground.
INKS = {
    "red": ("91", "#ff6b6b"),
    "orange": ("38;5;208", "#ffa94d"),
    "yellow": ("93", "#ffe066"),
    "green": ("32", "#69db7c"),
    "cyan": ("36", "#66d9e8"),
    "blue": ("94", "#74a7ff"),
    "purple": ("35", "#da77f2"),
    "grey": ("90", "#909296"),
}
GROUND, PLAIN = "#1f2125", "#e9ecef"


def as_text(rows: list[list[Tile]], notes: list[str], coloured: bool) -> str:
    """With the columns' letters and the rows' numbers, as the command draws it."""
    width = max((len(text) for row in rows for text, _, _ in row), default=1)

    def cell(text: str, colour: str | None, marked: bool) -> str:
        codes = ([INKS[colour][0]] if colour in INKS else []) + (["1;7"] if marked else [])
        painted = f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if coloured and codes else text
        return f" {painted}{' ' * (width - len(text))}"

    lines = ["    " + "".join(f" {letter:{width}}" for letter in _letters(rows))] if rows else []
    lines += [f"{number:3} " + "".join(cell(*tile) for tile in row) for number, row in enumerate(rows, 1)]
    return "\n".join(line.rstrip() for line in lines + notes)


def as_html(rows: list[list[Tile]], notes: list[str]) -> str:
    """It brings its own ground, so that it reads alike in a light notebook and a dark one."""

    def cell(text: str, colour: str | None = "grey", marked: bool = False) -> str:
        ink = INKS[colour][1] if colour in INKS else PLAIN
        ink, ground = (GROUND, ink) if marked else (ink, GROUND)
        return f'<td style="color:{ink};background:{ground};text-align:center;padding:.2em .5em">{escape(text)}</td>'

    lines = [cell("") + "".join(map(cell, _letters(rows)))]
    lines += [cell(str(number)) + "".join(cell(*tile) for tile in row) for number, row in enumerate(rows, 1)]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    below = "".join(f"<div>{escape(note)}</div>" for note in notes)
    style = f"display:inline-block;padding:.6em;font-family:monospace;color:{PLAIN};background:{GROUND}"
    return f'<div style="{style}"><table style="font-weight:bold">{table}</table>{below}</div>'


def _letters(rows: list[list[Tile]]) -> str:
    return ascii_lowercase[: max(map(len, rows), default=0)]
