//! Games outside contests: playing, verifying and watching them. Nothing is stored.

use super::Service;
use crate::{
    error::{Error, Result},
    random,
    rules::{MOST_BOUNCES, bounces},
};
use playproof_api::{Inspection, Practice, PracticeView, Scene, Transcript};
use playproof_engine::Replay;
use playproof_verifier::Verdict;

/// More than any game has that is not padded with bounces.
const MOST_INPUTS: usize = 5000;

/// Refuses a game that is too long to tell.
pub(super) fn check_length(inputs: usize) -> Result {
    if inputs <= MOST_INPUTS {
        return Ok(());
    }
    Err(Error::invalid(format!("the game has {inputs} inputs, and this route takes {MOST_INPUTS}")))
}

impl Service {
    pub async fn verify(&self, replay: Vec<u8>) -> Result<Verdict> {
        let catalogs = self.catalogs.clone();
        let verdict =
            self.verifying.run(replay.len(), move || catalogs.verifier.verify_bytes(&replay));
        verdict.await.inspect(|verdict| self.metrics.verdict(verdict.as_ref().err()))
    }

    pub async fn practise(&self, game: Practice) -> Result<PracticeView> {
        check_length(game.inputs.len())?;
        let (catalogs, weight) = (self.catalogs.clone(), game.inputs.len() * 64);
        Ok(self.verifying.run(weight, move || catalogs.practise(game, random::seed)).await??)
    }

    pub async fn inspect(&self, bytes: Vec<u8>) -> Result<Inspection> {
        let catalogs = self.catalogs.clone();
        self.verifying.run(bytes.len(), move || catalogs.inspect(&bytes, MOST_INPUTS)).await
    }

    /// An attempt's game, however long, but for one that an earlier release let be padded with bounces.
    pub async fn transcript(&self, replay: Replay) -> Result<Transcript> {
        let (catalogs, bytes) = (self.catalogs.clone(), replay.as_bytes().len());
        let tell = move || {
            let mut session = catalogs.games.resume(&replay).map_err(Error::failed)?;
            let inputs = session.inputs();
            if bounces(&mut *session) > MOST_BOUNCES {
                return Err(Error::invalid(format!("the game has over {MOST_BOUNCES} bounces")));
            }
            session.seek(0);
            let steps = inputs.iter().map(|input| session.apply(input).map_err(Error::failed));
            let steps = steps.collect::<Result<_>>()?;
            Ok(Transcript::new(&*session, steps, Scene::live(&*session)))
        };
        self.verifying.run(bytes, tell).await?
    }
}
