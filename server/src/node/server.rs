//! A node that answers requests.

use super::{Options, Result, cannot, open::unusable, process::Process};
use crate::{
    Catalogs, http,
    issuer::JwtVerifier,
    proof::PublicKey,
    service::{Admission, Service},
    work::stopped,
};
use std::{net::SocketAddr, sync::Arc};
use tokio::{runtime::Runtime, task::JoinHandle};

/// The connections that the listener for metrics takes at once.
const MONITORS: usize = 8;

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
        let issuer = options.issuer.as_ref().map(JwtVerifier::new).transpose();
        let issuer = issuer.map_err(cannot("use the issuer"))?;
        let admission =
            Admission { is_open: options.open_registration.unwrap_or(issuer.is_none()), issuer };
        let runtime = Runtime::new().map_err(cannot("start threads"))?;
        let bind = |address: SocketAddr| {
            let bound = runtime.block_on(http::bind(address));
            bound
                .and_then(|it| Ok((it.local_addr()?, it)))
                .map_err(cannot(format!("listen on {address}")))
        };
        let (connections, (address, listener)) =
            (http::room_for_connections(), bind(options.listen)?);
        let for_metrics = options.metrics_listen.map(bind).transpose()?;
        let mut process = Process::open(runtime, options)?;
        let service =
            process.runtime.block_on(open_service(&process, catalogs, admission, options))?;

        if let Some((address, listener)) = for_metrics {
            let router = http::metrics_router(service.clone());
            process.spawn(|stop| http::listen(listener, router, MONITORS, stopped(stop)));
            tracing::info!(%address, "serving metrics");
        }
        let limits = options.rate_limit.then(|| http::RateLimits::new(&options.trusted_proxies));
        let router = http::router(service.clone(), limits);
        let calendar = service.clone().keep_calendar(options.daily);
        let keys = service.clone().keep_issuers_keys();
        process.spawn(|stop| async move {
            let chores = [tokio::spawn(calendar), tokio::spawn(keys)];
            http::listen(listener, router, connections, stopped(stop)).await;
            chores.iter().for_each(JoinHandle::abort);
        });
        process.do_jobs(service.catalogs.clone(), options);
        let fingerprint = PublicKey::from_hex(service.signer.public()).map(|key| key.fingerprint());
        let database = process.data.store.address.to_string();
        tracing::info!(%address, database, public_key = service.signer.public(), fingerprint, "listening");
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

async fn open_service(
    process: &Process,
    catalogs: Catalogs,
    admission: Admission,
    options: &Options,
) -> Result<Arc<Service>> {
    let data = &process.data;
    let (token, signer) = (data.admin_token(options).await?, data.signer().await?);
    data.store.address.pin();
    // A node that has no database in its folder need not have a folder.
    let scratch =
        if options.database.is_some() { std::env::temp_dir() } else { options.data.clone() };
    let service = Service::new(catalogs, data.parts(), signer, &token, admission, scratch);
    let service = service.map_err(cannot("start threads"))?;
    service.prepare(options.daily).await.map_err(unusable(&data.store.address))?;
    // The calendar will try again; what cannot be done now is no reason to serve nothing.
    if let Err(error) = service.catch_up(options.daily).await {
        tracing::error!(%error, "the calendar is behind");
    }
    Ok(Arc::new(service))
}
