//! How many requests an address may send, and which address a request is from.

use axum::{
    extract::Request,
    http::{HeaderMap, Method},
};
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;
use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZero,
    sync::atomic::{AtomicU32, Ordering},
};

/// The address that a connection came from.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

struct Limit {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    checks: AtomicU32,
}

impl Limit {
    fn new(at_once: u32, a_second: u32) -> Self {
        let positive = |n| NonZero::new(n).expect("a limit lets something through");
        let quota = Quota::per_second(positive(a_second)).allow_burst(positive(at_once));
        Self { limiter: DefaultKeyedRateLimiter::keyed(quota), checks: AtomicU32::new(0) }
    }

    fn admits(&self, client: IpAddr) -> bool {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(1 << 16) {
            self.limiter.retain_recent();
        }
        // One subscriber has a whole /64 of IPv6.
        let subscriber = match client {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        self.limiter.check_key(&subscriber).is_ok()
    }
}

/// A room full of people may share one address.
pub struct RateLimits {
    proxies: Vec<IpNet>,
    /// More at once than the inputs of the longest game, bounces included.
    play: Limit,
    /// The same for practice games, and the page's files.
    page: Limit,
    /// Its own, so that those who wait for jobs take nothing from those who play.
    polling: Limit,
    names: Limit,
    other: Limit,
}

impl RateLimits {
    pub fn new(trusted_proxies: &[IpNet]) -> Self {
        Self {
            proxies: trusted_proxies.to_vec(),
            play: Limit::new(5000, 200),
            page: Limit::new(5000, 200),
            polling: Limit::new(1000, 100),
            names: Limit::new(100, 1),
            other: Limit::new(300, 30),
        }
    }

    /// `route` is the pattern that matched, if one did.
    pub fn admits(&self, request: &Request, route: Option<&str>) -> bool {
        let Some(&Peer(peer)) = request.extensions().get() else { return true };
        let limit = match route.unwrap_or_default() {
            "/healthz" => return true,
            "/api/v1/players" if request.method() == Method::POST => &self.names,
            "/api/v1/jobs/{id}" => &self.polling,
            "/api/v1/contests/{id}/attempts" if request.method() == Method::POST => &self.play,
            route if route.starts_with("/api/v1/attempts/") => &self.play,
            "/api/v1/practice" => &self.page,
            _ if !request.uri().path().starts_with("/api/") => &self.page,
            _ => &self.other,
        };
        limit.admits(self.client(peer, request.headers()))
    }

    /// Each proxy adds its own peer at the end of `X-Forwarded-For`. So the list is believed from
    /// its end, as far as the first address that is no trusted proxy's: anyone can write the rest.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).rev();
        let mut client = peer.to_canonical();
        while self.proxies.iter().any(|proxies| proxies.contains(&client))
            && let Some(hop) = hops.next().and_then(address)
        {
            client = hop.to_canonical();
        }
        client
    }
}

/// Some proxies write the port too.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_is_the_last_address_that_is_no_trusted_proxy() {
        let limits = RateLimits::new(&["10.0.0.0/8".parse().unwrap()]);
        for (peer, lines, client) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("::ffff:10.0.0.1", &["192.0.2.9", "192.0.2.2:80,10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["é, [2001:db8::1]:80"], "2001:db8::1"),
            ("10.0.0.1", &["192.0.2.9, unknown"], "10.0.0.1"),
        ] {
            let name = axum::http::HeaderName::from_static("x-forwarded-for");
            let value = |line: &&str| axum::http::HeaderValue::from_bytes(line.as_bytes()).unwrap();
            let headers = lines.iter().map(|line| (name.clone(), value(line))).collect();
            assert_eq!(limits.client(peer.parse().unwrap(), &headers).to_string(), client);
        }
    }
}
