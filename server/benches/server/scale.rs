//! What each database carries, what a second worker adds, and what `docs/operating.md` needs of them.

use crate::{
    load::{CLIENTS, Connection, each, rate, request},
    site::{Site, games},
    sized,
};
use playproof_engine::{Replay, Seed, Session};
use playproof_games::Gems;
use serde_json::json;
use std::{
    thread,
    time::{Duration, Instant},
};

const PLAYERS: usize = sized(10_000);
const SEALED_GAMES: usize = sized(1_500);
const PAGES: usize = sized(2_500);
const JOBS: usize = 40;
const JOB_SECONDS: f64 = 0.25;

/// Of what a million players each do once a day, so many a second at a peak of five times the mean.
const PEAK: f64 = 5.0 * 1e6 / 86_400.0;

/// Each row's name, its decimals, and how many of it a player makes in a day, if that counts.
const ROWS: [(&str, usize, Option<f64>); 11] = [
    ("Sealed inputs a second", 0, Some(50.0)),
    ("Leaderboard pages a second", 0, Some(3.0)),
    ("Submissions a second", 0, Some(1.0)),
    ("Registrations a second", 0, Some(0.1)),
    // One player in a hundred asks for 10 seconds.
    ("Jobs of 0.25 s a second, one worker", 2, Some(0.01 * 10.0 / JOB_SECONDS)),
    ("The same, two workers", 2, None),
    ("Two workers over one, in jobs", 2, None),
    ("Two workers over one, in positions rated", 2, None),
    ("Bytes stored for a sealed game", 0, None),
    ("Bytes exported for a result", 0, None),
    ("Results exported a second", 0, None),
];

pub fn run() {
    let games = games(PLAYERS);
    let mut columns = vec![("SQLite", measure(&Site::new(None, 1), &games))];
    match std::env::var("PLAYPROOF_TEST_POSTGRES") {
        Ok(url) => {
            for (name, nodes) in [("PostgreSQL", 1), ("PostgreSQL, two nodes", 2)] {
                columns.push((name, measure(&Site::new(Some(&url), nodes), &games)));
            }
        }
        Err(_) => eprintln!("For PostgreSQL too, run this under scripts/with-postgres."),
    }
    let heads: String = columns.iter().map(|(name, _)| format!(" {name} |")).collect();
    println!("| |{heads} Needed at the peak | Needed over measured |");
    println!("|---|{}", "---|".repeat(columns.len() + 2));
    for (row, (name, decimals, a_day)) in ROWS.into_iter().enumerate() {
        let cells = columns.iter().map(|(_, figures)| format!(" {:.decimals$} |", figures[row]));
        let measured = columns.get(1).unwrap_or(&columns[0]).1[row];
        let needed = a_day.map(|it| format!(" {:.0} | {:.2} |", it * PEAK, it * PEAK / measured));
        println!("| {name} |{}{}", cells.collect::<String>(), needed.as_deref().unwrap_or(" | |"));
    }
}

fn measure(site: &Site, games: &[Replay]) -> [f64; ROWS.len()] {
    let (tokens, registrations) = site.players(PLAYERS, CLIENTS);
    let before = site.bytes();
    let inputs = play_sealed(site, &tokens[..SEALED_GAMES]);
    let bytes = (site.bytes() - before) as f64 / SEALED_GAMES as f64;

    let open = site.contest("open");
    let submissions = site.submit(&open, &tokens, games, CLIENTS);
    let page = |n| format!("GET /api/v1/contests/{open}/leaderboard?limit=50&around=p{n}");
    let pages: Vec<_> = (0..PAGES).map(|n| request(&page(n), "", b"")).collect();
    let pages = site.client.block_on(rate(&site.nodes(), &pages, PAGES, r#""rank""#));

    let [one, two] = [1, 2].map(|workers| work(site, &tokens[..JOBS], workers));
    let (in_jobs, in_positions) = (two.0 / one.0, two.1 / one.1);

    site.close(&open);
    let export = request(&format!("GET /api/v1/contests/{open}/export"), "", b"");
    let fetch =
        async |connection: &mut Connection, _| connection.ask(&export, "200 OK").await.len();
    let (sizes, exports) = site.client.block_on(each(&site.nodes(), 1, 1, fetch));
    let (size, exported) = (sizes[0] as f64 / PLAYERS as f64, exports * PLAYERS as f64);
    [
        inputs,
        pages,
        submissions,
        registrations,
        one.0,
        two.0,
        in_jobs,
        in_positions,
        bytes,
        size,
        exported,
    ]
}

/// Each player takes an attempt in one contest, and plays it out. Gives inputs a second.
fn play_sealed(site: &Site, tokens: &[String]) -> f64 {
    let issue = format!("POST /api/v1/contests/{}/attempts", site.contest("sealed"));
    let play = async |connection: &mut Connection, player: usize| {
        let mut scene = connection.json(&request(&issue, &tokens[player], b"")).await;
        let line = format!("POST /api/v1/attempts/{}/inputs", scene["id"].as_str().unwrap());
        let mut index = 0;
        while scene["over"] == false {
            let input = json!({"index": index, "input": scene["legal"][0]}).to_string();
            scene = connection.json(&request(&line, &tokens[player], input.as_bytes())).await;
            index += 1;
        }
        index
    };
    let (inputs, games) = site.client.block_on(each(&site.nodes(), CLIENTS, tokens.len(), play));
    games * inputs.iter().sum::<usize>() as f64 / tokens.len() as f64
}

/// Gives jobs a second, and positions a second. A job's budget is a time, so workers that share a
/// core would end as many jobs: only the positions show that they did as much.
fn work(site: &Site, tokens: &[String], workers: usize) -> (f64, f64) {
    let replay = Session::<Gems>::deal(None, Seed::from_text("job")).unwrap().replay().to_code();
    let order = json!({"kind": "solve", "replay": replay, "seconds": JOB_SECONDS}).to_string();
    let queue = |token: &String| site.ask(&request("POST /api/v1/jobs", token, order.as_bytes()));

    let _workers: Vec<_> = (0..workers).map(|_| site.worker()).collect();
    let (began, mut positions) = (Instant::now(), 0.0);
    let jobs: Vec<_> = tokens.iter().map(queue).collect();
    for job in jobs {
        let show = request(&format!("GET /api/v1/jobs/{}", job["id"].as_str().unwrap()), "", b"");
        positions += loop {
            let job = site.ask(&show);
            assert!(job["error"].is_null(), "{job}");
            match job["result"]["nodes"].as_f64() {
                Some(nodes) => break nodes,
                None => thread::sleep(Duration::from_millis(50)),
            }
        };
    }
    let seconds = began.elapsed().as_secs_f64();
    (tokens.len() as f64 / seconds, positions / seconds)
}
