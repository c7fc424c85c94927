//! The players whom an issuer vouches for.

use super::{Service, amendments::log_everywhere};
use crate::{
    error::Result,
    issuer::{Claims, JwtVerifier, refuse},
    random,
    rules::{Act, Player, names},
    store::{
        Db,
        accounts::{self, Claimed},
        erasure, players,
    },
    time::Time,
};
use std::sync::Arc;

/// How one becomes a player.
pub struct Admission {
    /// Whether anyone may register.
    pub is_open: bool,
    pub issuer: Option<JwtVerifier>,
}

/// A player who has sent a JWT.
pub(super) struct Account {
    pub player: Player,
    /// What they are stored under, in place of a token's hash.
    pub token_hash: String,
    pub issued: Option<Time>,
}

impl Service {
    pub async fn keep_issuers_keys(self: Arc<Self>) {
        if let Some(verifier) = &self.admission.issuer {
            verifier.keep_fresh().await;
        }
    }

    /// The player of a JWT, who is made on first use. `None` if the token is of another kind.
    pub(super) async fn account(&self, token: &str) -> Result<Option<Account>> {
        let Some(verifier) = self.admission.issuer.as_ref().filter(|_| token.contains('.')) else {
            return Ok(None);
        };
        let claims = verifier.verify(token).await?;
        // Keyed, since a `sub` can be guessed, and may be an e-mail address.
        let mut hasher = self.signer.hasher("playproof account v1");
        hasher.update(serde_json::json!([verifier.issuer.name, claims.sub]).to_string().as_bytes());
        let token_hash = format!("account {}", hasher.finalize());

        let (claimed, mut db) = (claimed(&claims), self.store.read().await?);
        let issued = claimed.issued;
        check_erasure(&mut db, &token_hash, issued).await?;
        let known = accounts::get(&mut db, &token_hash).await?;
        drop(db);
        let player = match known {
            Some((player, last)) if !claimed.renames(&player, &last) => player,
            _ => {
                let hash = token_hash.clone();
                self.writer
                    .run(|db| Box::pin(async move { keep(db, &hash, claimed).await }))
                    .await?
            }
        };
        Ok(Some(Account { player, token_hash, issued }))
    }

    /// What stays the same of a token when its holder has it renewed.
    pub async fn identity(&self, token: &str) -> Result<String> {
        if self.is_organiser(token) {
            return Ok(token.to_owned());
        }
        Ok(match self.account(token).await? {
            Some(Account { player, token_hash, .. }) => format!("{token_hash} {}", player.id),
            None => token.to_owned(),
        })
    }
}

/// A name that is not fit to show counts as none, so that it keeps nobody from playing.
fn claimed(claims: &Claims) -> Claimed {
    let name = claims.name.as_deref().and_then(|name| names::player(name).ok());
    let time = |seconds: f64| Time((seconds * 1000.0) as i64);
    Claimed { name, issued: claims.iat.map(time), expires: time(claims.exp) }
}

impl Claimed {
    /// Only a change at the issuer renames a player. So the organiser's renaming stands, and an older
    /// token that is still in use does not undo a newer one.
    fn renames(&self, player: &Player, last: &Self) -> bool {
        let is_newest = (self.expires, self.issued) >= (last.expires, last.issued);
        self.name.is_some() && self.name != last.name && is_newest && !player.blocked
    }
}

/// Refuses a token that may be from before its account was erased, and so would bring the name
/// back. Gives whether the account was blocked then.
async fn check_erasure(db: &mut Db, token_hash: &str, issued: Option<Time>) -> Result<bool> {
    match erasure::erased_account(db, token_hash).await? {
        Some((erased, _)) if issued <= Some(erased) => Err(refuse(format!(
            "its player has been erased, and a new one needs an `iat` after {erased}"
        ))),
        erased => Ok(erased.is_some_and(|(_, blocked)| blocked)),
    }
}

/// Makes the player, or renames them.
async fn keep(db: &mut Db, token_hash: &str, claimed: Claimed) -> Result<Player> {
    let known = accounts::get(db, token_hash).await?;
    let blocked = check_erasure(db, token_hash, claimed.issued).await?;
    let Some((mut player, last)) = known else {
        let id = random::id();
        let name = claimed.name.clone().unwrap_or_else(|| format!("Player {}", &id[..6]));
        let player = Player { id, name, blocked };
        return accounts::insert(db, &player, token_hash, &claimed).await.map(|()| player);
    };
    if let Some(name) = claimed.name.clone().filter(|_| claimed.renames(&player, &last)) {
        accounts::set_claimed(db, &player.id, &claimed).await?;
        players::rename(db, &player.id, &name).await?;
        log_everywhere(db, &player.id, Act::Rename { player: player.id.clone() }, &None).await?;
        player.name = name;
    }
    Ok(player)
}
