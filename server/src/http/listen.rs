//! Connections: how many, how slow, and how they end.

use super::guard::Peer;
use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use std::{pin::pin, sync::Arc, time::Duration};
use tokio::{net::TcpListener, sync::Semaphore, time};
use tokio_io_timeout::TimeoutStream;

/// How long a client may take over a request's head, over its body, and over reading an answer.
pub const PATIENCE: Duration = Duration::from_secs(15);

const MOST_CONNECTIONS: usize = 10_000;
const HEAD_BYTES: usize = 64 << 10;

/// How long the requests under way have to finish, once the server is told to stop.
const GRACE: Duration = Duration::from_secs(5);

/// Serves until `stop`, and then finishes the requests that it has.
pub async fn listen(listener: TcpListener, router: Router, stop: impl Future) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(HEAD_BYTES);
    let (open, room) = (GracefulShutdown::new(), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    let mut stop = pin!(stop);
    loop {
        let (place, accepted) = tokio::select! {
            next = async { (room.clone().acquire_owned().await, listener.accept().await) } => next,
            _ = &mut stop => break,
        };
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                // As when no file descriptor is left: trying again at once would only spin.
                tracing::warn!(%error, "could not accept a connection");
                time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(PATIENCE));
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            router.call(request)
        });
        let connection = open.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
        tokio::spawn(async move {
            if let Err(error) = connection.await {
                tracing::debug!(%error, "a connection ended badly");
            }
            drop(place);
        });
    }
    drop(listener);
    time::timeout(GRACE, open.shutdown()).await.ok();
}
