//! Entry codes: asking for them, showing them, and the sheet to print.

use super::{
    board::Board,
    connect::OrganiserArgs,
    remote::{Remote, show, text},
    roster, rows,
};
use crate::{
    error::{Error, Result},
    io::{Contents, Destination, ForceArg, Output},
};
use askama::Template;
use serde_json::{Value, json};
use std::path::PathBuf;

/// Who may play and look, and how equal scores rank.
#[derive(clap::Args)]
pub struct EntryArgs {
    /// Make this many entry codes, and let only their holders play
    #[arg(long, value_name = "N", group = "codes")]
    entrants: Option<u32>,

    /// Make a code for each name in this file instead: a name a line, or a table with a column `name`
    #[arg(long, value_name = "FILE", group = "codes")]
    roster: Option<PathBuf>,

    /// Show it only to you and to those who have entered
    #[arg(long, requires = "codes")]
    private: bool,

    /// Of equal scores the earlier is ahead, or they share a rank [default: earlier]
    #[arg(long, value_parser = ["earlier", "shared"])]
    ties: Option<String>,
}

impl EntryArgs {
    /// Adds these to the `options` of a contest or a series, creates it, and prints it.
    pub fn create(
        self,
        server: &Remote,
        path: &str,
        mut options: Value,
        out: &mut Output,
    ) -> Result {
        options["entrants"] = json!(self.entrants);
        options["roster"] = json!(self.roster.as_deref().map(roster::read).transpose()?);
        options["private"] = json!(self.private.then_some(true));
        options["ties"] = json!(self.ties);
        post_and_show(server, path, options, out)
    }
}

/// Sends the keys that have a value. People are shown each code beside its name in the roster.
fn post_and_show(server: &Remote, path: &str, mut body: Value, out: &mut Output) -> Result {
    drop_nulls(&mut body);
    let mut answer = server.post(path, &body)?;
    if let Some(codes) = answer.get_mut("codes").and_then(Value::as_array_mut)
        && !out.is_json()
    {
        for (code, name) in codes.iter_mut().zip(rows::items(&body["roster"])) {
            *code = json!(format!("{}  {}", text(code), text(name)));
        }
    }
    show(out, &answer);
    Ok(())
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct More {
    /// How many
    #[arg(long, value_name = "N")]
    count: Option<u32>,

    /// One for each name in this file
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

impl More {
    pub fn run(self, server: &Remote, board: &Board, out: &mut Output) -> Result {
        let roster = self.roster.as_deref().map(roster::read).transpose()?;
        let body = json!({"count": self.count, "roster": roster});
        post_and_show(server, &board.path("/codes"), body, out)
    }
}

#[derive(clap::Args)]
pub struct Sheet {
    /// The page to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The server as players reach it [default: that of `--server`, unless that is this machine]
    #[arg(long, value_name = "URL")]
    url: Option<String>,

    #[command(flatten)]
    force: ForceArg,
}

#[derive(Template)]
#[template(path = "sheet.html")]
struct SheetPage<'a> {
    title: &'a str,
    link: String,
    /// Each label, and its code.
    slips: Vec<(&'a str, &'a str)>,
}

impl Sheet {
    pub fn run(self, organiser: &OrganiserArgs, board: &Board, out: &mut Output) -> Result {
        let server = organiser.connect()?;
        if self.url.is_none() && organiser.server.is_local() {
            return Err(Error::usage(format!(
                "{} opens only on this machine: give `--url`, the server as players reach it",
                server.base
            )));
        }
        let file = Destination::open(&self.output, self.force.guard(Contents::Codes, None), out)?;
        let (shown, entries) = (server.get(&board.path(""))?, server.get(&board.path("/entries"))?);
        let unused = rows::items(&entries).iter().filter_map(|entry| {
            Some((entry["label"].as_str().unwrap_or_default(), entry["code"].as_str()?))
        });
        let page = SheetPage {
            title: shown["name"].as_str().unwrap_or_default(),
            link: board.link(self.url.as_deref().unwrap_or(&server.base)),
            slips: unused.collect(),
        };
        if page.slips.is_empty() {
            return Err(Error::usage("there is no unused code to print: `codes` makes more"));
        }
        file.write(page.render().map_err(Error::usage)?.as_bytes())?;
        if !file.is_stdout() {
            let (file, slips) = (self.output.to_string_lossy(), page.slips.len());
            show(out, &json!({"file": file, "slips": slips, "link": page.link}));
        }
        Ok(())
    }
}
