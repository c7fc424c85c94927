//! Boards as other SameGame programs write them: under their size, in letters, or with colours from 0.
//!
//! Only what a person gives to a command comes here. A replay's position is read by `text` alone.

use super::board::COLOURS;
use playproof_engine::{TextError, text::split_fields};
use std::collections::BTreeSet;

const EMPTY: char = '.';

/// The initials of our colours, and `V` for violet.
const INITIALS: [&str; 2] = ["RGBYP", "RGBYV"];

/// One line of the text. It has several rows if `/` parts them.
struct BoardLine<'a> {
    rows: Vec<Vec<char>>,
    fields: &'a str,
}

pub fn import(text: &str) -> Result<Option<String>, TextError> {
    refuse_game_id(text)?;
    let mut lines: Vec<_> = text.lines().map(split).collect();
    let Some(first) = lines.iter().position(|line| !line.rows.is_empty()) else { return Ok(None) };
    if is_size(text.lines().nth(first).unwrap_or_default(), &lines[first..])
        .map_err(|error| error.on_line(Some(first + 1)))?
    {
        lines[first].rows.clear();
    }
    let rows: Vec<&Vec<char>> = lines.iter().flat_map(|line| &line.rows).collect();
    let colours =
        colours(&rows, text.split([' ', '\t', ',', ';', '/', '\n']).any(|it| it == "-1"))?;
    let has_five = rows.iter().any(|row| row.contains(&'5'));
    let spell = |&cell: &char| match colours.find(cell) {
        Some(index) => char::from(b'1' + index as u8),
        // Beside a colour 5, there is no room for a colour 0.
        None if cell == '0' && has_five => EMPTY,
        None => cell,
    };
    let line = |line: &BoardLine| {
        let rows: Vec<String> =
            line.rows.iter().map(|row| row.iter().map(spell).collect()).collect();
        format!("{} {}", rows.join("/"), line.fields)
    };
    Ok(Some(lines.iter().map(line).collect::<Vec<_>>().join("\n")))
}

fn split(line: &str) -> BoardLine<'_> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let (cells, fields) = split_fields(line);
    let row = |row: &str| {
        let words = row.split(is_separator).map(|word| if word == "-1" { "." } else { word });
        words.flat_map(str::chars).collect()
    };
    let rows = cells.trim_matches(is_separator).split_terminator('/').map(row).collect();
    BoardLine { rows, fields }
}

/// Whether the first line is the size of the rest, in either order, perhaps with the number of colours.
fn is_size(first: &str, lines: &[BoardLine]) -> Result<bool, TextError> {
    let words =
        first.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !["", "."].contains(word));
    let Ok(numbers) = words.map(str::parse).collect::<Result<Vec<usize>, _>>() else {
        return Ok(false);
    };
    let rows: Vec<_> = lines[1..].iter().flat_map(|line| &line.rows).collect();
    let (height, width) = (rows.len(), rows.first().map_or(0, |row| row.len()));
    let used: BTreeSet<_> =
        rows.iter().copied().flatten().filter(|&&it| it != EMPTY && it != '0').collect();
    let fits = |a, b| height > 1 && ([a, b] == [height, width] || [a, b] == [width, height]);
    let is_size = match numbers[..] {
        [side] => fits(side, side),
        [a, b] => fits(a, b),
        [a, b, colours] => fits(a, b) && colours >= used.len(),
        _ => false,
    };
    let as_row = &lines[0].rows[0];
    let is_cell = |cell: &char| matches!(*cell, '0'..='5' | EMPTY);
    if is_size && as_row.len() == width && as_row.iter().chain(used).all(is_cell) {
        return Err(TextError::new(
            "this line can be read both ways, as the board's size or as its top row: take it out if it is the size, or else write that row without separators",
        ));
    }
    Ok(is_size)
}

/// The characters that stand for colours 1 to 5.
fn colours(rows: &[&Vec<char>], has_minus_one: bool) -> Result<String, TextError> {
    let used: BTreeSet<char> =
        rows.iter().copied().flatten().copied().filter(|&it| it != EMPTY).collect();
    let are_among = |cells: &str| used.iter().all(|&cell| cells.contains(cell));
    if used.contains(&'0') && are_among("01234") {
        if !has_minus_one && could_be_empty(rows) {
            return Err(TextError::new(
                "`0` may be an empty cell, or one of the colours 0 to 4: write `.` for an empty cell, or else add 1 to every colour",
            ));
        }
        return Ok("01234".into());
    }
    let in_case = |letters: &str| [letters.to_owned(), letters.to_lowercase()];
    let is_lettered =
        used.iter().all(char::is_ascii_uppercase) || used.iter().all(char::is_ascii_lowercase);
    if is_lettered && rows.len() > 1 && used.len() <= COLOURS {
        let known =
            INITIALS.into_iter().chain(["ABCDE"]).flat_map(in_case).find(|it| are_among(it));
        return Ok(known.unwrap_or_else(|| used.iter().collect()));
    }
    Ok("12345".into())
}

/// Whether the board is settled if its zeros are empty cells.
fn could_be_empty(rows: &[&Vec<char>]) -> bool {
    let is_block = |cell: &char| !matches!(*cell, '0' | EMPTY);
    let rests = |pair: &[&Vec<char>]| {
        pair[0].iter().zip(pair[1]).all(|(above, below)| !is_block(above) || is_block(below))
    };
    let floor = rows.last().map_or(&[][..], |row| row);
    rows.windows(2).all(rests) && floor.is_sorted_by_key(|cell| !is_block(cell))
}

/// Simon Tatham's Same Game names a board as `5x5c3s2:1,1,2,...`, row by row.
fn refuse_game_id(text: &str) -> Result<(), TextError> {
    let Some((size, _)) = text.trim().split_once(':') else { return Ok(()) };
    let width = size.split_once('x').and_then(|(width, _)| width.parse::<usize>().ok());
    let Some(width) = width else { return Ok(()) };
    Err(TextError::new(format!(
        "this is a game ID of Simon Tatham's Same Game: leave out all up to the `:`, and write the colours in rows of {width}, with `/` or a line break between the rows"
    )))
}
