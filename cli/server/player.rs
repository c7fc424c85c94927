//! `player`

use super::remote::{OrganiserArgs, Remote, escape, show, text};
use crate::{error::Result, io::Output};
use serde_json::json;

/// Register as a player; or, as the organiser, rename or block one, or replace a token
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
}

#[derive(clap::Args)]
struct Player {
    /// The player's id, or else their name
    player: String,
}

impl Player {
    fn path(&self, server: &Remote) -> Result<String> {
        let found = server.get(&format!("/players?find={}", escape(&self.player)))?;
        Ok(format!("/players/{}", escape(&text(&found["id"]))))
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
        let answer = match self.action {
            Action::Register { name } => {
                self.organiser.server.connect(None).post("/players", &json!({"name": name}))?
            }
            Action::Rename { change, name } => patch(change, "name", json!(name))?,
            Action::Block(change) => patch(change, "blocked", json!(true))?,
            Action::Unblock(change) => patch(change, "blocked", json!(false))?,
            Action::ResetToken(player) => {
                let server = self.organiser.connect()?;
                server.post(&(player.path(&server)? + "/token"), &json!({}))?
            }
        };
        show(out, &answer);
        Ok(())
    }
}
