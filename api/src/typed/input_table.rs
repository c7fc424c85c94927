//! A move list as a table, whose header names the column of the inputs.

use super::lines::{TypedLine, clean, records};
use playproof_engine::{
    TextError,
    text::{quote, split_lines},
};

const INPUTS: [&str; 4] = ["move", "moves", "input", "inputs"];
/// Each may follow `move`, and have marks around it.
const NUMBERS: [&str; 8] = ["", "n", "no", "nr", "number", "index", "turn", "step"];
const TIMES: [&str; 6] = ["time", "at", "ms", "millis", "milliseconds", "seconds"];

fn is_comment(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with("//")
}

/// The table as lines such as `1. a1`, without its other columns. `None` if the text is no such table.
pub fn read(
    text: &str,
    is_input: impl Fn(&str) -> bool,
) -> Result<Option<Vec<TypedLine>>, TextError> {
    let cleaned: Vec<_> = split_lines(text).map(clean).collect();
    let words = |line: &str| {
        line.split(|c: char| " \t,;|\"".contains(c)).map(str::to_lowercase).collect::<Vec<_>>()
    };
    let above = cleaned
        .iter()
        .enumerate()
        .take_while(|(_, line)| !words(line).iter().any(|it| is_input(it)));
    let header = above
        .filter(|(_, line)| words(line).iter().any(|it| INPUTS.contains(&&**it)))
        .filter_map(|(at, line)| {
            let delimiter =
                [',', ';', '\t', '|'].into_iter().max_by_key(|&it| line.matches(it).count())?;
            (line.contains(delimiter) && !is_comment(line)).then_some((at, delimiter))
        });
    let Some((start, delimiter)) = header.last() else { return Ok(None) };

    let table = cleaned[start..].join("\n");
    let says_something = |(_, cells): &(usize, Vec<String>)| {
        !is_comment(&cells[0])
            && cells.iter().any(|cell| cell.contains(char::is_alphanumeric) || is_input(cell))
    };
    let rows: Vec<_> = records(&table, delimiter, true).filter(says_something).collect();
    let Some(((_, names), rows)) = rows.split_first() else { return Ok(None) };
    let names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
    let Some((_, first)) = rows.first() else {
        return Err(TextError::new("no inputs follow this header").on_line(Some(start + 1)));
    };
    let column = |is_known: &dyn Fn(&str) -> bool, fits: &dyn Fn(&str) -> bool| {
        names.iter().zip(first).position(|(name, cell)| is_known(name) && fits(cell))
    };
    let heads_inputs = |name: &str| INPUTS.contains(&name.trim_end_matches('.'));
    let heads_numbers = |name: &str| {
        NUMBERS.contains(&name.trim_start_matches("move").trim_matches([' ', '_', '.', '#']))
    };
    let is_number = |cell: &str| cell.trim_end_matches(['.', ')']).parse::<usize>().is_ok();
    let inputs =
        column(&heads_inputs, &is_input).or(column(&heads_inputs, &|cell| !is_number(cell)));
    let Some(inputs) = inputs else { return Ok(None) };
    // Under `Moves`, what follows a comma may be the rest of a title.
    let has_stray_input = |cells: &[String]| {
        let is_no_note =
            |name: &String| name.is_empty() || heads_inputs(name) || names[inputs].ends_with('s');
        let mut others = cells.iter().enumerate().filter(|&(at, _)| at != inputs);
        others.any(|(at, cell)| names.get(at).is_none_or(is_no_note) && is_input(cell))
    };
    // This is a list in one row, under its title.
    if rows.len() == 1 && has_stray_input(first) {
        return Ok(None);
    }
    let numbers = column(&heads_numbers, &is_number).filter(|&numbers| numbers != inputs);
    if let Some(name) =
        names.iter().find(|name| name.split([' ', '_', '(']).any(|it| TIMES.contains(&it)))
    {
        let message = format!(
            "the column {} may hold the inputs' times: write each after its input, as in `a1-b1@1500`, or take the column out",
            quote(name)
        );
        return Err(TextError::new(message).on_line(Some(start + 1)));
    }

    let line = |(line, cells): &(usize, Vec<String>)| {
        let number = start + line;
        let refuse = |message| Err(TextError::new(message).on_line(Some(number)));
        let is_row = |line: &str| {
            line.trim_start_matches('|')
                .split(delimiter)
                .nth(inputs)
                .is_some_and(|it| is_input(it.trim()))
        };
        if cells.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            return refuse("a `\"` is not closed on this line, and takes in the inputs below");
        }
        if has_stray_input(cells) {
            return refuse(
                "two columns hold inputs: give each input a row of its own, or head the columns `move` and `note`",
            );
        }
        let Some(input) = cells.get(inputs).filter(|input| !input.is_empty()) else {
            let message = format!(
                "the column {} is empty; if this is a remark, put `# ` before it",
                quote(&names[inputs])
            );
            return Err(TextError::new(message).on_line(Some(number)));
        };
        let label = numbers.and_then(|at| cells.get(at)).filter(|cell| is_number(cell));
        let text = label.map_or_else(
            || input.clone(),
            |label| format!("{}. {input}", label.trim_end_matches(['.', ')'])),
        );
        Ok(TypedLine { number, text })
    };
    rows.iter().map(line).collect::<Result<_, _>>().map(Some)
}
