//! Reading one board: each way in which its lines can be meant is offered to the game.

use super::{
    Rules,
    alphabet::Alphabet,
    grid::{self, Grid, Margins},
    labels,
    lines::{has_word, or_title},
    sheet::{Role, SheetLine},
};
use playproof_engine::{TextError, limits};

/// What the game says of one reading. An outer error is a doubt that no other reading may settle.
type Reading = Result<Result<String, TextError>, TextError>;

pub struct BoardReader<'a> {
    pub rules: &'a Rules<'a>,
    pub alphabet: &'a Alphabet,
    /// Whether the text has several lines, so that an error names one.
    pub names_lines: bool,
}

impl BoardReader<'_> {
    /// The position text of the one board among these lines.
    pub fn read(&self, sheet: &[SheetLine]) -> Result<String, TextError> {
        let lines: Vec<_> =
            sheet.iter().filter(|it| it.is_row() || it.role == Role::Fields).collect();
        if lines.iter().map(|line| line.text.len()).sum::<usize>() > limits::POSITION_BYTES {
            let limit = limits::POSITION_BYTES;
            return Err(TextError::new(format!("a position has at most {limit} bytes")));
        }
        for line in lines.iter().filter(|line| line.role == Role::Fields) {
            if let Some(key) = self.alphabet.misspelt_field(&line.text) {
                let message = format!("if this is a field, begin it with `{key}=`");
                return Err(or_title(
                    &TextError::new(message).on_line(Some(line.number)),
                    line.number,
                ));
            }
        }
        let rows: Vec<_> = lines.iter().filter(|line| line.role == Role::Row).collect();
        let title = sheet
            .iter()
            .take_while(|line| !line.is_row())
            .filter(|it| it.role == Role::Title)
            .last();
        let grid = Grid::of(self.alphabet, &lines);
        let header = title.and_then(|it| {
            grid::cells(self.alphabet, [&*it.text].into_iter(), grid.delimiter).pop()
        });
        let may_be_terminated = grid.may_be_terminated(header.as_deref());
        let as_typed = || match grid.has_empty_cell() {
            true => self.table(&grid, &lines, title.is_some(), may_be_terminated),
            false => self.offer(
                lines.iter().map(|it| (it.number, self.alphabet.without_marks(&it.text))).collect(),
            ),
        };

        if let ([row], 1) = (&rows[..], grid.rows.len())
            && self.alphabet.has_several_rows
            && let Some((position, mark, is_certain)) = self.rows_on_one_line(row, &lines)
        {
            if !is_certain && as_typed()?.is_ok() {
                return Err(TextError::new(format!(
                    "this may be one row, or rows that are parted by {mark}: write `/` between rows, and nothing between the cells of one"
                )));
            }
            return Ok(position);
        }

        let Some(bare) = labels::strip(self.alphabet, &grid, header.as_deref())? else {
            return as_typed()?.map_err(|error| match rows[..] {
                [first, _, ..]
                    if has_word(&first.text, 2) && self.alphabet.strangers(&first.text) > 0 =>
                {
                    or_title(&error, first.number)
                }
                [only] if self.alphabet.is_title(only.parts().0, std::iter::empty()) => {
                    let message = format!(
                        "{}; if this is a title or a header, no board follows it",
                        error.message()
                    );
                    TextError::new(message).on_line(error.line())
                }
                _ => error,
            });
        };
        let labelled = if bare.is_certain { None } else { as_typed()?.ok() };
        match (labelled, self.table(&bare.grid, &lines, false, may_be_terminated)?) {
            (Some(_), Ok(_)) => Err(TextError::new(format!(
                "{}, or be cells: take out labels, or else write the board on one line, with `/` between its rows",
                bare.labels
            ))
            .on_line(Some(grid.rows[0].line))),
            (Some(position), _) => Ok(position),
            (None, outcome) => outcome,
        }
    }

    /// `1,1;2,3` is two rows. The answer has the mark that parts them, and whether it cannot part cells.
    fn rows_on_one_line(
        &self,
        row: &SheetLine,
        lines: &[&SheetLine],
    ) -> Option<(String, &'static str, bool)> {
        let marks = [(';', "`;`"), ('|', "`|`"), (',', "`,`"), ('\t', "tabs"), (' ', "spaces")];
        marks.into_iter().filter(|(mark, _)| !self.alphabet.has(*mark)).find_map(|(mark, name)| {
            let parts =
                row.parts().0.split(mark).filter(|part| !self.alphabet.words(part).is_empty());
            let parts: Vec<&str> = parts.map(|part| part.trim_matches(' ')).collect();
            let words: Vec<_> = parts.iter().map(|part| self.alphabet.words(part)).collect();
            if parts.len() < 2 || words.iter().any(|row| row.concat().chars().count() < 2) {
                return None;
            }
            let rows = SheetLine { text: parts.join("/"), ..*row };
            let position =
                self.table(&Grid::of(self.alphabet, &[&rows]), lines, false, true).ok()?.ok()?;
            Some((position, name, words.iter().any(|row| row.len() > 1)))
        })
    }

    /// An empty cell of a table is a cell. Empty rows and columns around a board are left out only
    /// where the game refuses them, or where all that is empty is the end of each row.
    fn table(
        &self,
        grid: &Grid,
        lines: &[&SheetLine],
        has_title: bool,
        may_be_terminated: bool,
    ) -> Reading {
        let offer = |crop: Margins| {
            let fields =
                lines.iter().map(|it| (it.number, self.alphabet.without_marks(it.parts().1)));
            self.offer(grid.cropped(crop).lines().into_iter().chain(fields).collect())
        };
        let all = grid.margins();
        let is_terminated =
            may_be_terminated && all.top == 0 && !grid.cropped(all).has_empty_cell();
        let mut crops = Vec::new();
        for sides in (0..16).map(|sides| sides ^ usize::from(is_terminated)) {
            let [right, bottom, left, top] = [0, 1, 2, 3].map(|bit| sides >> bit & 1);
            let crop = Margins {
                top: top * all.top,
                left: left * all.left,
                bottom: bottom * all.bottom,
                right: right * all.right,
            };
            if !crops.contains(&crop) {
                crops.push(crop);
            }
        }
        for &crop in &crops {
            let Ok(position) = offer(crop)? else { continue };
            if crop.top < all.top
                && (has_title || crop.left > 0)
                && offer(Margins { top: all.top, ..crop })?.is_ok()
            {
                let cause = "the empty rows above the board may be its top rows, or only space: write `.` in their cells, or take them out";
                return Err(TextError::new(cause).on_line(Some(grid.rows[0].line)));
            }
            return Ok(Ok(position));
        }
        let has_dots = self.alphabet.has('.');
        let crop = if has_dots { crops[0] } else { all };
        Ok(offer(crop)?.map_err(|error| match !has_dots && grid.cropped(crop).has_empty_cell() {
            true => TextError::new(format!(
                "{}; an empty cell of a table is read as `.`",
                error.message()
            ))
            .on_line(error.line()),
            false => error,
        }))
    }

    /// Gives the game some numbered lines, as one text in which they keep their distances.
    fn offer(&self, mut lines: Vec<(usize, String)>) -> Reading {
        lines.retain(|(_, text)| !text.is_empty());
        lines.sort_by_key(|(number, _)| *number);
        let (first, last) = (lines.first().map_or(1, |it| it.0), lines.last().map_or(1, |it| it.0));
        let (mut text, mut at) = (String::new(), first);
        for (number, line) in &lines {
            text += &if *number == at && !text.is_empty() {
                " ".into()
            } else {
                "\n".repeat(number - at)
            };
            text += line;
            at = *number;
        }
        let locate = |error: TextError| {
            let line = error.line().or((first == last && self.names_lines).then_some(1));
            error.on_line(line.map(|line| line + first - 1))
        };
        let imported = (self.rules.import)(&text).map_err(locate)?;
        Ok((self.rules.read)(imported.as_deref().unwrap_or(&text)).map_err(locate))
    }
}
