//! What a series costs: a page of its table, small and very large, and a submission to a round.
//!
//! The earlier results are written straight into the database, and the server makes its trees of ranks from them.

use crate::{
    load::{Connection, request},
    pages::latencies,
    site::{Site, games},
};
use playproof_engine::Replay;
use std::time::Duration;

const ROUNDS: usize = 30;
const SIZES: [usize; 2] = [1_000, 100_000];
const PAGES: usize = 40;
const TIMED: usize = 200;

/// The games whose scores the earlier results have.
const SAMPLE: usize = 1_999;

pub fn run() {
    println!(
        "| Database | Table | First page | Deep page | `around` | Submission, median | Mean |"
    );
    println!("|---|---|---|---|---|---|---|");
    measure("SQLite", &Site::new(None, 1));
    if let Ok(url) = std::env::var("PLAYPROOF_TEST_POSTGRES") {
        measure("PostgreSQL", &Site::new(Some(&url), 1));
    }
}

fn measure(database: &str, site: &Site) {
    let (games, (tokens, _)) = (games(SAMPLE + TIMED), site.players(2 * TIMED, 16));
    add_players(site, tokens.len(), &games[TIMED..]);
    // Those who have not played the last round, so that each submission changes its standings.
    let tokens = (0..).zip(&tokens).filter(|(number, _)| number % ROUNDS < ROUNDS - 2);
    let sent: Vec<_> = tokens.map(|(_, token)| token).zip(&games).take(TIMED).collect();
    for (table, ties) in
        [("best", "earlier"), ("sum", "earlier"), ("points", "earlier"), ("points", "shared")]
    {
        let [(_, small), (id, large)] = SIZES.map(|players| {
            let id = site.series(table, ties, ROUNDS);
            fill(site, &id, (table, ties), players, &games[0]);
            let pages = latencies(site, &format!("series/{id}"), players, PAGES);
            (id, pages)
        });
        let (plain, round) = (site.contest("open"), format!("{id}-{ROUNDS}"));
        copy(site, &round, &plain);
        let [to_plain, to_round] = submissions(site, [&plain, &round], &sent);
        let pairs = small.iter().chain(&to_plain).zip(large.iter().chain(&to_round));
        let cells =
            pairs.map(|(base, it)| format!("{:.2} of {base:.1?}", it.div_duration_f64(*base)));
        println!(
            "| {database} | `{table}`, `{ties}` | {} |",
            cells.collect::<Vec<_>>().join(" | ")
        );
    }
}

/// Adds players after the `registered`, and makes `plays`: player `n` has a result in two rounds.
fn add_players(site: &Site, registered: usize, games: &[Replay]) {
    let scores = (0..).zip(games).map(|(n, game)| format!("({n}, {})", game.score()));
    let (scores, all) = (scores.collect::<Vec<_>>().join(","), SIZES[1]);
    site.execute(format!(
        "WITH RECURSIVE s(n) AS (SELECT CAST({registered} AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {all})
        INSERT INTO players SELECT CAST(n * 2654435761 % 4294967296 AS TEXT), 'p' || n, 'p' || n, 'h' || n, 0 FROM s;
        CREATE TABLE scores (game BIGINT PRIMARY KEY, score BIGINT);
        INSERT INTO scores VALUES {scores};
        CREATE TABLE plays AS SELECT n, id AS player, (n + turn) % {ROUNDS} + 1 AS round,
            n / {ROUNDS} * 2 + turn + 1 AS number, score
        FROM (SELECT id, CAST(substr(name, 2) AS BIGINT) AS n FROM players) AS p
            CROSS JOIN (SELECT 0 AS turn UNION SELECT 1) AS t CROSS JOIN scores
        WHERE game = (n * 2 + turn) % {SAMPLE}"
    ));
}

fn fill(site: &Site, id: &str, (table, ties): (&str, &str), players: usize, game: &Replay) {
    let plays = format!("(SELECT * FROM plays WHERE n < {players}) AS p");
    let last = "round * 4294967296 + number";
    let order = if ties == "shared" { "score DESC" } else { "score DESC, number" };
    let places = match table {
        "best" => format!(
            "SELECT player, score, {last} AS result FROM (SELECT *,
                ROW_NUMBER() OVER (PARTITION BY player ORDER BY score DESC, round) AS nth FROM {plays}
            ) AS q WHERE nth = 1"
        ),
        "sum" => format!("SELECT player, SUM(score) AS score, MAX({last}) AS result FROM {plays} GROUP BY player"),
        _ => format!(
            "SELECT player, SUM(CASE WHEN place > 100 THEN 0 ELSE 101 - place END) AS score, MAX({last}) AS result
            FROM (SELECT *, RANK() OVER (PARTITION BY round ORDER BY {order}) AS place FROM {plays}) AS q
            GROUP BY player"
        ),
    };
    let code = game.to_code();
    site.execute(format!(
        "INSERT INTO results (contest, number, player, attempt, score, finished, digest, accepted, chain, replay, struck)
            SELECT '{id}-' || round, number, player, 0, score, 1, '', 0, '', '{code}', 0 FROM {plays};
        INSERT INTO standings SELECT '{id}-' || round, player, 1, score, number FROM {plays};
        INSERT INTO standings SELECT 'series/{id}', player, 1, score, result FROM ({places}) AS places;
        UPDATE contests SET results = (SELECT MAX(number) FROM results WHERE contest = contests.id)
            WHERE series = '{id}'"
    ));
}

/// Gives a plain contest all that a round holds, and has the trees of both made.
fn copy(site: &Site, round: &str, plain: &str) {
    let columns =
        "number, player, attempt, score, finished, digest, accepted, chain, replay, struck";
    site.execute(format!(
        "INSERT INTO results (contest, {columns}) SELECT '{plain}', {columns} FROM results WHERE contest = '{round}';
        INSERT INTO standings SELECT '{plain}', player, finished, score, result FROM standings WHERE contest = '{round}';
        UPDATE contests SET results = (SELECT results FROM contests WHERE id = '{round}') WHERE id = '{plain}'"
    ));
    for contest in [round, plain] {
        site.ask(&request(&format!("GET /api/v1/contests/{contest}/leaderboard"), "", b""));
    }
}

/// Both contests get the same games, by turns. Gives the median and the mean of each.
fn submissions(
    site: &Site,
    contests: [&str; 2],
    sent: &[(&String, &Replay)],
) -> [[Duration; 2]; 2] {
    site.client.block_on(async {
        let (mut connection, mut times) =
            (Connection::open(site.nodes()[0]).await, [vec![], vec![]]);
        for (token, game) in sent {
            for (contest, times) in contests.iter().zip(&mut times) {
                let line = format!("POST /api/v1/contests/{contest}/submissions");
                let sent = [request(&line, token, game.as_bytes())];
                times.push(connection.latency(&sent, "201 Created").await);
            }
        }
        times.map(|mut times| {
            times.sort();
            [times[TIMED / 2], times.iter().sum::<Duration>() / TIMED as u32]
        })
    })
}
