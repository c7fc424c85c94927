//! What verifying and ranking cost, beside a request that does nothing.

use crate::{
    load::{CLIENTS, rate, request},
    site::{Site, games},
    sized,
};

const ROUNDS: usize = 5;
const SUBMISSIONS: usize = sized(10_000);

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Every submission is a new game by a new player, so each one changes the ranking.
pub fn run() {
    let (site, games) = (Site::new(None, 1), games(ROUNDS * SUBMISSIONS));
    let (contest, (tokens, _)) = (site.contest("open"), site.players(games.len(), CLIENTS));
    let health = [request("GET /healthz", "", b"")];
    let verify: Vec<_> =
        games.iter().map(|game| request("POST /api/v1/verify", "", game.as_bytes())).collect();

    let measure = |requests, count, expected| {
        site.client.block_on(rate(&site.nodes(), requests, count, expected))
    };
    let mut rates = [const { Vec::new() }; 3];
    for (tokens, games) in tokens.chunks(SUBMISSIONS).zip(games.chunks(SUBMISSIONS)) {
        rates[0].push(measure(&health, 10 * SUBMISSIONS, "200 OK"));
        rates[1].push(measure(&verify, 5 * SUBMISSIONS, r#""valid":true"#));
        rates[2].push(site.submit(&contest, tokens, games, CLIENTS));
    }
    let rates = rates.map(median);
    println!("{CLIENTS} clients, median of {ROUNDS} rounds    a second  of /healthz");
    for (route, rate) in ["GET /healthz", "POST /verify", "POST submissions"].iter().zip(rates) {
        println!("{route:32}{rate:10.0}{:13.3}", rate / rates[0]);
    }
}
