//! Opening the data, and coming by the signing key and the organiser's token.

use super::{Options, Result, ServeError, cannot, cannot_use};
use crate::{
    data::{self, Folder},
    error::Error,
    proof::Signer,
    random,
    service::Writer,
    store::{Address, Store, queue::Queue, settings::Setting},
};
use playproof_engine::text::printable;
use std::{fs::File, path::Path};

pub const OTHER_KEY: &str =
    "the database's receipts were signed by a key that is not there; restore the file";

pub fn postgres(url: &str) -> Result<Address> {
    Address::postgres(url).map_err(cannot("use the database"))
}

/// The folder and the address of an SQLite database that must be there.
pub fn existing(options: &Options) -> Result<(Folder, Address)> {
    let file = options.data.join(data::DATABASE);
    if !file.is_file() {
        return Err(cannot_use(&file)("there is no such database; name its folder with --data"));
    }
    let folder = Folder::open(&options.data).map_err(cannot_use(&options.data))?;
    // A folder in which no lock can be made is one that no server is writing to.
    let is_writable = folder.lock_file(data::IN_USE).is_ok();
    let open = if is_writable { Address::sqlite } else { Address::read_only_sqlite };
    let address = open(&folder.path(data::DATABASE)).map_err(cannot_use(&file))?;
    Ok((folder, address))
}

pub struct Data {
    pub store: Store,
    pub writer: Writer,
    pub queue: Queue,
    /// With SQLite: the folder, and the lock that says that it is in use.
    local: Option<(Folder, File)>,
}

impl Data {
    pub async fn open(options: &Options) -> Result<Self> {
        if let Some(url) = &options.database {
            let address = postgres(url)?;
            check_nothing_is_left_behind(&options.data, &address).await?;
            return Self::at(address, None).await;
        }
        let unusable = || cannot_use(&options.data);
        let folder = Folder::open(&options.data).map_err(unusable())?;
        // SQLite lets two processes migrate at once, and one of them fail.
        let starting = folder.lock_file(data::STARTING).map_err(unusable())?;
        let in_use = folder.lock_file(data::IN_USE).map_err(unusable())?;
        starting.lock().and_then(|()| in_use.lock_shared()).map_err(unusable())?;
        check_nothing_is_missing(&folder).await?;
        let file = folder.create(data::DATABASE, "").map_err(unusable())?;
        Self::at(Address::sqlite(&file).map_err(cannot_use(&file))?, Some((folder, in_use))).await
    }

    async fn at(address: Address, local: Option<(Folder, File)>) -> Result<Self> {
        let store = Store::open(address.clone()).await.map_err(unusable(&address))?;
        let queue = Queue::open(&address).await;
        let queue = queue.map_err(cannot(format!("open the queue of {address}")))?;
        Ok(Self {
            writer: Writer::start(&store).map_err(cannot("start threads"))?,
            store,
            queue,
            local,
        })
    }

    pub fn parts(&self) -> (Store, Writer, Queue) {
        (self.store.clone(), self.writer.clone(), self.queue.clone())
    }

    /// Finishes the writes that are waiting, and closes the database.
    pub async fn close(&self) {
        self.writer.stop().await;
        self.store.close().await;
    }

    async fn agree(&self, setting: Setting, proposal: String) -> Result<String> {
        let agreed =
            self.writer.run(move |db| Box::pin(async move { setting.agree(db, &proposal).await }));
        agreed.await.map_err(unusable(&self.store.address))
    }

    /// A database keeps to its first key: with another, no earlier receipt would match an export.
    pub async fn signer(&self) -> Result<Signer> {
        let Some((folder, _)) = &self.local else {
            let key = self.agree(Setting::SigningKey, random::token()).await?;
            return self.keep_to(&key).await?.ok_or_else(|| {
                unusable(&self.store.address)(Error::failed("its signing key has been changed"))
            });
        };
        let file = folder.path(data::SIGNING_KEY);
        let known = async { Setting::PublicKey.get(&mut *self.store.read().await?).await };
        if known.await.map_err(unusable(&self.store.address))?.is_some() && !file.exists() {
            return Err(cannot_use(&file)(OTHER_KEY));
        }
        let key = folder.secret(data::SIGNING_KEY).map_err(cannot_use(&file))?;
        if Signer::from_hex(&key).is_none() {
            return Err(cannot_use(&file)("it must hold 64 hex digits"));
        }
        self.keep_to(&key).await?.ok_or_else(|| cannot_use(&file)(OTHER_KEY))
    }

    /// `None` if the database has known another key.
    async fn keep_to(&self, key: &str) -> Result<Option<Signer>> {
        let Some(signer) = Signer::from_hex(key) else { return Ok(None) };
        let known = self.agree(Setting::PublicKey, signer.public().to_owned()).await?;
        Ok((known == signer.public()).then_some(signer))
    }

    pub async fn admin_token(&self, options: &Options) -> Result<String> {
        let token = match &options.admin_token {
            Some(token) => token.trim().to_owned(),
            None => self.kept_token(options).await?,
        };
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
            return Err(cannot("use the organiser's token")("it is empty, or not printable ASCII"));
        }
        Ok(token)
    }

    /// Nodes that share no folder take the first one's token, and each puts it in its own.
    async fn kept_token(&self, options: &Options) -> Result<String> {
        let file = options.admin_token_file();
        tracing::info!(file = %file.display(), "the organiser's token is in a file");
        let folder = Folder::open(&options.data).map_err(cannot_use(&options.data))?;
        let own = folder.secret(data::ADMIN_TOKEN).map_err(cannot_use(&file))?;
        if self.local.is_some() || own.is_empty() {
            return Ok(own);
        }
        let agreed = self.agree(Setting::AdminToken, own.clone()).await?;
        if agreed != own {
            folder.replace(data::ADMIN_TOKEN, &format!("{agreed}\n")).map_err(cannot_use(&file))?;
        }
        Ok(agreed)
    }
}

/// A key is made only once the tables are. Without them, a server would start empty under a key
/// that has signed receipts, and give their numbers again.
async fn check_nothing_is_missing(folder: &Folder) -> Result {
    let (key, file) = (folder.path(data::SIGNING_KEY), folder.path(data::DATABASE));
    if !key.exists() {
        return Ok(());
    }
    let address = Address::sqlite(&file).map_err(cannot_use(&file))?;
    // On opening an empty file, SQLite would delete the log beside it.
    let has_bytes = file.metadata().is_ok_and(|file| file.len() > 0);
    if has_bytes && Store::exists(&address).await.map_err(unusable(&address))? {
        return Ok(());
    }
    Err(cannot_use(&file)(format!(
        "it is missing or empty, though the folder has a signing key; restore the folder from a \
         backup, or to start afresh under a new key, move {} away",
        printable(&key.to_string_lossy())
    )))
}

/// A server that started empty would also make `import` refuse the database.
async fn check_nothing_is_left_behind(folder: &Path, address: &Address) -> Result {
    let file = folder.join(data::DATABASE);
    if !file.exists() {
        return Ok(());
    }
    if Store::exists(address).await.map_err(unusable(address))? {
        tracing::warn!(file = %file.display(), "this database is not used");
        return Ok(());
    }
    Err(cannot(format!("use {address}"))(format!(
        "it is empty, and {} holds a server's data; copy that over with `playproof import` first, \
         or to start afresh, give another --data",
        printable(&file.to_string_lossy())
    )))
}

pub fn unusable(address: &Address) -> impl FnOnce(Error) -> ServeError + use<> {
    cannot(format!("use {address}"))
}
