//! `cargo bench -p playproof-server --bench server [-- rates | pages | scale | series]`: the server over
//! HTTP on loopback, with SQLite's data on the disk that holds `target/`.
//!
//! Under `scripts/with-postgres`, `scale` and `series` measure PostgreSQL too.

mod load;
mod pages;
mod rates;
mod scale;
mod series;
mod site;

/// A build without optimisation only shows that the benchmark runs.
const fn sized(count: usize) -> usize {
    if cfg!(debug_assertions) { count / 5 } else { count }
}

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 4] = [
        ("rates", rates::run),
        ("pages", pages::run),
        ("scale", scale::run),
        ("series", series::run),
    ];
    assert!(only.iter().all(|only| parts.iter().any(|(name, _)| name == only)), "no such part");
    for (_, run) in parts.iter().filter(|(name, _)| only.iter().all(|only| only == name)) {
        run();
    }
}
