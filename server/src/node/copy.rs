//! Backups, and the move from SQLite to PostgreSQL. Neither changes what it reads.

use super::{
    Options, Result, cannot, cannot_use,
    open::{self, unusable},
};
use crate::{
    data::{self, Folder},
    proof::Signer,
    store::{
        Address,
        copy::{Scratch, Secrets, Source},
        settings::Setting,
    },
};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};
use tempfile::NamedTempFile;

/// How soon a backup notices that it is to stop.
const LOOKING: Duration = Duration::from_millis(10);

/// Copies all that the servers of `options` keep, as it is at one moment, into a new data folder.
/// They may go on running. Gives the number of rows.
///
/// A server can start from the copy, and [`import`] can put it into PostgreSQL. It must not be
/// called inside an asynchronous runtime.
///
/// # Errors
/// If the data cannot be read, or `to` is there already or cannot be written, or `stop` is set. Nothing is left of it then.
pub fn backup(options: &Options, to: &Path, stop: &AtomicBool) -> Result<u64> {
    let unwritable = || cannot(format!("write {}", to.display()));
    if to.exists() {
        return Err(cannot(format!("write {}", to.display()))("it is there already"));
    }
    let parent = to.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let copy = async {
        let (source, secrets) = match &options.database {
            Some(url) => read_postgres(&open::postgres(url)?).await?,
            None => read_folder(&open::existing(options)?).await?,
        };
        // The long part fills a file that has no name, so that even a kill leaves nothing of it.
        let (file, name) = NamedTempFile::new_in(parent).map_err(unwritable())?.into_parts();
        let copied = async {
            let scratch = Scratch::open(&Address::sqlite(&name)?).await?;
            fs::remove_file(&name).ok();
            source.back_up(scratch).await
        };
        let rows = copied.await.map_err(cannot(format!("copy into {}", to.display())))?;
        publish(file, secrets, parent, to).map(|()| rows).map_err(unwritable())
    };
    let stopped = async {
        while !stop.load(Relaxed) {
            tokio::time::sleep(LOOKING).await;
        }
    };
    block_on(async {
        tokio::select! {
            biased;
            () = stopped => Err(cannot(format!("write {}", to.display()))("the backup was interrupted")),
            rows = copy => rows,
        }
    })
}

/// Makes the folder. The key goes in last, just before the folder gets its name.
fn publish(mut database: File, secrets: Secrets, parent: &Path, to: &Path) -> io::Result<()> {
    let draft = tempfile::Builder::new().prefix("unfinished-backup-").tempdir_in(parent)?;
    let folder = Folder::open(&draft.path().join("data"))?;
    let mut copy = File::options().write(true).open(folder.create(data::DATABASE, "")?)?;
    io::copy(&mut database, &mut copy)?;
    copy.sync_all()?;
    let files =
        [(data::ADMIN_TOKEN, secrets.admin_token), (data::SIGNING_KEY, secrets.signing_key)];
    for (name, secret) in files.into_iter().filter_map(|(name, it)| Some((name, it?))) {
        folder.create(name, &(secret + "\n"))?;
    }
    folder.move_to(to)
}

/// Copies the `data` folder of `options` into its `database`, which must hold nothing yet: wholly,
/// with the signing key and the organiser's token, or not at all. Gives the number of rows.
///
/// It must not be called inside an asynchronous runtime.
///
/// # Errors
/// If a server is using the folder, the database has been used, or either cannot be reached.
pub fn import(options: &Options) -> Result<u64> {
    let url = options.database.as_deref();
    let to =
        open::postgres(url.ok_or_else(|| cannot("import")("name a database with --database"))?)?;
    let from = open::existing(options)?;
    let lock = from.0.lock_file(data::IN_USE).ok();
    if lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock))) {
        return Err(cannot(format!("import {}", options.data.display()))(
            "a server is using it, and its next results would be left behind; stop it first",
        ));
    }
    block_on(async {
        let (source, secrets) = read_folder(&from).await?;
        source.import(&to, secrets).await.map_err(cannot(format!("copy into {to}")))
    })
}

fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(cannot("start threads"))?.block_on(work)
}

async fn read_postgres(address: &Address) -> Result<(Source, Secrets)> {
    let read = async {
        let mut source = Source::open(address).await?;
        let signing_key = source.setting(Setting::SigningKey).await?;
        let admin_token = source.setting(Setting::AdminToken).await?;
        Ok((source, Secrets { signing_key, admin_token }))
    };
    read.await.map_err(unusable(address))
}

/// A copy without the key of the database's receipts would be of no use, so that is refused.
async fn read_folder((folder, address): &(Folder, Address)) -> Result<(Source, Secrets)> {
    let mut source = Source::open(address).await.map_err(unusable(address))?;
    let known = source.setting(Setting::PublicKey).await.map_err(unusable(address))?;
    let read = |name| {
        let file = folder.path(name);
        let text = file.exists().then(|| fs::read_to_string(&file)).transpose();
        text.map(|text| text.map(|text| text.trim().to_owned())).map_err(cannot_use(&file))
    };
    let (signing_key, admin_token) = (read(data::SIGNING_KEY)?, read(data::ADMIN_TOKEN)?);
    let signer = signing_key.as_deref().and_then(Signer::from_hex);
    if known.is_some() && known.as_deref() != signer.as_ref().map(Signer::public) {
        return Err(cannot_use(&folder.path(data::SIGNING_KEY))(open::OTHER_KEY));
    }
    Ok((source, Secrets { signing_key, admin_token }))
}
