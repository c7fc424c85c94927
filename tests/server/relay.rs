//! A relay on loopback, which loses connections as a network does.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU32, Ordering::SeqCst},
    },
    thread,
};

pub struct Relay {
    pub address: SocketAddr,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    /// A connection carries nothing once this is above what it was at its start.
    era: AtomicU32,
    /// What a client must send, in this order, to lose the answer; and how many times it does.
    trap: Mutex<(Vec<String>, u32)>,
    /// Kept open, as by a host that has vanished.
    silent: Mutex<Vec<TcpStream>>,
}

impl Relay {
    /// `upstream` is a host and a port.
    pub fn to(upstream: &str) -> Self {
        let (listener, upstream) = (TcpListener::bind("127.0.0.1:0").unwrap(), upstream.to_owned());
        let relay = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let state = relay.state.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&upstream) else { continue };
                let (era, doomed) = (state.era.load(SeqCst), Arc::new(AtomicBool::new(false)));
                for (from, to, is_request) in [(&client, &server, true), (&server, &client, false)]
                {
                    to.set_nodelay(true).unwrap();
                    let ends = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let (state, doomed) = (state.clone(), doomed.clone());
                    thread::spawn(move || state.carry(ends, is_request, era, &doomed));
                }
            }
        });
        relay
    }

    /// The connections that are open fall silent for good. New ones work.
    pub fn fall_silent(&self) {
        self.state.era.fetch_add(1, SeqCst);
    }

    /// The next `times` connections to send these texts are cut as the last one is answered.
    pub fn lose_answer(&self, texts: &[&str], times: u32) {
        *self.state.trap.lock().unwrap() = (texts.iter().map(|&text| text.into()).collect(), times);
    }

    pub fn has_lost_them(&self) -> bool {
        self.state.trap.lock().unwrap().1 == 0
    }
}

impl State {
    fn carry(
        &self,
        (mut from, mut to): (TcpStream, TcpStream),
        is_request: bool,
        era: u32,
        doomed: &AtomicBool,
    ) {
        let (mut buffer, mut seen) = ([0; 1 << 16], 0);
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            if self.era.load(SeqCst) > era {
                return self.silent.lock().unwrap().extend([from, to]);
            }
            if is_request && let (texts, times @ 1..) = &mut *self.trap.lock().unwrap() {
                let sent = String::from_utf8_lossy(&buffer[..length]);
                seen += usize::from(texts.get(seen).is_some_and(|text| sent.contains(text)));
                if seen == texts.len() && !doomed.swap(true, SeqCst) {
                    *times -= 1;
                }
            }
            if length == 0
                || !is_request && doomed.load(SeqCst)
                || to.write_all(&buffer[..length]).is_err()
            {
                return drop(to.shutdown(Shutdown::Both));
            }
        }
    }
}
