//! Parting a file into its boards.

use super::{
    Rules,
    board::BoardReader,
    sheet::{self, Role, SheetLine},
};
use playproof_engine::{TextError, limits};

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedBoard {
    /// The line of its first row, from 1.
    pub line: usize,
    /// Its position text as the game prints it, or why it cannot be read.
    pub position: Result<String, TextError>,
}

pub(super) fn read(rules: &Rules, text: &str) -> Result<Vec<TypedBoard>, TextError> {
    if text.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES;
        return Err(TextError::new(format!("a file of boards has at most {limit} bytes")));
    }
    // What programs send is read at once.
    if !text.contains(['\n', '\r'])
        && let Ok(position) = (rules.read)(text)
        && (position == text || text.contains('/') && !text.contains([',', ';', '\t']))
    {
        return Ok(vec![TypedBoard { line: 1, position: Ok(position) }]);
    }
    let (mut sheet, alphabet) = sheet::read(rules, text);
    if !sheet.iter().any(|line| line.role == Role::Row) {
        // The game says best why words are no board.
        sheet.iter_mut().filter(|line| line.role == Role::Title).for_each(|it| it.role = Role::Row);
    }
    let names_lines = text.trim_end().contains(['\n', '\r']);
    let reader = BoardReader { rules, alphabet: &alphabet, names_lines };
    Ok(reader.whole_or_parts(&sheet, &paragraphs(&sheet), |part| reader.paragraph(part)))
}

impl BoardReader<'_> {
    fn board(&self, lines: &[SheetLine]) -> TypedBoard {
        let line = lines.iter().find(|line| line.is_row()).map_or(1, |line| line.number);
        TypedBoard { line, position: self.read(lines) }
    }

    /// The boards of the parts; but if none of them can be read and the whole can, that one.
    /// It must be in the game's own notation: in another, the rows below could change what those above mean.
    fn whole_or_parts(
        &self,
        whole: &[SheetLine],
        parts: &[&[SheetLine]],
        read: impl Fn(&[SheetLine]) -> Vec<TypedBoard>,
    ) -> Vec<TypedBoard> {
        let boards: Vec<_> = parts.iter().flat_map(|part| read(part)).collect();
        let rules = Rules { import: &|_| Ok(None), ..*self.rules };
        let mut inner = whole
            .iter()
            .skip_while(|line| !line.is_row())
            .skip_while(|line| line.role != Role::Title);
        if parts.len() > 1
            && boards.iter().all(|board| board.position.is_err())
            && !inner.any(SheetLine::is_row)
            && let board @ TypedBoard { position: Ok(_), .. } =
                (BoardReader { rules: &rules, ..*self }).board(whole)
        {
            return vec![board];
        }
        boards
    }

    /// Rows that no blank line parts may still be several boards.
    fn paragraph(&self, lines: &[SheetLine]) -> Vec<TypedBoard> {
        let whole = self.board(lines);
        let each =
            |parts: Vec<&[SheetLine]>| parts.iter().map(|it| self.board(it)).collect::<Vec<_>>();
        let is_read = |board: &TypedBoard| board.position.is_ok();

        let has_rows = |line: &&SheetLine| {
            let cells = line.parts().0.trim_end();
            line.is_row() && cells.contains('/') && !cells.ends_with('/')
        };
        if lines.iter().filter(has_rows).count() > 1
            || !self.alphabet.has_several_rows && !is_read(&whole)
        {
            let boards = each(split(lines, |_| true));
            if boards.iter().any(is_read) {
                return boards;
            }
        }

        // A comment or a rule may stand within a board, but hardly at even steps.
        let parts = split(lines, |between| between.iter().any(|line| line.role == Role::Divider));
        if parts.len() > 1
            && parts.iter().all(|part| rows(part) > 1 && rows(part) == rows(parts[0]))
        {
            let boards = each(parts);
            if boards.iter().all(is_read) || !is_read(&whole) && boards.iter().any(is_read) {
                return boards;
            }
        }

        if !is_read(&whole)
            && let Some(spaced) = with_empty_rows_as_blank(lines)
            && let boards = each(paragraphs(&spaced))
            && boards.iter().any(is_read)
        {
            return boards;
        }
        vec![whole]
    }
}

fn rows(lines: &[SheetLine]) -> usize {
    lines.iter().filter(|line| line.is_row()).count()
}

/// What lies between each row and the next, with the place at which it begins.
fn gaps(lines: &[SheetLine]) -> impl Iterator<Item = (usize, &[SheetLine])> {
    let rows = (0..lines.len()).filter(|&at| lines[at].is_row());
    rows.clone().zip(rows.skip(1)).map(|(above, below)| (above + 1, &lines[above + 1..below]))
}

/// Cuts the lines at each gap that `parts` picks. Titles go with the board below them.
fn split(lines: &[SheetLine], parts: impl Fn(&[SheetLine]) -> bool) -> Vec<&[SheetLine]> {
    let fields_lead =
        lines.iter().take_while(|line| !line.is_row()).any(|it| it.role == Role::Fields);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, gap) in gaps(lines).filter(|(_, gap)| parts(gap)) {
        let is_break = |line: &SheetLine| matches!(line.role, Role::Blank | Role::Title);
        let end = match fields_lead {
            true => gap.iter().position(is_break).unwrap_or(0),
            false => {
                let attached = &gap[..gap.iter().rposition(is_break).unwrap_or(gap.len())];
                attached
                    .iter()
                    .rposition(|line| line.role == Role::Fields)
                    .map_or(0, |last| last + 1)
            }
        };
        pieces.push(&lines[start..at + end]);
        start = at + end;
    }
    pieces.push(&lines[start..]);
    pieces
}

/// Boards are parted by a title, by fields, or by more blank lines than rows are.
fn paragraphs(lines: &[SheetLine]) -> Vec<&[SheetLine]> {
    let count = |gap: &[SheetLine], role| gap.iter().filter(|line| line.role == role).count();
    let spacing = gaps(lines).map(|(_, gap)| count(gap, Role::Blank)).min().unwrap_or(0);
    let parts = split(lines, |gap| {
        count(gap, Role::Blank) > spacing || count(gap, Role::Title) + count(gap, Role::Fields) > 0
    });
    // A lone row above a board is its header, or its first row.
    let is_lone = |part: &[SheetLine]| {
        rows(part) == 1 && !part.iter().any(|it| it.is_row() && it.text.contains('/'))
    };
    let (mut joined, mut start, mut end) = (Vec::new(), 0, 0);
    for (index, part) in parts.iter().enumerate() {
        end += part.len();
        let leads = |next: &&[SheetLine]| rows(next) > 1 && count(next, Role::Title) == 0;
        if count(part, Role::Row) == 0 && parts.len() > 1 {
            start = end;
        } else if !(is_lone(part) && parts.get(index + 1).is_some_and(leads)) {
            joined.push(&lines[std::mem::replace(&mut start, end)..end]);
        }
    }
    if joined.is_empty() { vec![lines] } else { joined }
}

/// A spreadsheet has no blank lines, only empty rows. Those beyond the fewest that part any two rows
/// stay rows, at the top of the next board.
fn with_empty_rows_as_blank(lines: &[SheetLine]) -> Option<Vec<SheetLine>> {
    let first = lines.iter().position(|line| line.role == Role::Row)?;
    let last = lines.iter().rposition(|line| line.role == Role::Row)?;
    let mut lines = lines.to_vec();
    let runs = lines[first..last].chunk_by_mut(|a, b| a.role == b.role);
    let runs: Vec<_> = runs.filter(|run| run[0].role == Role::EmptyRow).collect();
    let fewest = runs.iter().map(|run| run.len()).min()?;
    runs.into_iter().flat_map(|run| &mut run[..fewest]).for_each(|line| line.role = Role::Blank);
    Some(lines)
}
