//! Requests that are carried out once, however often they are sent.
//!
//! The answer is stored in the transaction that does the work. It may hold a token or entry codes,
//! so it is encrypted with a key that follows from the client's own, of which only a hash is stored.

use super::Service;
use crate::{
    error::{Error, Result},
    random,
    store::{self, Db, answers, contests},
};
use data_encoding::{BASE64_NOPAD, HEXLOWER};
use futures_util::future::BoxFuture;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::Serialize;

/// An `Idempotency-Key`, as one caller has sent it to one path.
pub struct IdempotencyKey {
    pub(super) hash: String,
    cipher_key: [u8; 32],
    body: blake3::Hash,
}

impl IdempotencyKey {
    fn cipher(&self) -> LessSafeKey {
        LessSafeKey::new(
            UnboundKey::new(&CHACHA20_POLY1305, &self.cipher_key).expect("it has 32 bytes"),
        )
    }

    pub(super) fn encrypt(&self, answer: &str) -> String {
        let (nonce, mut bytes) = (random::bytes::<NONCE_LEN>(), answer.as_bytes().to_vec());
        let (once, body) = (Nonce::assume_unique_for_key(nonce), Aad::from(self.body.as_bytes()));
        self.cipher().seal_in_place_append_tag(once, body, &mut bytes).expect("it is under 256 GB");
        BASE64_NOPAD.encode(&[&nonce[..], &bytes].concat())
    }

    /// The body is authenticated with the answer, so with another body it does not open.
    pub(super) fn decrypt(&self, stored: &str) -> Result<String> {
        let mut bytes = BASE64_NOPAD.decode(stored.as_bytes()).map_err(Error::failed)?;
        let opened = bytes.split_first_chunk_mut().and_then(|(nonce, rest)| {
            let (once, body) =
                (Nonce::assume_unique_for_key(*nonce), Aad::from(self.body.as_bytes()));
            String::from_utf8(self.cipher().open_in_place(once, body, rest).ok()?.to_vec()).ok()
        });
        opened.ok_or_else(|| {
            Error::invalid(
                "this `Idempotency-Key` was sent before with another body; draw a new one",
            )
        })
    }
}

/// A request that makes a `T`: its key if it has one, and how its answer follows from the `T`.
pub struct Once<T> {
    key: Option<IdempotencyKey>,
    player: Option<String>,
    answer: Box<dyn FnOnce(T) -> serde_json::Result<String> + Send>,
}

impl<T> Once<T> {
    pub fn new<A: Serialize>(
        key: Option<IdempotencyKey>,
        answer: impl FnOnce(T) -> A + Send + 'static,
    ) -> Self {
        Self { key, player: None, answer: Box::new(|made| serde_json::to_string(&answer(made))) }
    }

    /// Its answer has this player's name, and must not outlive their erasure.
    pub(super) fn naming(self, player: &str) -> Self {
        Self { player: Some(player.to_owned()), ..self }
    }
}

impl Service {
    pub fn idempotency_key(
        &self,
        key: &[u8],
        token: &str,
        path: &str,
        body: &[u8],
    ) -> IdempotencyKey {
        let mut hasher = self.signer.hasher("playproof idempotency v1");
        for part in [key, token.as_bytes(), path.as_bytes()] {
            hasher.update(blake3::hash(part).as_bytes());
        }
        let (mut output, mut hash, mut cipher_key) = (hasher.finalize_xof(), [0; 16], [0; 32]);
        output.fill(&mut hash);
        output.fill(&mut cipher_key);
        IdempotencyKey { hash: HEXLOWER.encode(&hash), cipher_key, body: blake3::hash(body) }
    }

    /// Runs a job as [`run_in`](super::Writer::run_in) does, unless its request has been answered
    /// before, and gives the answer as JSON. A refusal changes nothing, and is not kept.
    pub(super) async fn create_once<T, F>(
        &self,
        contest: Option<String>,
        once: Once<T>,
        job: F,
    ) -> Result<String>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Db) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        let created = self.writer.run_in(contest.clone(), move |db| {
            Box::pin(async move {
                if let Some(key) = &once.key {
                    // Under the lock, the same request at another node is either done or yet to begin.
                    if let Some(id) = contest {
                        contests::lock(db, &id).await?;
                    }
                    if let Some(stored) = answers::find(db, vec![&key.hash]).await?.get(&key.hash) {
                        return key.decrypt(stored);
                    }
                }
                let answer = (once.answer)(job(db).await?).map_err(Error::failed)?;
                if let Some(key) = &once.key {
                    let now = store::now(db).await?;
                    answers::insert(db, vec![(&key.hash, key.encrypt(&answer))], now).await?;
                    if let Some(player) = &once.player {
                        answers::set_player(db, &key.hash, player).await?;
                    }
                }
                Ok(answer)
            })
        });
        created.await
    }
}
