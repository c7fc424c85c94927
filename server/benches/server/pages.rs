//! What a page of the leaderboard costs, in a small contest and in a very large one.

use crate::{
    load::{Connection, request},
    site::{Site, games},
};
use std::time::Duration;

const PAGE: usize = 50;
const SIZES: [usize; 2] = [1_000, if cfg!(debug_assertions) { 4_000 } else { 1_000_000 }];

/// Clients that fill the contests. Both ends of their connections fit a `ulimit -n` of 1,024.
const FILLERS: usize = 400;

pub fn run() {
    let (site, games) = (Site::new(None, 1), games(SIZES[1].min(50_000)));
    let (tokens, _) = site.players(SIZES[1], FILLERS);
    let contests = SIZES.map(|players| {
        let contest = site.contest("open");
        site.submit(&contest, &tokens[..players], &games, FILLERS);
        (contest, players)
    });
    let [small, large] = contests.map(|(contest, players)| latencies(&site, &contest, players));
    println!("A page of {PAGE}, median{:9} results{:11}  ratio", SIZES[0], SIZES[1]);
    for (index, page) in ["first", "deep", "around"].iter().enumerate() {
        let (small, large) = (small[index], large[index]);
        println!("{page:24}{small:13.0?}{large:11.0?}{:7.2}", large.div_duration_f64(small));
    }
}

/// Each deep page and each player is another, so that no cache flatters them.
fn latencies(site: &Site, id: &str, players: usize) -> [Duration; 3] {
    let page = |query: String| {
        request(&format!("GET /api/v1/contests/{id}/leaderboard?limit={PAGE}{query}"), "", b"")
    };
    let around = |offset: usize| {
        (0..400).map(move |n| page(format!("&around=p{}", n * players / 400 + offset)))
    };
    let after = around(0).filter_map(|request| {
        let answer = site.ask(&request);
        let is_deep = answer["entries"][0]["rank"].as_u64()? > players as u64 / 2;
        answer["next"].as_str().filter(|_| is_deep).map(|next| page(format!("&after={next}")))
    });
    [vec![page(String::new()); 400], after.collect(), around(1).collect()].map(|requests| {
        site.client.block_on(async {
            Connection::open(site.nodes()[0]).await.latency(&requests, r#""rank""#).await
        })
    })
}
