//! A move list as a table, whose header names the column of the inputs.

use super::lines::{TypedLine, clean, records};
use playproof_engine::{
    TextError,
    text::{quote, split_lines},
};

const INPUTS: [&str; 4] = ["move", "moves", "input", "inputs"];
const NUMBERS: [&str; 10] = ["", "#", "n", "no", "nr", "number", "index", "turn", "step", "move"];
const TIMES: [&str; 6] = ["time", "at", "ms", "millis", "milliseconds", "seconds"];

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
            (line.contains(delimiter) && !line.starts_with("# ")).then_some((at, delimiter))
        });
    let Some((start, delimiter)) = header.last() else { return Ok(None) };

    let table = cleaned[start..].join("\n");
    let says_something = |(_, cells): &(usize, Vec<String>)| {
        let is_comment = cells[0].starts_with("# ") || cells[0].starts_with("//");
        !is_comment
            && cells.iter().any(|cell| cell.contains(char::is_alphanumeric) || is_input(cell))
    };
    let mut rows = records(&table, delimiter, true).filter(says_something);
    let Some((_, names)) = rows.next() else { return Ok(None) };
    let names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
    let Some(first) = rows.next() else {
        return Err(TextError::new("no inputs follow this header").on_line(Some(start + 1)));
    };
    let column = |known: &[&str], fits: &dyn Fn(&str) -> bool| {
        names
            .iter()
            .zip(&first.1)
            .position(|(name, cell)| known.contains(&name.trim_end_matches('.')) && fits(cell))
    };
    let is_number = |cell: &str| cell.parse::<usize>().is_ok();
    let inputs = column(&INPUTS, &is_input).or(column(&INPUTS, &|cell| !is_number(cell)));
    let Some(inputs) = inputs else { return Ok(None) };
    let numbers = column(&NUMBERS, &is_number).filter(|&numbers| numbers != inputs);
    if let Some(name) =
        names.iter().find(|name| name.split([' ', '_', '(']).any(|it| TIMES.contains(&it)))
    {
        let message = format!(
            "the column {} may hold the inputs' times: write each after its input, as in `a1-b1@1500`, or take the column out",
            quote(name)
        );
        return Err(TextError::new(message).on_line(Some(start + 1)));
    }

    let line = |(line, cells): (usize, Vec<String>)| {
        let number = start + line;
        let Some(input) = cells.get(inputs).filter(|input| !input.is_empty()) else {
            let message = format!(
                "the column {} is empty; if this is a remark, put `# ` before it",
                quote(&names[inputs])
            );
            return Err(TextError::new(message).on_line(Some(number)));
        };
        let label = numbers.and_then(|at| cells.get(at)).filter(|cell| is_number(cell));
        let text = label.map_or_else(|| input.clone(), |label| format!("{label}. {input}"));
        Ok(TypedLine { number, text })
    };
    [first].into_iter().chain(rows).map(line).collect::<Result<_, _>>().map(Some)
}
