//! `player`

use super::{
    PLAYER_TOKEN,
    board::{Board, Kind},
    connect::OrganiserArgs,
    remote::{Remote, escape, show, text},
    rows,
};
use crate::{
    error::{Error, Result},
    io::Output,
};
use serde_json::{Value, json};

/// Register and enter as a player; or, as the organiser, look after players
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    organiser: OrganiserArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Take a name, and get its token; anyone may
    Register {
        /// Up to 64 characters
        name: String,
    },

    /// Give your entry code
    Enter {
        /// As the organiser gave it
        code: String,
        /// The contest's id
        #[arg(long, value_name = "ID", required_unless_present = "series")]
        contest: Option<String>,
        /// Or that of a series, for all its rounds
        #[arg(long, value_name = "ID", conflicts_with = "contest")]
        series: Option<String>,
        #[command(flatten)]
        own: OwnToken,
    },

    /// List your results in all contests, the newest first
    Results(OwnToken),

    /// List the players
    List {
        /// Only those who are blocked
        #[arg(long)]
        blocked: bool,
    },

    /// Give a player another name
    Rename {
        #[command(flatten)]
        change: Change,
        /// The new name
        name: String,
    },

    /// Refuse a player's token; their results stay until they are struck out
    Block(Change),

    /// Let a blocked player play again
    Unblock(Change),

    /// Replace a lost token
    ResetToken(Player),

    /// Erase a player for good: their name and games go, and their results leave the rankings
    Erase {
        #[command(flatten)]
        player: Player,
        #[command(flatten)]
        consent: Consent,
    },

    /// Erase yourself for good, in the same way
    EraseMe {
        #[command(flatten)]
        own: OwnToken,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(clap::Args)]
struct Consent {
    /// Do it. Without this, it only says who would be erased
    #[arg(long)]
    yes: bool,
}

fn erasure_unconfirmed(who: &str) -> Error {
    Error::usage(format!("this would erase {who}, for good: add `--yes` to do it"))
}

#[derive(clap::Args)]
struct OwnToken {
    /// Your token as a player
    #[arg(long, value_name = "TOKEN", env = PLAYER_TOKEN, hide_env_values = true)]
    player_token: String,
}

#[derive(clap::Args)]
struct Player {
    /// The player's id, or else their name
    player: String,
}

impl Player {
    fn find(&self, server: &Remote) -> Result<Value> {
        server.get(&format!("/players?find={}", escape(&self.player)))
    }

    fn path(&self, server: &Remote) -> Result<String> {
        Ok(format!("/players/{}", escape(&text(&self.find(server)?["id"]))))
    }
}

#[derive(clap::Args)]
struct Change {
    #[command(flatten)]
    player: Player,

    /// Why, for the log of each contest that they have played in
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result {
        let patch = |change: Change, key: &str, value| {
            let server = self.organiser.connect()?;
            server
                .patch(&change.player.path(&server)?, &json!({key: value, "reason": change.reason}))
        };
        let as_player = |own: OwnToken| self.organiser.server.connect(Some(own.player_token));
        let answer = match self.action {
            Action::Register { name } => {
                // The answer holds a token.
                self.organiser.server.check_private()?;
                self.organiser.server.connect(None)?.post("/players", &json!({"name": name}))?
            }
            Action::Enter { code, contest, series, own } => {
                let kind = if series.is_some() { Kind::Series } else { Kind::Contest };
                let board = Board { kind, id: series.or(contest).unwrap_or_default() };
                as_player(own)?.post(&board.path("/entries"), &json!({"code": code}))?
            }
            Action::Results(own) => {
                let heads = ["contest", "name", "game", ">result", ">score", "at", "struck"];
                rows::print(out, &heads, &as_player(own)?.list("/me/results", "", "cursor")?);
                return Ok(());
            }
            Action::List { blocked } => {
                let query = if blocked { "&blocked=true" } else { "" };
                let players = self.organiser.connect()?.list("/players", query, "id")?;
                rows::print(out, &["id", "name", "blocked"], &players);
                return Ok(());
            }
            Action::Rename { change, name } => patch(change, "name", json!(name))?,
            Action::Block(change) => patch(change, "blocked", json!(true))?,
            Action::Unblock(change) => patch(change, "blocked", json!(false))?,
            Action::ResetToken(player) => {
                let server = self.organiser.connect()?;
                server.post(&(player.path(&server)? + "/token"), &json!({}))?
            }
            Action::Erase { player, consent } => {
                let server = self.organiser.connect()?;
                let found = player.find(&server)?;
                let id = text(&found["id"]);
                if !consent.yes {
                    return Err(erasure_unconfirmed(&format!(
                        "{}, whose id is {id}",
                        text(&found["name"])
                    )));
                }
                server.delete(&format!("/players/{}", escape(&id)))?;
                json!({"id": id, "erased": true})
            }
            Action::EraseMe { own, consent } => {
                if !consent.yes {
                    return Err(erasure_unconfirmed("you and all your games"));
                }
                as_player(own)?.delete("/me")?;
                json!({"erased": true})
            }
        };
        show(out, &answer);
        Ok(())
    }
}
