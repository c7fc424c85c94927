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
    let [small, large] = contests
        .map(|(contest, players)| latencies(&site, &format!("contests/{contest}"), players, 400));
    println!("A page of {PAGE}, median{:9} results{:11}  ratio", SIZES[0], SIZES[1]);
    for (index, page) in ["first", "deep", "around"].iter().enumerate() {
        let (small, large) = (small[index], large[index]);
        println!("{page:24}{small:13.0?}{large:11.0?}{:7.2}", large.div_duration_f64(small));
    }
}

/// Each deep page and each player is another, so that no cache flatters them.
pub fn latencies(site: &Site, path: &str, players: usize, count: usize) -> [Duration; 3] {
    let page = |query: String| {
        request(&format!("GET /api/v1/{path}/leaderboard?limit={PAGE}{query}"), "", b"")
    };
    let around = |offset: usize| {
        (0..count).map(move |n| page(format!("&around=p{}", n * players / count + offset)))
    };
    let cursors = around(0).filter_map(|request| {
        let answer = site.ask(&request);
        Some((answer["entries"][0]["rank"].as_u64()?, answer["next"].as_str()?.to_owned()))
    });
    let mut cursors: Vec<_> = cursors.collect();
    cursors.sort();
    let after = cursors[count / 2..].iter().map(|(_, next)| page(format!("&after={next}")));
    [vec![page(String::new()); count], after.collect(), around(1).collect()].map(|requests| {
        site.client.block_on(async {
            Connection::open(site.nodes()[0]).await.latency(&requests, r#""rank""#).await
        })
    })
}
