//! A node that answers requests.

use super::{Options, Result, cannot, process::Process};
use crate::{Catalogs, desk::Desk, http, proof::PublicKey, work::stopped};
use std::{net::SocketAddr, sync::Arc};
use tokio::{net::TcpListener, runtime::Runtime};

/// A running server, on threads of its own. Dropping it stops it, after the requests under way.
///
/// It owns an asynchronous runtime, so it must not be started or dropped inside another.
pub struct Server {
    address: SocketAddr,
    process: Process,
}

impl Server {
    /// Opens the data, does what fell due while no server ran, and begins to answer.
    ///
    /// # Errors
    /// If the address cannot be listened on, or the data cannot be used.
    pub fn start(catalogs: Catalogs, options: &Options) -> Result<Self> {
        let runtime = Runtime::new().map_err(cannot("start threads"))?;
        let listen = || cannot(format!("listen on {}", options.listen));
        let listener = runtime.block_on(TcpListener::bind(options.listen)).map_err(listen())?;
        let address = listener.local_addr().map_err(listen())?;
        let mut process = Process::open(runtime, options)?;
        let desk = process.runtime.block_on(open_desk(&process, catalogs, options))?;

        let router = http::router(desk.clone(), options.rate_limit);
        let calendar = desk.clone().keep_calendar(options.daily);
        process.spawn(|stop| async {
            let calendar = tokio::spawn(calendar);
            http::listen(listener, router, stopped(stop)).await;
            calendar.abort();
        });
        process.do_jobs(desk.catalogs.clone(), options);
        let fingerprint = PublicKey::from_hex(desk.signer.public()).map(|key| key.fingerprint());
        let database = process.data.store.address.to_string();
        tracing::info!(%address, database, public_key = desk.signer.public(), fingerprint, "listening");
        Ok(Self { address, process })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process gets Ctrl-C or `SIGTERM`. `ready` is called once those are caught.
    ///
    /// # Errors
    /// If they cannot be caught.
    pub fn run_until_signal(self, ready: impl FnOnce(SocketAddr)) -> Result {
        self.process.run_until_signal(|| ready(self.address))
    }
}

async fn open_desk(process: &Process, catalogs: Catalogs, options: &Options) -> Result<Arc<Desk>> {
    let data = &process.data;
    let (token, signer) = (data.admin_token(options).await?, data.signer().await?);
    let desk =
        Desk::new(catalogs, data.parts(), signer, &token).map_err(cannot("start threads"))?;
    // The calendar will try again; what cannot be done now is no reason to serve nothing.
    if let Err(error) = desk.catch_up(options.daily, &mut None).await {
        tracing::error!(%error, "the calendar is behind");
    }
    Ok(Arc::new(desk))
}
