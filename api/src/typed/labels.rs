//! The names of a board's columns, and the numbers of its rows.

use super::{
    alphabet::Alphabet,
    grid::{Grid, GridRow},
};
use playproof_engine::TextError;

/// What heads a column of row numbers.
const CORNERS: [&str; 8] = ["", "#", "row", "y", "n", "no", "id", "index"];

/// A board without what may be labels.
pub struct Unlabelled {
    pub grid: Grid,
    /// Whether they cannot be cells as well.
    pub is_certain: bool,
    /// What was left out, for an error.
    pub labels: &'static str,
}

/// `title` is the cells of the title just above the rows, if there is one.
pub fn strip(
    alphabet: &Alphabet,
    grid: &Grid,
    title: Option<&[String]>,
) -> Result<Option<Unlabelled>, TextError> {
    let Some(first) = grid.rows.iter().position(|row| !row.is_empty()) else { return Ok(None) };
    let has_header = grid.rows.get(first + 1).is_some_and(|below| {
        names_columns(alphabet, written(&grid.rows[first].cells), row_number(below).is_some())
    });
    let mut body = grid.rows[if has_header { first + 1 } else { 0 }..].to_vec();
    let width = body.iter().find(|row| !row.is_empty()).map_or(0, |row| written(&row.cells).len());
    let header = match title.map(written) {
        _ if has_header => Some(written(&grid.rows[first].cells)),
        Some(title @ [_, rest @ ..])
            if grid.delimiter.is_some() || rest.len() > 1 && are_alike(rest) =>
        {
            (title.len() > 1).then_some(title)
        }
        _ => None,
    };
    let is_named = header.is_some_and(|names| {
        let is_corner = CORNERS.contains(&&*names[0].to_ascii_lowercase())
            && !are_alike(&names[..2.min(names.len())]);
        is_corner
            || are_alike(names) && names.len() + 1 == width
            || names.len() > 2 && are_alike(&names[1..]) && !are_alike(names)
    });

    if let Some(names) = header.filter(|names| names.len() == width && !has_header) {
        let columns = &names[usize::from(is_named)..];
        let has_series = columns.windows(2).any(are_alike)
            || columns.iter().any(|it| it.eq_ignore_ascii_case("row"));
        if has_series && !names_columns(alphabet, columns, false) && columns.len() > 2 {
            let cause = "the header shows that these are not just the board's columns, from the left: put them in order, and take out all others but a first one of row numbers";
            return Err(TextError::new(cause).on_line(Some(grid.rows[0].line - 1)));
        }
    }

    let numbered: Vec<&GridRow> = body.iter().filter(|row| !row.is_empty()).collect();
    let miscounted = miscounted(numbered.iter().map(|row| row_number(row)));
    if let Some(index) =
        miscounted.filter(|_| is_named && numbered.iter().any(|row| row_number(row).is_some()))
    {
        let cause = "the first column numbers the rows, but does not count up from 0 or 1: put the rows in order, from the top";
        return Err(TextError::new(cause).on_line(Some(numbered[index].line)));
    }
    // As `1:`, or before a row that is run together.
    let is_set_off = numbered.len() > 1
        && numbered.iter().all(|row| match written(&row.cells) {
            [_, cells] if cells.len() > 2 => true,
            cells => cells[0].ends_with([':', ')']) || cells[0].ends_with('.') && cells.len() > 1,
        });
    let may_be_labels = match header {
        Some(names) => !are_alike(names),
        None => numbered.len() > 1 && !numbered.iter().all(|row| alphabet.spells(&row.cells[0])),
    };
    let has_numbers = miscounted.is_none() && (is_named || is_set_off || may_be_labels);
    if has_numbers {
        body.retain(|row| !row.is_empty());
        body.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    Ok((has_header || has_numbers).then_some(Unlabelled {
        grid: Grid { rows: body, ..*grid },
        is_certain: !has_header && (is_named || is_set_off),
        labels: if has_header {
            "the first row may name the columns"
        } else {
            "the first column may number the rows"
        },
    }))
}

/// The cells up to the last that is written.
fn written(cells: &[String]) -> &[String] {
    &cells[..cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}

fn row_number(row: &GridRow) -> Option<usize> {
    let [first, _, ..] = &row.cells[..] else { return None };
    first.trim_end_matches(['.', ':', ')']).parse().ok()
}

/// The index of the first number that does not count up from 0 or 1.
fn miscounted(numbers: impl Iterator<Item = Option<usize>> + Clone) -> Option<usize> {
    let start = usize::from(numbers.clone().next() != Some(Some(0)));
    (start..).zip(numbers).position(|(expected, number)| number != Some(expected))
}

/// Whether a row is `a b c`, `0 1 2` or `x1 x2 x3`, after a corner or not.
fn names_columns(alphabet: &Alphabet, cells: &[String], is_above_number: bool) -> bool {
    let counts = |cells: &[String], has_corner: bool| {
        let letters = cells.concat().to_ascii_lowercase();
        let numbers = cells
            .iter()
            .map(|cell| cell.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok());
        let stands_out =
            has_corner && is_above_number || cells.len() > 2 && !alphabet.spells(&letters);
        letters.len() > 1 && "abcdefghijklmnopqrstuvwxyz".starts_with(&letters)
            || cells.len() > 1 && stands_out && are_alike(cells) && miscounted(numbers).is_none()
    };
    let corner =
        cells.split_first().filter(|(corner, _)| CORNERS.contains(&&*corner.to_ascii_lowercase()));
    counts(cells, false) || corner.is_some_and(|(_, rest)| counts(rest, true))
}

/// Whether names differ only in their numbers, as `col1` and `col2`, or are all single letters.
fn are_alike(names: &[String]) -> bool {
    let stem = |name: &String| (name.is_empty(), name.replace(|c: char| c.is_ascii_digit(), ""));
    let is_lettered =
        "abcdefghijklmnopqrstuvwxyz".starts_with(&names.concat().to_ascii_lowercase());
    names.iter().all(|name| stem(name) == stem(&names[0])) || is_lettered && !names[0].is_empty()
}
