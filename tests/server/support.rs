//! A server in a folder of its own, clients of it, and games to send it.

use crate::postgres::Database;
use playproof::{AnySession, Chance, Seed, Start, Stream};
use serde_json::{Value, json};
use std::{
    fs::{self, File, Metadata},
    io::{BufRead, BufReader, ErrorKind, Read},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::Arc,
    thread,
    time::Duration,
};
use tempfile::TempDir;
use ureq::{
    Agent,
    http::{HeaderMap, Request},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_playproof");

/// A level of `gems` with two moves left.
pub const SHORT: &str =
    "GBYROPGB/RGGBYROP/BYROPGBY/OPGBYROP/YROPGBYR/GBYROPGB/ROPGBYRO/BYROPGBY turn=18";

pub struct Site {
    pub folder: TempDir,
    pub url: String,
    pub process: Child,
    pub script: String,
    /// `None` for SQLite.
    pub database: Option<Arc<Database>>,
}

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// A port on loopback that was free just now.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Site {
    pub fn new() -> Self {
        Self::serving("playproof serve --no-daily --no-rate-limit")
    }

    /// Runs a shell script that ends in `playproof serve`, on a free port.
    pub fn serving(script: &str) -> Self {
        Self::on(Database::chosen(), script)
    }

    pub fn on(database: Option<Arc<Database>>, script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (process, url) = serve(&folder, database.as_deref(), script);
        Self { folder, url, process, script: script.into(), database }
    }

    /// Another node of the same server. With PostgreSQL, they have no folder in common.
    pub fn twin(&self) -> Self {
        let link = format!("ln -sfn '{}' .; ", self.path("playproof-data").display());
        let link = if self.database.is_none() { &link } else { "" };
        Self::on(self.database.clone(), &format!("{link}{}", self.script))
    }

    /// A worker that does one job at a time.
    pub fn worker(&self) -> Running {
        let script = "exec playproof worker --jobs 1";
        let (process, line) = launch(&self.folder, self.database.as_deref(), script);
        assert!(line.contains("is working"), "{}", self.log());
        Running(process)
    }

    /// Runs a script that ends in `exec` and a program that listens on `port`, once it does.
    pub fn beside(&self, script: &str, port: u16) -> Running {
        let mut running =
            Running(shell(&self.folder, self.database.as_deref(), script).spawn().unwrap());
        eventually(|| {
            assert_eq!(running.0.try_wait().unwrap(), None, "{script}");
            std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        running
    }

    /// What its processes have logged.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// Each file in the data folder. The server keeps running, and SQLite deletes
    /// the queue's log whenever its last connection closes, so a file that is listed may be gone at once.
    pub fn data_files(&self) -> Vec<(PathBuf, Metadata, Vec<u8>)> {
        let read = |path: PathBuf| {
            let mut file = match File::open(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return None,
                opened => opened.unwrap(),
            };
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).unwrap();
            Some((path, file.metadata().unwrap(), bytes))
        };
        let listed = fs::read_dir(self.path("playproof-data")).unwrap();
        listed.filter_map(|entry| read(entry.unwrap().path())).collect()
    }

    /// Runs a statement behind the server's back.
    pub fn sql(&self, statement: &str) {
        if let Some(database) = &self.database {
            return database.sql(statement);
        }
        let script =
            "import sqlite3, sys; sqlite3.connect(sys.argv[1], 30).executescript(sys.argv[2])";
        let mut python = Command::new("python3");
        python
            .args(["-c", script])
            .arg(self.path("playproof-data/playproof.sqlite"))
            .arg(statement);
        assert!(python.status().unwrap().success());
    }

    /// The status of a route outside the API, and its text.
    pub fn fetch(&self, path: &str) -> (u16, String) {
        let answer = self.anyone().agent.get(format!("{}{path}", self.url)).call().unwrap();
        (answer.status().as_u16(), answer.into_body().read_to_string().unwrap())
    }

    /// What `/metrics` tells the organiser.
    pub fn metrics(&self) -> String {
        let request = self.anyone().agent.get(format!("{}/metrics", self.url));
        let request = request.header("authorization", format!("Bearer {}", self.organiser().token));
        request.call().unwrap().into_body().read_to_string().unwrap()
    }

    /// Adds players with the ids and names `p1`, `p2` and so on, behind the server's back.
    pub fn add_players(&self, count: u32) {
        self.sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
            INSERT INTO players SELECT 'p' || i, 'p' || i, 'p' || i, 'hash' || i, 0 FROM n"
        ));
    }

    /// `SIGKILL`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.restart_as(&self.script.clone());
    }

    pub fn restart_as(&mut self, script: &str) {
        self.kill();
        (self.process, self.url) = serve(&self.folder, self.database.as_deref(), script);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl ToString) {
        fs::write(self.path(name), text.to_string()).unwrap();
    }

    pub fn client(&self, token: &str) -> Client {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(120))).build().into();
        Client {
            agent,
            url: self.url.clone(),
            token: token.into(),
            id: String::new(),
            headers: Vec::new(),
        }
    }

    pub fn anyone(&self) -> Client {
        self.client("")
    }

    pub fn organiser(&self) -> Client {
        self.client(fs::read_to_string(self.path("playproof-data/admin-token")).unwrap().trim())
    }

    pub fn player(&self, name: &str) -> Client {
        let made = self.anyone().post("/players", json!({"name": name})).is(201);
        Client { id: text(&made["id"]), ..self.client(&text(&made["token"])) }
    }

    /// Makes a contest, of `gems` unless the options say otherwise. Gives its path, and the answer.
    pub fn contest(&self, kind: &str, options: Value) -> (String, Value) {
        let mut draft = json!({"name": "Test", "game": "gems", "kind": kind});
        draft.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let made = self.organiser().post("/contests", draft).is(201);
        (format!("/contests/{}", text(&made["id"])), made)
    }

    /// Makes a series. Gives its path, and the answer.
    pub fn series(&self, mut draft: Value) -> (String, Value) {
        draft.as_object_mut().unwrap().entry("name").or_insert(json!("Test"));
        let made = self.organiser().post("/series", draft).is(201);
        (format!("/series/{}", text(&made["id"])), made)
    }

    /// The path and the answer of each of a series' rounds.
    pub fn rounds(&self, series: &Value) -> Vec<(String, Value)> {
        let paths = list(&series["rounds"]).iter().map(|id| format!("/contests/{}", text(id)));
        paths.map(|path| (path.clone(), self.organiser().get(&path).is(200))).collect()
    }

    /// Each entry's name and score, given that the ranks count up from 1.
    pub fn board(&self, contest: &str) -> Vec<(String, i64)> {
        let page = self.anyone().get(&format!("{contest}/leaderboard?limit=1000")).is(200);
        let line = |(rank, entry): (u64, &Value)| {
            assert_eq!(entry["rank"], rank);
            (text(&entry["player"]), entry["score"].as_i64().unwrap())
        };
        (1..).zip(list(&page["entries"])).map(line).collect()
    }

    /// Runs a shell script in the folder, against this server. Gives its status and all that it printed.
    pub fn shell(&self, script: &str) -> (i32, String) {
        let mut shell = shell(&self.folder, self.database.as_deref(), script);
        let ran = shell.env("PLAYPROOF_SERVER", &self.url).output().unwrap();
        (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    }

    /// What `playproof ARGUMENTS` prints, given that it ends with this status.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let (ended, printed) = self.shell(&format!("playproof {arguments}"));
        assert_eq!(ended, status, "{arguments}: {printed}");
        printed
    }

    /// The export of a closed contest, given that it passes the audit with these receipts.
    #[track_caller]
    pub fn audit(&self, contest: &str, receipts: &[&Value]) -> Value {
        self.audit_as(&self.anyone(), contest, receipts)
    }

    /// The same, for the export that a client gets.
    #[track_caller]
    pub fn audit_as(&self, client: &Client, contest: &str, receipts: &[&Value]) -> Value {
        self.audit_of(client.get(&format!("{contest}/export")), receipts)
    }

    /// The same, for the organiser's export with all that is running.
    #[track_caller]
    pub fn audit_running(&self, contest: &str, receipts: &[&Value]) -> Value {
        self.audit_of(self.organiser().get(&format!("{contest}/export?running=true")), receipts)
    }

    #[track_caller]
    fn audit_of(&self, export: Answer, receipts: &[&Value]) -> Value {
        self.write("export.json", &export.text);
        let mut arguments = "audit export.json".to_owned();
        for (index, receipt) in receipts.iter().enumerate() {
            self.write(&format!("{index}.json"), receipt);
            arguments += &format!(" --receipt {index}.json");
        }
        assert_eq!(self.run(&arguments, 0).matches("Receipt found").count(), receipts.len());
        export.is(200)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}

fn shell(folder: &TempDir, database: Option<&Database>, script: &str) -> Command {
    let mut path = vec![PathBuf::from(BINARY).parent().unwrap().to_owned()];
    path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(folder).stdin(Stdio::null());
    command.env("PATH", std::env::join_paths(path).unwrap()).env("no_proxy", "127.0.0.1");
    command.env_remove("PLAYPROOF_ADMIN_TOKEN").env_remove("PLAYPROOF_TOKEN");
    command.env("PLAYPROOF_DATABASE", database.map_or("", |database| &database.url));
    command
}

/// Starts a process, and gives the first line that it prints.
fn launch(folder: &TempDir, database: Option<&Database>, script: &str) -> (Child, String) {
    let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
    let mut process =
        shell(folder, database, script).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    (process, line)
}

fn serve(folder: &TempDir, database: Option<&Database>, script: &str) -> (Child, String) {
    let script = script.replace("playproof serve", "exec playproof serve --listen 127.0.0.1:0");
    let (process, line) = launch(folder, database, &script);
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    (process, line[line.find("http://").expect(&log)..].trim().to_owned())
}

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    pub url: String,
    pub token: String,
    pub id: String,
    headers: Vec<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    /// The body, given that the status is this, and that an error is a problem.
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        let body: Value = serde_json::from_str(&self.text).unwrap();
        if status >= 400 {
            assert_eq!(self.headers["content-type"], "application/problem+json");
            assert_eq!(body["status"], status);
        }
        body
    }
}

impl Client {
    /// The same client, with one more header in each request.
    pub fn with(&self, name: &'static str, value: impl ToString) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.to_string()));
        client
    }

    pub fn keyed(&self, key: impl ToString) -> Self {
        self.with("idempotency-key", key)
    }

    /// `None` if no answer came.
    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Option<Answer> {
        let mut request =
            Request::builder().method(method).uri(format!("{}/api/v1{path}", self.url));
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let (head, mut body) = self.agent.run(request.body(body).unwrap()).ok()?.into_parts();
        let text = body.with_config().limit(u64::MAX).read_to_string().ok()?;
        Some(Answer { status: head.status.as_u16(), headers: head.headers, text })
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_send(method, path, body.as_ref()).expect("an answer")
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    pub fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, body.to_string())
    }

    pub fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, "")
    }

    pub fn enter(&self, path: &str, code: &Value) -> Answer {
        self.post(&format!("{path}/entries"), json!({"code": code}))
    }

    pub fn close(&self, contest: &str) -> Value {
        self.send("POST", &format!("{contest}/close"), "").is(200)
    }

    pub fn submit(&self, contest: &str, game: &dyn AnySession) -> Answer {
        self.send("POST", &format!("{contest}/submissions"), game.replay().as_bytes())
    }

    pub fn attempt(&self, contest: &str) -> Answer {
        self.send("POST", &format!("{contest}/attempts"), "")
    }

    pub fn input(&self, attempt: &Value, index: usize, input: &Value) -> Answer {
        let path = format!("/attempts/{}/inputs", text(&attempt["id"]));
        self.post(&path, json!({"index": index, "input": input}))
    }

    pub fn resume(&self, attempt: &Value) -> Answer {
        self.get(&format!("/attempts/{}", text(&attempt["id"])))
    }

    pub fn queue(&self, kind: &str, game: &dyn AnySession, seconds: f64) -> Answer {
        let replay = game.replay().to_code();
        self.post("/jobs", json!({"kind": kind, "replay": replay, "seconds": seconds}))
    }

    /// A job as it is now.
    pub fn job(&self, job: &Value) -> Value {
        self.get(&format!("/jobs/{}", text(&job["id"]))).is(200)
    }

    /// A job, once it is in this state.
    #[track_caller]
    pub fn job_when(&self, job: &Value, state: &str) -> Value {
        let mut seen = Value::Null;
        eventually(|| {
            seen = self.job(job);
            [state, "done", "failed", "cancelled"].iter().any(|it| seen["state"] == *it)
        });
        assert_eq!(seen["state"], state, "{seen}");
        seen
    }

    /// Plays an attempt from where it stands to its end, and gives every answer.
    pub fn finish(&self, attempt: &Value) -> Vec<Value> {
        let (mut answers, first) = (Vec::<Value>::new(), list(&attempt["inputs"]).len());
        while let Some(input) = list(&answers.last().unwrap_or(attempt)["legal"]).first() {
            answers.push(self.input(attempt, first + answers.len(), input).is(200));
        }
        answers
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text")).to_owned()
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// The options of an open round of `gems`.
pub fn round() -> Value {
    json!({"game": "gems", "kind": "open", "position": SHORT, "seed": "round"})
}

/// One key of each object in a list.
#[track_caller]
pub fn column(objects: &Value, key: &str) -> Value {
    list(objects).iter().map(|object| object[key].clone()).collect()
}

/// The start of an open contest's game.
pub fn start(contest: &Value) -> Box<dyn AnySession> {
    let mut start = Start::new(text(&contest["game"]), Seed::from_text(&text(&contest["seed"])));
    start.mode = contest["mode"].as_str().map(Into::into);
    start.position = contest["position"].as_str().map(Into::into);
    playproof_stock::catalogs().games.start(&start).unwrap()
}

/// A finished game of an open contest: one of many, each always the same.
pub fn game(contest: &Value, which: u32) -> Box<dyn AnySession> {
    let (mut session, mut dice) =
        (start(contest), Stream::new("test", Seed::from_text("")).dice(which.into()));
    while !session.is_over() {
        let legal = session.legal(None);
        session.apply(&legal[dice.below(legal.len() as u32) as usize]).unwrap();
    }
    session
}

/// Finished games of different scores, the lowest first.
pub fn rising<const N: usize>(contest: &Value) -> [Box<dyn AnySession>; N] {
    let mut games: Vec<_> = (0..3 * N as u32).map(|which| game(contest, which)).collect();
    games.sort_by_key(|game| game.score());
    games.dedup_by_key(|game| game.score());
    std::array::from_fn(|_| games.remove(0))
}

/// A time this far ahead, in RFC 3339.
pub fn ahead(millis: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_millis(millis)).to_string()
}

/// Waits for something that must come about.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let mut tries = (0..3600).inspect(|_| thread::sleep(Duration::from_millis(50)));
    assert!(tries.any(|_| holds()), "it never came about");
}

/// Runs `work` on many threads at once.
pub fn at_once<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (work, gate) = (&work, &std::sync::Barrier::new(threads));
    thread::scope(|scope| {
        let spawn = |index| {
            scope.spawn(move || {
                gate.wait();
                work(index)
            })
        };
        let running: Vec<_> = (0..threads).map(spawn).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
