//! Servers on a new database, and players and games for them.

use crate::load::{Connection, each, request};
use playproof_engine::{Chance, Replay, Seed, Session, Stream};
use playproof_games::Gems;
use playproof_server::{Options, Server, Worker};
use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection as _, Row};
use std::net::SocketAddr;
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

const SEED: &str = "bench";
const ORGANISER: &str = "organiser";

pub struct Site {
    servers: Vec<Server>,
    pub client: Runtime,
    options: Options,
    /// The PostgreSQL server's URL, and the database's name.
    postgres: Option<(String, String)>,
    _data: TempDir,
}

impl Site {
    pub fn new(postgres: Option<&str>, nodes: usize) -> Self {
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut options = Options::new(data.path());
        options.listen.set_port(0);
        options.admin_token = Some(ORGANISER.into());
        (options.rate_limit, options.daily, options.jobs) = (false, false, 0);
        let postgres =
            postgres.map(|url| (url.to_owned(), format!("bench_{}", std::process::id())));
        options.database = postgres.as_ref().map(|(url, name)| format!("{url}/{name}"));
        let client = Builder::new_current_thread().enable_all().build().unwrap();
        let mut site = Self { servers: Vec::new(), client, options, postgres, _data: data };
        site.administer("CREATE");
        let start = |_| Server::start(playproof_stock::catalogs(), &site.options).unwrap();
        site.servers = (0..nodes).map(start).collect();
        site
    }

    fn administer(&self, verb: &str) {
        if let Some((url, name)) = &self.postgres {
            self.sql(&format!("{url}/postgres"), format!("{verb} DATABASE {name}"));
        }
    }

    fn sql(&self, url: &str, statement: String) -> Option<i64> {
        sqlx::any::install_default_drivers();
        self.client.block_on(async {
            let mut db = AnyConnection::connect(url).await.unwrap();
            let rows = sqlx::raw_sql(AssertSqlSafe(statement)).fetch_all(&mut db).await.unwrap();
            db.close().await.unwrap();
            rows.first().map(|row| row.get(0))
        })
    }

    /// Runs statements behind the server's back. Gives the first value of any answer.
    pub fn execute(&self, statements: String) -> Option<i64> {
        let file = || format!("sqlite:{}", self.options.data.join("playproof.sqlite").display());
        self.sql(&self.options.database.clone().unwrap_or_else(file), statements)
    }

    /// The size of the database, with its indexes, and without the dead rows whose room is used again.
    pub fn bytes(&self) -> i64 {
        let select = if self.postgres.is_some() {
            self.execute("VACUUM FULL".into());
            "SELECT pg_database_size(current_database())"
        } else {
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        };
        self.execute(select.into()).unwrap()
    }

    pub fn worker(&self) -> Worker {
        let mut options = self.options.clone();
        options.jobs = 1;
        Worker::start(playproof_stock::catalogs(), &options).unwrap()
    }

    pub fn nodes(&self) -> Vec<SocketAddr> {
        self.servers.iter().map(Server::address).collect()
    }

    pub fn ask(&self, request: &[u8]) -> Value {
        self.client.block_on(async { Connection::open(self.nodes()[0]).await.json(request).await })
    }

    /// A contest of `gems`. Gives its id.
    pub fn contest(&self, kind: &str) -> String {
        let seed = (kind == "open").then_some(SEED);
        let draft =
            json!({"name": "Bench", "game": "gems", "kind": kind, "seed": seed}).to_string();
        let made = self.ask(&request("POST /api/v1/contests", ORGANISER, draft.as_bytes()));
        made["id"].as_str().unwrap().to_owned()
    }

    /// A series of open rounds of `gems`. Gives its id.
    pub fn series(&self, table: &str, ties: &str, rounds: usize) -> String {
        let round = json!({"game": "gems", "kind": "open", "seed": SEED});
        let draft =
            json!({"name": "Bench", "table": table, "ties": ties, "rounds": vec![round; rounds]});
        let made =
            self.ask(&request("POST /api/v1/series", ORGANISER, draft.to_string().as_bytes()));
        made["id"].as_str().unwrap().to_owned()
    }

    pub fn close(&self, contest: &str) {
        self.ask(&request(&format!("POST /api/v1/contests/{contest}/close"), ORGANISER, b""));
    }

    /// Registers players named `p0`, `p1` and so on. Gives their tokens, and how many a second.
    pub fn players(&self, count: usize, clients: usize) -> (Vec<String>, f64) {
        let register = async |connection: &mut Connection, number| {
            let name = json!({"name": format!("p{number}")}).to_string();
            let made = connection.json(&request("POST /api/v1/players", "", name.as_bytes())).await;
            made["token"].as_str().unwrap().to_owned()
        };
        self.client.block_on(each(&self.nodes(), clients, count, register))
    }

    /// Each player submits a game that is new to them. Gives how many a second.
    pub fn submit(
        &self,
        contest: &str,
        tokens: &[String],
        games: &[Replay],
        clients: usize,
    ) -> f64 {
        let line = format!("POST /api/v1/contests/{contest}/submissions");
        let submit = async |connection: &mut Connection, number: usize| {
            let request = request(&line, &tokens[number], games[number % games.len()].as_bytes());
            connection.ask(&request, "201 Created").await;
        };
        self.client.block_on(each(&self.nodes(), clients, tokens.len(), submit)).1
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.servers.clear();
        self.administer("DROP");
    }
}

/// Whole games of the open contests' seed, played at random.
pub fn games(count: usize) -> Vec<Replay> {
    let mut dice = Stream::new("player", Seed::from_text(SEED)).dice(0);
    let play = |_| {
        let mut session = Session::<Gems>::deal(None, Seed::from_text(SEED)).unwrap();
        while !session.is_over() {
            let legal = session.legal(None);
            session.apply(legal[dice.below(legal.len() as u32) as usize], &mut ()).unwrap();
        }
        session.replay()
    };
    (0..count).map(play).collect()
}
