//! Connections: how many, how slow, and how they end.

use super::{body::PATIENCE, rates::Peer};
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
use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::Semaphore,
    time,
};
use tokio_io_timeout::TimeoutStream;

const MOST_CONNECTIONS: usize = 10_000;

/// The file descriptors that no client gets: the database's, the downloads' and the listeners'.
const RESERVE: usize = 128;

const HEAD_BYTES: usize = 64 << 10;

/// How long the requests under way have to finish, once the server is told to stop.
const GRACE: Duration = Duration::from_secs(5);

/// Its backlog is where the connections wait for which there is no room yet.
pub async fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Raises the limit on open files as far as is needed and allowed, and gives how many connections fit.
pub fn room_for_connections() -> usize {
    let files = open_files(MOST_CONNECTIONS + RESERVE);
    let room = files.saturating_sub(RESERVE).max(files / 8).min(MOST_CONNECTIONS);
    if room < MOST_CONNECTIONS {
        tracing::info!(files, connections = room, "the limit on open files bounds the connections");
    }
    room
}

#[cfg(unix)]
fn open_files(wanted: usize) -> usize {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, rlim_t, setrlimit};
    let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE) else { return wanted };
    let raised = hard.min(wanted as rlim_t).max(soft);
    let limit = if setrlimit(RLIMIT_NOFILE, raised, hard).is_ok() { raised } else { soft };
    usize::try_from(limit).unwrap_or(wanted)
}

#[cfg(not(unix))]
fn open_files(wanted: usize) -> usize {
    wanted
}

/// Serves until `stop`, and then finishes the requests that it has.
pub async fn listen(listener: TcpListener, router: Router, connections: usize, stop: impl Future) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(HEAD_BYTES);
    let (open, room) = (GracefulShutdown::new(), Arc::new(Semaphore::new(connections)));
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
