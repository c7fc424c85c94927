//! What a program may ask, read so that each fault names its key.

use super::line::{Line, MOST_BYTES};
use playproof_engine::text::quote;
use serde_json::{Map, Value};

type Result<T> = std::result::Result<T, String>;

const OPS: &str = "the ops are reset, step, try and replay";

pub enum Request {
    Reset { place: Place, seed: Option<String> },
    Step { input: String },
    Try(Trial),
    Replay { player: String },
}

/// What is left out of a place is as in the game under way.
#[derive(Default)]
pub struct Place {
    pub game: Option<String>,
    pub mode: Option<String>,
    pub rules: Option<u16>,
    pub position: Option<String>,
}

pub struct Trial {
    pub place: Place,
    pub input: Option<String>,
    /// Which imagined draws to use, if not fresh ones.
    pub draws: Option<u64>,
}

impl Request {
    pub fn read(line: &Line) -> Result<Self> {
        let Line::Whole(bytes) = line else {
            return Err(format!("the line is longer than {MOST_BYTES} bytes"));
        };
        let mut keys = Keys::of(bytes)?;
        let op = keys.text("op")?.ok_or_else(|| format!("the request has no `op`; {OPS}"))?;
        keys.known.clear();
        let request = match op.as_str() {
            "reset" => Self::Reset { place: keys.place()?, seed: keys.seed()? },
            "step" => Self::Step { input: keys.text("input")?.ok_or("`step` needs an `input`")? },
            "try" => Self::Try(Trial {
                input: keys.text("input")?,
                place: keys.place()?,
                draws: keys.number("draws", u64::MAX)?,
            }),
            "replay" => Self::Replay { player: keys.text("player")?.unwrap_or_default() },
            _ => return Err(format!("no op {}; {OPS}", quote(&op))),
        };
        match keys.left.keys().next() {
            Some(key) => {
                Err(format!("`{op}` has no key {}; it takes {}", quote(key), keys.known.join(", ")))
            }
            None => Ok(request),
        }
    }
}

/// A request's keys, which are taken out one by one. A null stands for no key.
struct Keys {
    left: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Keys {
    fn of(line: &[u8]) -> Result<Self> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let shown = || quote(String::from_utf8_lossy(line).trim());
        match serde_json::from_slice(line) {
            Ok(Value::Object(left)) => Ok(Self { left, known: Vec::new() }),
            Ok(_) => Err(format!("{} is no JSON object", shown())),
            Err(_) if line.trim_ascii().is_empty() => Err("the line is empty".into()),
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 ", " at ");
                Err(format!("{} is not JSON: {cause}", shown()))
            }
        }
    }

    fn take<T>(
        &mut self,
        key: &'static str,
        wanted: impl std::fmt::Display,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        self.known.push(key);
        let value = self.left.remove(key).filter(|value| !value.is_null());
        let refusal = |value: Value| {
            format!("`{key}` must be {wanted}, and not {}", quote(&value.to_string()))
        };
        value.map(|value| read(&value).ok_or_else(|| refusal(value))).transpose()
    }

    fn text(&mut self, key: &'static str) -> Result<Option<String>> {
        self.take(key, "a string", |value| value.as_str().map(str::to_owned))
    }

    fn number<T>(&mut self, key: &'static str, most: T) -> Result<Option<T>>
    where
        T: TryFrom<u64> + std::fmt::Display,
    {
        let read = |value: &Value| value.as_u64()?.try_into().ok();
        self.take(key, format_args!("a whole number from 0 to {most}"), read)
    }

    /// The number 7 is the text "7", as `--seed 7` is.
    fn seed(&mut self) -> Result<Option<String>> {
        self.take("seed", "a string or a whole number", |value| match value {
            Value::Number(number) if !number.is_f64() => Some(number.to_string()),
            value => value.as_str().map(str::to_owned),
        })
    }

    fn place(&mut self) -> Result<Place> {
        Ok(Place {
            game: self.text("game")?,
            mode: self.text("mode")?,
            rules: self.number("rules", u16::MAX)?,
            position: self.text("position")?,
        })
    }
}
