//! `--bot`: who plays.

use crate::error::{Error, Result};
use playproof_engine::{limits, text::quote};
use playproof_solver::Bot;

const EXEC: &str = "exec:";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    Ours(Bot),
    Outside(Agent),
}

/// A program that plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
}

/// What one `--bot` holds.
#[derive(Clone)]
pub struct Entrants(Vec<Entrant>);

impl Entrant {
    pub fn name(&self) -> &str {
        match self {
            Self::Ours(bot) => bot.name(),
            Self::Outside(agent) => &agent.name,
        }
    }

    /// Each entrant once, in the order given.
    pub fn all(lists: &[Entrants]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for entrant in lists.iter().flat_map(|list| &list.0) {
            match all.iter().find(|earlier| earlier.name() == entrant.name()) {
                None => all.push(entrant.clone()),
                Some(earlier) if earlier == entrant => {}
                Some(_) => {
                    let name = quote(entrant.name());
                    return Err(Error::usage(format!("two bots have the name {name}")));
                }
            }
        }
        Ok(all)
    }
}

impl Entrants {
    /// Commas part the bots, up to a command: that takes the rest, since it may hold commas itself.
    pub fn read(mut text: &str) -> std::result::Result<Self, String> {
        let mut list = Vec::new();
        loop {
            let (first, rest) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
            if let Some((label, _)) = first.split_once(EXEC) {
                list.push(Entrant::Outside(Agent::read(label, &text[label.len()..])?));
                return Ok(Self(list));
            }
            let bot = first.parse().map_err(|error| format!("{error}, and exec:COMMAND"))?;
            list.push(Entrant::Ours(bot));
            let Some(rest) = rest else { return Ok(Self(list)) };
            text = rest;
        }
    }
}

impl Agent {
    /// `label` is what stands before `exec`, which is `exec:COMMAND`.
    fn read(label: &str, exec: &str) -> std::result::Result<Self, String> {
        let name = match label.trim().strip_suffix('=').map(str::trim) {
            None if label.trim().is_empty() => {
                &exec[..exec.floor_char_boundary(limits::NAME_BYTES)]
            }
            None | Some("") => return Err("write exec:COMMAND, or NAME=exec:COMMAND".into()),
            Some(name) if name.len() > limits::NAME_BYTES => {
                return Err(format!("a name has at most {} bytes", limits::NAME_BYTES));
            }
            Some(name) => name,
        };
        let words = shlex::split(&exec[EXEC.len()..]).ok_or("the command leaves a quote open")?;
        let (program, arguments) = words.split_first().ok_or("a command must follow `exec:`")?;
        Ok(Self { name: name.into(), program: program.clone(), arguments: arguments.to_vec() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_its_commas_and_its_quoted_words() {
        let list = Entrants::read("random, Greedy,mine=exec:./bot --mix 1,2 'a b'").unwrap().0;
        let arguments = ["--mix", "1,2", "a b"].map(String::from).to_vec();
        let mine = Agent { name: "mine".into(), program: "./bot".into(), arguments };
        let ours = [Bot::Random, Bot::Greedy].map(Entrant::Ours);
        assert_eq!(list, [&ours[..], &[Entrant::Outside(mine)]].concat());
    }

    #[test]
    fn a_command_is_its_own_name_as_far_as_a_replay_can_hold_it() {
        assert_eq!(Entrants::read("exec:./bot x=1").unwrap().0[0].name(), "exec:./bot x=1");
        let long = format!("exec:{}", "é".repeat(200));
        assert_eq!(Entrants::read(&long).unwrap().0[0].name(), &long[..255]);
    }

    #[test]
    fn half_a_command_is_refused() {
        for text in
            ["exec:", "exec: ", "=exec:bot", "mine exec:bot", "exec:'bot", "random,", "exec"]
        {
            assert!(Entrants::read(text).is_err(), "{text}");
        }
    }
}
