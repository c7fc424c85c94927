//! Starting and stopping.

use crate::{
    Catalogs,
    data::{self, Folder},
    desk::Desk,
    http,
    proof::{PublicKey, Signer},
    store::{self, Store},
};
use playproof_engine::text::printable;
use std::{
    fmt::Display,
    io,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
};
use tokio::{net::TcpListener, runtime::Runtime, sync::oneshot, task::JoinHandle};

/// How a server is set up.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The folder of the database, the signing key and the organiser's token. It is made if need be.
    pub data: PathBuf,
    /// By default `127.0.0.1:8080`. With port 0, any that is free.
    pub listen: SocketAddr,
    /// The organiser's token. By default one is made, and kept in the folder.
    pub admin_token: Option<String>,
    /// Whether each address's rate of requests is limited, as it is by default.
    pub rate_limit: bool,
    /// Whether each game has a daily contest, as it does by default.
    pub daily: bool,
}

impl Options {
    /// The defaults, with this data folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        let listen = (Ipv4Addr::LOCALHOST, 8080).into();
        Self { data: data.into(), listen, admin_token: None, rate_limit: true, daily: true }
    }

    /// The file in which a server keeps the organiser's token that it made.
    pub fn admin_token_file(&self) -> PathBuf {
        self.data.join(data::ADMIN_TOKEN)
    }
}

/// Why a server could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ServeError(String);

fn cannot<E: Display>(what: impl Display) -> impl FnOnce(E) -> ServeError {
    move |cause| ServeError(format!("cannot {what}: {cause}"))
}

fn cannot_use<E: Display>(path: &Path) -> impl FnOnce(E) -> ServeError {
    cannot(format!("use {}", printable(&path.to_string_lossy())))
}

/// A running server, on threads of its own. Dropping it stops it, after the requests under way.
///
/// It owns an asynchronous runtime, so it must not be started or dropped inside another.
pub struct Server {
    address: SocketAddr,
    pub(crate) desk: Arc<Desk>,
    serving: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    pub(crate) runtime: Runtime,
}

impl Server {
    /// Opens the data, does what fell due while no server ran, and begins to answer.
    ///
    /// # Errors
    /// If the address cannot be listened on, or the data cannot be used.
    pub fn start(catalogs: Catalogs, options: &Options) -> Result<Self, ServeError> {
        let runtime = Runtime::new().map_err(cannot("start threads"))?;
        let listen = || cannot(format!("listen on {}", options.listen));
        let listener = runtime.block_on(TcpListener::bind(options.listen)).map_err(listen())?;
        let address = listener.local_addr().map_err(listen())?;
        let desk = Arc::new(runtime.block_on(open(catalogs, options))?);

        let (stop, stopped) = oneshot::channel();
        let router = http::router(desk.clone(), options.rate_limit);
        let calendar = runtime.spawn(desk.clone().keep_calendar(options.daily));
        let serving = runtime.spawn(async move {
            http::listen(listener, router, stopped).await;
            calendar.abort();
        });
        let fingerprint = PublicKey::from_hex(desk.signer.public()).map(|key| key.fingerprint());
        tracing::info!(%address, public_key = desk.signer.public(), fingerprint, "listening");
        Ok(Self { address, desk, serving: Some((stop, serving)), runtime })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process gets Ctrl-C or `SIGTERM`. `ready` is called once those are caught.
    ///
    /// # Errors
    /// If they cannot be caught.
    pub fn run_until_signal(self, ready: impl FnOnce(SocketAddr)) -> Result<(), ServeError> {
        let waited = self.runtime.block_on(wait_for_signal(|| ready(self.address)));
        waited.map_err(cannot("catch signals"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, serving)) = self.serving.take() {
            drop(stop);
            self.runtime.block_on(serving).ok();
            self.runtime.block_on(self.desk.close());
            tracing::info!("stopped");
        }
    }
}

#[cfg(unix)]
async fn wait_for_signal(ready: impl FnOnce()) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Once this is caught, a write past a limit on file size fails, and does not end the process.
    let _oversize = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    ready();
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn wait_for_signal(ready: impl FnOnce()) -> io::Result<()> {
    ready();
    tokio::signal::ctrl_c().await
}

async fn open(catalogs: Catalogs, options: &Options) -> Result<Desk, ServeError> {
    let folder = Folder::open(&options.data).map_err(cannot_use(&options.data))?;
    let token = admin_token(&folder, options)?;
    let database = folder.database().map_err(cannot_use(&folder.path(data::DATABASE)))?;
    let store = Store::open(&database).await.map_err(cannot_use(&database))?;
    let known = async { store::setting(&mut *store.read().await?, "public_key").await };
    let signer = signer(&folder, known.await.map_err(cannot_use(&database))?)?;

    let public_key = signer.public().to_owned();
    let desk = Desk::new(catalogs, store, signer, &token).map_err(cannot("start threads"))?;
    let note = desk
        .writer
        .run(|db| Box::pin(async move { store::set_once(db, "public_key", &public_key).await }));
    note.await.map_err(cannot_use(&database))?;
    // The calendar will try again; what cannot be done now is no reason to serve nothing.
    if let Err(error) = desk.catch_up(options.daily, &mut None).await {
        tracing::error!(%error, "the calendar is behind");
    }
    Ok(desk)
}

fn admin_token(folder: &Folder, options: &Options) -> Result<String, ServeError> {
    let token = match &options.admin_token {
        Some(token) => token.trim().to_owned(),
        None => {
            let file = folder.path(data::ADMIN_TOKEN);
            tracing::info!(file = %file.display(), "the organiser's token is in a file");
            folder.secret(data::ADMIN_TOKEN).map_err(cannot_use(&file))?
        }
    };
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
        return Err(cannot("use the organiser's token")("it is empty, or not printable ASCII"));
    }
    Ok(token)
}

/// A database keeps to its first key: with another, no earlier receipt would match an export.
fn signer(folder: &Folder, known: Option<String>) -> Result<Signer, ServeError> {
    let file = folder.path(data::SIGNING_KEY);
    let other = "the database's receipts were signed by a key that is not there; restore the file";
    if known.is_some() && !file.exists() {
        return Err(cannot_use(&file)(other));
    }
    let secret = folder.secret(data::SIGNING_KEY).map_err(cannot_use(&file))?;
    match Signer::from_hex(&secret) {
        Some(signer) if known.is_none_or(|known| known == signer.public()) => Ok(signer),
        Some(_) => Err(cannot_use(&file)(other)),
        None => Err(cannot_use(&file)("it must hold 64 hex digits")),
    }
}
