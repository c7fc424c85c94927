//! A position, drawn with its columns' letters and its rows' numbers.

use super::DIM;
use crate::io::Output;
use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use playproof_engine::{AnySession, Colour, Tile};

pub fn board(out: &mut Output, session: &dyn AnySession) {
    let Some(board) = session.board() else {
        return writeln!(out, "{}", session.position());
    };
    let tiles = board.rows.iter().flatten();
    let width = tiles.map(|tile| tile.text.chars().count()).max().unwrap_or(1);
    let columns = board.rows.iter().map(Vec::len).max().unwrap_or(0);

    let letters: String = ('a'..='z').take(columns).map(|c| format!(" {c:width$}")).collect();
    let letters = out.paint(DIM, letters.trim_end());
    writeln!(out, "    {letters}");
    for (number, row) in (1..).zip(&board.rows) {
        let mut line = out.paint(DIM, format_args!("{number:3} "));
        for tile in row {
            let padding = " ".repeat(width - tile.text.chars().count());
            line.extend([" ", &out.paint(style(tile), &tile.text), &padding]);
        }
        writeln!(out, "{}", line.trim_end());
    }
    for note in &board.notes {
        writeln!(out, "{note}");
    }
}

fn style(tile: &Tile) -> Style {
    let style = Style::new().fg_color(tile.colour.and_then(ink));
    if tile.marked { style.bold().invert() } else { style }
}

fn ink(colour: Colour) -> Option<Color> {
    Some(match colour {
        Colour::Red => AnsiColor::BrightRed.into(),
        Colour::Orange => Ansi256Color(208).into(),
        Colour::Yellow => AnsiColor::BrightYellow.into(),
        Colour::Green => AnsiColor::Green.into(),
        Colour::Cyan => AnsiColor::Cyan.into(),
        Colour::Blue => AnsiColor::BrightBlue.into(),
        Colour::Purple => AnsiColor::Magenta.into(),
        Colour::Grey => AnsiColor::BrightBlack.into(),
        _ => return None,
    })
}
