//! `play`

mod keyboard;
mod sitting;
mod stopwatch;

use crate::{
    App,
    args::{Opened, PlaceArgs, SaveArgs},
    error::{Error, Result},
    io::Output,
    view::{self, Summary},
};
use keyboard::Keyboard;

/// Play in the terminal
///
/// However the game ends, by `quit`, Ctrl-D or Ctrl-C too, it is saved and its share code is shown.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,

    /// The player's name, which becomes part of the replay [default: that of the resumed replay]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    #[command(flatten)]
    save: SaveArgs,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let Opened { mut session, player } = self.place.open(app)?;
        let player = self.player.or(player).unwrap_or_default();
        // A name or a path that will not do is refused now, and not after the game.
        session.replay_by(&player).map_err(Error::usage)?;
        let save = self.save.open(out)?;

        let mut aside = Output::aside();
        let screen = if out.is_json() { &mut aside } else { &mut *out };
        sitting::play(app, &mut *session, &Keyboard::listen()?, screen);
        view::results(screen, &*session);
        screen.flush();

        let summary = Summary::check(app, session.replay_by(&player).map_err(Error::usage)?)?;
        if out.is_json() {
            out.json(&summary);
        }
        summary.deliver(app, save.as_ref(), out)
    }
}
