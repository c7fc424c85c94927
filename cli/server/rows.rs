//! A server's lists, as tables.

use super::remote::text;
use crate::{io::Output, view::Table};
use serde_json::Value;

/// The items of a list, or none if this is no list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Each column's head is its key. Under `--json`, each row is printed whole.
pub fn print(out: &mut Output, heads: &[&'static str], rows: &[Value]) {
    if out.is_json() {
        return rows.iter().for_each(|row| out.json(row));
    }
    let mut table = Table::new(heads);
    for row in rows {
        table.add(heads.iter().map(|head| cell(row, head.trim_start_matches('>'))).collect());
    }
    table.print(out);
}

fn cell(row: &Value, key: &str) -> String {
    match key {
        "flags" => items(&row[key]).iter().map(flag).collect::<Vec<_>>().join("; "),
        "state" if row["held"] == true => format!("{}, held", text(&row[key])),
        "share" => row[key].as_f64().map(|it| format!("{:.1}%", 100.0 * it)).unwrap_or_default(),
        _ => text(&row[key]),
    }
}

fn flag(flag: &Value) -> String {
    match flag["type"].as_str() {
        Some("copy") => format!("copy of {}", text(&flag["of"])),
        Some("solver") if !flag["matched"].is_null() => {
            format!("matches the solver's {}", text(&flag["matched"]))
        }
        Some("solver") => format!("follows the solver, at {}% accuracy", text(&flag["accuracy"])),
        _ => text(&flag["type"]),
    }
}
