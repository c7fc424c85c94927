//! A client that does as little as it can, so that what is measured is the server.

use futures_util::future::join_all;
use serde_json::Value;
use std::{
    cell::Cell,
    net::SocketAddr,
    time::{Duration, Instant},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub const CLIENTS: usize = 64;

pub fn request(line: &str, token: &str, body: &[u8]) -> Vec<u8> {
    let token =
        if token.is_empty() { String::new() } else { format!("Authorization: Bearer {token}\r\n") };
    let head =
        format!("{line} HTTP/1.1\r\nHost: bench\r\n{token}Content-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

pub struct Connection {
    stream: TcpStream,
    answer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, answer: Vec::with_capacity(1 << 16) }
    }

    /// The answer's body, given that the answer holds `expected`.
    pub async fn ask(&mut self, request: &[u8], expected: &str) -> &str {
        self.stream.write_all(request).await.unwrap();
        self.answer.clear();
        let body = loop {
            assert!(
                self.stream.read_buf(&mut self.answer).await.unwrap() > 0,
                "the server hung up"
            );
            let text = std::str::from_utf8(&self.answer).unwrap();
            let Some((head, body)) = text.split_once("\r\n\r\n") else { continue };
            let length = head.split("content-length: ").nth(1).and_then(|rest| rest.lines().next());
            if body.len() == length.unwrap().parse::<usize>().unwrap() {
                assert!(text.contains(expected), "{text}");
                break head.len() + 4;
            }
        };
        std::str::from_utf8(&self.answer[body..]).unwrap()
    }

    /// The same for any success, as JSON.
    pub async fn json(&mut self, request: &[u8]) -> Value {
        serde_json::from_str(self.ask(request, "HTTP/1.1 20").await).unwrap()
    }

    /// The median time that these requests take, one after another.
    pub async fn latency(&mut self, requests: &[Vec<u8>], expected: &str) -> Duration {
        let mut times = Vec::new();
        for request in requests {
            let began = Instant::now();
            self.ask(request, expected).await;
            times.push(began.elapsed());
        }
        times.sort();
        times[times.len() / 2]
    }
}

/// Does `work` for each number below `count`, on `clients` connections that are spread over the
/// nodes. Gives what came of each, in order, and how many were done a second.
pub async fn each<T>(
    nodes: &[SocketAddr],
    clients: usize,
    count: usize,
    work: impl AsyncFn(&mut Connection, usize) -> T,
) -> (Vec<T>, f64) {
    let (next, began) = (Cell::new(0), Instant::now());
    let client = async |node| {
        let (mut connection, mut done) = (Connection::open(node).await, Vec::new());
        while next.get() < count {
            let number = next.replace(next.get() + 1);
            done.push((number, work(&mut connection, number).await));
        }
        done
    };
    let done = join_all(nodes.iter().copied().cycle().take(clients).map(client)).await;
    let rate = count as f64 / began.elapsed().as_secs_f64();
    let mut done: Vec<_> = done.into_iter().flatten().collect();
    done.sort_by_key(|&(number, _)| number);
    (done.into_iter().map(|(_, outcome)| outcome).collect(), rate)
}

/// Requests a second, while the clients send `count` of them in all.
pub async fn rate(nodes: &[SocketAddr], requests: &[Vec<u8>], count: usize, expected: &str) -> f64 {
    let ask = async |connection: &mut Connection, number: usize| {
        connection.ask(&requests[number % requests.len()], expected).await;
    };
    each(nodes, CLIENTS, count, ask).await.1
}
