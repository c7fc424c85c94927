//! `verify`

use crate::{
    args::{has_code, positive, source, verifying_threads},
    error::{Error, Result},
    io::{Output, push_json_line, say},
    view::{count, progress},
};
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use playproof_api::Catalogs;
use playproof_engine::text::{printable, quote};
use playproof_verifier::{Finding, Origin, Part, Verdict};
use serde::Serialize;
use std::{fmt::Write, path::PathBuf, sync::Arc, thread};

/// Play replays again, and check their scores
///
/// A file may hold any number of replays, in any forms. Folders are searched in the order of their
/// names, and files in them that are plainly no replays are skipped.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, `-` for standard input, or share codes
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,

    /// Judge only the Nth replay, from 1, of each file
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    index: Option<u64>,

    /// Threads that verify [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    threads: Option<usize>,

    /// Print only failures and the sum
    #[arg(short, long)]
    quiet: bool,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let printer = Printer::new(self.quiet, out);
        let bar = progress_bar(&self.replays);
        let (mut sum, mut short) = (Sum::default(), None);
        catalogs.verifier.verify_all(
            self.replays.iter().map(|argument| source(argument)),
            verifying_threads(self.threads),
            |findings| printer.lines(findings.iter().filter(|it| self.is_chosen(it))),
            |mut part| {
                for finding in &part.findings {
                    self.note_omission(finding, &mut short, &bar, out);
                }
                part.findings.retain(|finding| self.is_chosen(finding));
                sum.add(&part, &bar);
                show(&part, &bar, out);
                Result::Ok(())
            },
        )?;
        bar.finish_and_clear();
        short.filter(|_| sum.valid + sum.invalid > 0).inspect(|name| say_too_short(name));

        if sum.valid + sum.invalid > 0 {
            match (out.is_json(), self.quiet) {
                (false, _) => writeln!(out, "{}", sum.in_words()),
                (true, true) => say(sum.in_words()),
                (true, false) => {}
            }
        }
        match sum.unreadable {
            Some(error) => Err(error),
            None if sum.invalid > 0 => Err(Error::AlreadyShown),
            None if sum.valid == 0 => Err(Error::usage("`--index` is past the end of every file")),
            None => Ok(()),
        }
    }

    /// Names, on standard error, what gets no line among the verdicts. `short` is the file that has not
    /// yet reached the index.
    fn note_omission(
        &self,
        finding: &Finding,
        short: &mut Option<Arc<str>>,
        bar: &ProgressBar,
        out: &Output,
    ) {
        match (finding, self.index) {
            (Finding::Skipped(name), _) if out.is_json() && !self.quiet => {
                bar.suspend(|| say(format!("{}{NO_REPLAY}", printable(name))));
            }
            (Finding::Replay(origin, _), Some(index)) => {
                if origin.index == 1
                    && let Some(earlier) = short.replace(origin.source.clone())
                {
                    bar.suspend(|| say_too_short(&earlier));
                }
                short.take_if(|_| origin.index == index);
            }
            _ => {}
        }
    }

    fn is_chosen(&self, finding: &Finding) -> bool {
        !matches!((finding, self.index), (Finding::Replay(origin, _), Some(index)) if origin.index != index)
    }
}

const NO_REPLAY: &str = ": skipped, as it is no replay";

fn say_too_short(name: &str) {
    say(format!("{}: skipped, as `--index` is past its end", printable(name)));
}

/// A spinner, which becomes a bar once the size of the input is known.
fn progress_bar(arguments: &[PathBuf]) -> ProgressBar {
    let bar = progress(None);
    if !bar.is_hidden() {
        // Measuring a large folder takes a while, and the verdicts need not wait for it.
        let (bar, arguments) = (bar.clone(), arguments.to_vec());
        let measure = move || {
            if let Some(size) = arguments.iter().map(|argument| source(argument).size()).sum() {
                bar.set_length(size);
                let style =
                    ProgressStyle::with_template("{elapsed:>3} {bar:24} {percent}% {wide_msg}");
                bar.set_style(style.expect("the template is well formed"));
            }
        };
        thread::Builder::new().spawn(measure).ok();
    }
    bar
}

fn show(part: &Part<Vec<u8>>, bar: &ProgressBar, out: &mut Output) {
    if !part.prepared.is_empty() {
        bar.suspend(|| {
            out.bytes(&part.prepared);
            out.flush();
        });
    }
    bar.set_position(part.bytes_read);
}

#[derive(Default)]
struct Sum {
    valid: usize,
    invalid: usize,
    skipped: usize,
    /// The last such error, with which the command ends. Those before it have been shown.
    unreadable: Option<Error>,
}

impl Sum {
    fn add(&mut self, part: &Part<Vec<u8>>, bar: &ProgressBar) {
        for finding in &part.findings {
            match finding {
                Finding::Replay(_, Ok(_)) => self.valid += 1,
                Finding::Replay(_, Err(_)) => self.invalid += 1,
                Finding::Unreadable(name, cause) => {
                    if let Some(earlier) = self.unreadable.replace(Error::io("verify", name, cause))
                    {
                        bar.suspend(|| earlier.report());
                    }
                }
                _ => self.skipped += 1,
            }
        }
        if !bar.is_hidden() {
            bar.set_message(count(self.valid + self.invalid, "replay"));
        }
    }

    fn in_words(&self) -> String {
        let Self { valid, invalid, skipped, .. } = *self;
        let sum = format!("{}: {valid} valid, {invalid} invalid", count(valid + invalid, "replay"));
        if skipped > 0 { format!("{sum}; {} skipped", count(skipped, "other file")) } else { sum }
    }
}

/// Makes the lines of findings, on the threads that verify.
struct Printer {
    quiet: bool,
    json: bool,
    valid: String,
    invalid: String,
}

#[derive(Serialize)]
struct VerdictLine<'a, V> {
    source: &'a str,
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    verdict: &'a V,
}

impl<'a, V> VerdictLine<'a, V> {
    fn new(origin: &'a Origin, verdict: &'a V) -> Self {
        Self { source: &origin.source, index: origin.index, line: origin.line, verdict }
    }
}

impl Printer {
    fn new(quiet: bool, out: &Output) -> Self {
        Self {
            quiet,
            json: out.is_json(),
            valid: out.paint(AnsiColor::Green.on_default(), "valid"),
            invalid: out.paint(AnsiColor::Red.on_default().bold(), "invalid"),
        }
    }

    fn lines<'a>(&self, findings: impl Iterator<Item = &'a Finding>) -> Vec<u8> {
        let (mut json, mut text) = (Vec::new(), String::new());
        for finding in findings {
            match finding {
                Finding::Replay(_, Ok(_)) if self.quiet => {}
                Finding::Replay(origin, verdict) if self.json => match verdict {
                    Ok(verified) => push_json_line(&mut json, &VerdictLine::new(origin, verified)),
                    Err(invalid) => push_json_line(&mut json, &VerdictLine::new(origin, invalid)),
                },
                Finding::Replay(origin, verdict) => {
                    self.describe(&mut text, origin, verdict).expect("a string takes any text");
                }
                Finding::Skipped(name) if !self.quiet && !self.json => {
                    text.extend([&printable(name), NO_REPLAY, "\n"]);
                }
                _ => {}
            }
        }
        if self.json { json } else { text.into_bytes() }
    }

    fn describe(&self, text: &mut String, origin: &Origin, verdict: &Verdict) -> std::fmt::Result {
        text.push_str(&match &*origin.source {
            "-" => "standard input".into(),
            code if has_code(code) => quote(code),
            path => printable(path),
        });
        if !origin.alone {
            write!(text, " #{}", origin.index)?;
            origin.line.map_or(Ok(()), |line| write!(text, ", line {line}"))?;
        }
        let verified = match verdict {
            Ok(verified) => verified,
            Err(invalid) => {
                return writeln!(text, ": {} ({}): {invalid}", self.invalid, invalid.reason.name());
            }
        };
        let replay = verified.replay();
        let (game, mode, score) = (replay.game(), replay.mode(), replay.score());
        write!(text, ": {}: {game} {mode}, score {score}", self.valid)?;
        // A score says little if the game was left early, or began where its player chose.
        text.push_str(match (verified.is_over(), verified.won()) {
            (false, _) => ", not finished",
            (true, None) => ", finished",
            (true, Some(true)) => ", finished, won",
            (true, Some(false)) => ", finished, lost",
        });
        if replay.position().is_some() {
            text.push_str(", from a typed position");
        }
        if let Some(player) = replay.player() {
            write!(text, ", by {}", printable(player))?;
        }
        writeln!(text)
    }
}
