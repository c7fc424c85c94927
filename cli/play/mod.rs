//! `play`

mod keyboard;
mod play_loop;
mod stopwatch;

use crate::{
    args::{Opened, PlaceArgs, SaveArgs},
    error::{Error, Result},
    io::{Contents, Output},
    view,
};
use keyboard::Keyboard;
use playproof_api::Catalogs;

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
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let Opened { mut session, player, resumed } = self.place.open(catalogs)?;
        let player = self.player.or(player).unwrap_or_default();
        // A name or a path that will not do is refused now, and not after the game.
        session.replay_by(&player).map_err(Error::usage)?;
        let save = self.save.open(Contents::SavedGame(resumed), None, out)?;

        let mut aside = Output::aside();
        let screen = if out.is_json() { &mut aside } else { &mut *out };
        play_loop::play(catalogs, &mut *session, &Keyboard::listen()?, screen);
        view::results(screen, &*session);
        screen.flush();

        let recording = catalogs.record(&*session, &player)?;
        if out.is_json() {
            out.json(&recording);
        }
        view::deliver(catalogs, &recording, save.as_ref(), out)
    }
}
