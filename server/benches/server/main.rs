//! `cargo bench -p playproof-server [-- rates | pages]`: the server over HTTP on loopback, with its
//! data on the disk that holds `target/`.

mod load;

use load::{Connection, rate, request};
use playproof_engine::{Chance, Registry, Seed, Session, Stream};
use playproof_games::Gems;
use playproof_server::{Catalogs, Options, Server};
use playproof_verifier::{Verified, Verifier};
use serde_json::{Value, json};
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

const SEED: &str = "bench";
const TOKEN: &str = "organiser";
const CLIENTS: usize = 64;
const ROUNDS: usize = 5;
const SUBMISSIONS: usize = 10_000;
const PAGE: usize = 50;

struct Bench {
    server: Server,
    client: Runtime,
    /// Whole games of `gems`, played at random.
    games: Vec<Verified>,
}

fn main() {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut options = Options::new(data.path());
    options.listen.set_port(0);
    (options.admin_token, options.rate_limit) = (Some(TOKEN.into()), false);
    let bench = Bench {
        server: Server::start(Catalogs::new().game::<Gems>(), &options).unwrap(),
        client: Builder::new_current_thread().enable_io().build().unwrap(),
        games: games(ROUNDS * SUBMISSIONS),
    };
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if only.as_deref() != Some("pages") {
        bench.rates();
    }
    if only.as_deref() != Some("rates") {
        bench.pages();
    }
}

fn games(count: usize) -> Vec<Verified> {
    let verifier = Verifier::new().game::<Gems>();
    let mut dice = Stream::new("player", Seed::from_text(SEED)).dice(0);
    let play = |_| {
        let mut session = Session::<Gems>::deal(None, Seed::from_text(SEED)).unwrap();
        while !session.is_over() {
            let legal = session.legal(None);
            session.apply(legal[dice.below(legal.len() as u32) as usize], &mut ()).unwrap();
        }
        verifier.verify(session.replay()).unwrap()
    };
    (0..count).map(play).collect()
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

impl Bench {
    fn ask(&self, request: &[u8]) -> Value {
        self.client.block_on(async {
            let mut connection = Connection::open(self.server.address()).await;
            serde_json::from_str(connection.ask(request, "HTTP/1.1 20").await).unwrap()
        })
    }

    /// A contest with so many players, each with a result. Gives its id, and their tokens.
    fn contest(&self, players: usize) -> (String, Vec<String>) {
        let draft = json!({"name": "Bench", "game": "gems", "kind": "open", "seed": SEED});
        let made = self.ask(&request("POST /api/v1/contests", TOKEN, draft.to_string().as_bytes()));
        let (id, mut tokens) = (made["id"].as_str().unwrap().to_owned(), Vec::new());
        while tokens.len() < players {
            let games = (tokens.len()..players).zip(&self.games);
            let games = games.map(|(number, game)| (format!("{id}-{number}"), game.clone()));
            tokens.extend(self.server.fill(&id, games.collect()).unwrap());
        }
        (id, tokens)
    }

    /// Every submission is a new game by a new player, so each one changes the ranking.
    fn rates(&self) {
        let ((_, tokens), (id, _)) = (self.contest(self.games.len()), self.contest(0));
        let replays = self.games.iter().map(|game| game.replay().as_bytes());
        let line = format!("POST /api/v1/contests/{id}/submissions");
        let health = [request("GET /healthz", "", b"")];
        let verify: Vec<_> =
            replays.clone().map(|it| request("POST /api/v1/verify", "", it)).collect();
        let submit: Vec<_> =
            replays.zip(&tokens).map(|(it, token)| request(&line, token, it)).collect();

        let measure = |requests, count, expected| {
            self.client.block_on(rate(self.server.address(), CLIENTS, requests, count, expected))
        };
        let mut rates = [const { Vec::new() }; 3];
        for submit in submit.chunks(SUBMISSIONS) {
            rates[0].push(measure(&health, 10 * SUBMISSIONS, "200 OK"));
            rates[1].push(measure(&verify, 5 * SUBMISSIONS, r#""valid":true"#));
            rates[2].push(measure(submit, SUBMISSIONS, "201 Created"));
        }
        let rates = rates.map(median);
        println!("{CLIENTS} clients, median of {ROUNDS} rounds    a second  of /healthz");
        for (route, rate) in ["GET /healthz", "POST /verify", "POST submissions"].iter().zip(rates)
        {
            println!("{route:32}{rate:10.0}{:13.3}", rate / rates[0]);
        }
    }

    fn pages(&self) {
        let [small, large] = [1_000, 1_000_000].map(|players| (self.contest(players).0, players));
        let [small, large] = [small, large].map(|(id, players)| self.latencies(&id, players));
        println!("A page of {PAGE}, median    1,000 results  1,000,000  ratio");
        for (index, page) in ["first", "deep", "around"].iter().enumerate() {
            let (small, large) = (small[index], large[index]);
            println!("{page:24}{small:13.0?}{large:11.0?}{:7.2}", large.div_duration_f64(small));
        }
    }

    /// Each deep page and each player is another, so that no cache flatters them.
    fn latencies(&self, id: &str, players: usize) -> [Duration; 3] {
        let page = |query: String| {
            request(&format!("GET /api/v1/contests/{id}/leaderboard?limit={PAGE}{query}"), "", b"")
        };
        let around = |offset: usize| {
            (0..400).map(move |n| page(format!("&around={id}-{}", n * players / 400 + offset)))
        };
        let after = around(0).filter_map(|request| {
            let answer = self.ask(&request);
            let is_deep = answer["entries"][0]["rank"].as_u64()? > players as u64 / 2;
            answer["next"].as_str().filter(|_| is_deep).map(|next| page(format!("&after={next}")))
        });
        [vec![page(String::new()); 400], after.collect(), around(1).collect()].map(|requests| {
            self.client.block_on(async {
                Connection::open(self.server.address()).await.latency(&requests, r#""rank""#).await
            })
        })
    }
}
