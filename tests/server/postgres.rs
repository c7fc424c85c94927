//! PostgreSQL for the tests: a database on the server that they were given, or a server to stop.

use std::{
    env,
    net::TcpListener,
    os::unix::fs::MetadataExt,
    process::{self, Command},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};
use tempfile::TempDir;

#[track_caller]
fn succeed(command: &mut Command) {
    let ran = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(ran.status.success(), "{command:?}: {}", String::from_utf8_lossy(&ran.stderr));
}

fn psql(url: &str, statement: &str) -> Command {
    let mut command = Command::new("psql");
    command.args(["--no-psqlrc", url, "--command", statement]);
    command
}

pub struct Database {
    pub url: String,
    name: String,
    server: String,
}

impl Database {
    /// An empty one, if the tests are to run on PostgreSQL.
    pub fn chosen() -> Option<Arc<Self>> {
        Some(Self::on(env::var("PLAYPROOF_TEST_POSTGRES").ok()?, ""))
    }

    /// An empty one, for a test that means nothing on SQLite.
    pub fn required() -> Arc<Self> {
        Self::chosen().expect("this test runs under scripts/with-postgres")
    }

    /// The same, with options for `CREATE DATABASE`.
    pub fn with(options: &str) -> Arc<Self> {
        Self::on(Self::required().server.clone(), options)
    }

    /// Its server's host and port.
    pub fn address(&self) -> &str {
        self.server.rsplit('@').next().unwrap()
    }

    /// Changes a setting for its new connections, and ends the old.
    pub fn alter(&self, setting: &str) {
        let (name, url) = (&self.name, format!("{}/postgres", self.server));
        succeed(&mut psql(&url, &format!("ALTER DATABASE {name} {setting}")));
        let end = format!(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        );
        succeed(&mut psql(&url, &end));
    }

    fn on(server: String, options: &str) -> Arc<Self> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("playproof_test_{}_{}", process::id(), MADE.fetch_add(1, Relaxed));
        succeed(&mut psql(
            &format!("{server}/postgres"),
            &format!("CREATE DATABASE {name} {options}"),
        ));
        Arc::new(Self { url: format!("{server}/{name}"), name, server })
    }

    pub fn sql(&self, statement: &str) {
        succeed(&mut psql(&self.url, statement));
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let statement = format!("DROP DATABASE {} WITH (FORCE)", self.name);
        psql(&format!("{}/postgres", self.server), &statement).output().ok();
    }
}

/// A server of one test's own.
pub struct Cluster {
    folder: TempDir,
    port: u16,
    as_root: bool,
}

impl Cluster {
    /// A running one, if the tests are to run on PostgreSQL.
    pub fn chosen() -> Option<Self> {
        env::var_os("PLAYPROOF_TEST_POSTGRES")?;
        let folder = TempDir::new().unwrap();
        let as_root = folder.path().metadata().unwrap().uid() == 0;
        if as_root {
            succeed(Command::new("chown").arg("postgres").arg(folder.path()));
        }
        // Below the ports that the system hands out, so that none takes it during a restart.
        let mut ports = (20_000 + (process::id() % 10_000) as u16)..32_000;
        let port = ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap();
        let cluster = Self { folder, port, as_root };
        let options =
            ["--auth", "trust", "--username", "postgres", "--encoding", "UTF8", "--no-sync"];
        succeed(cluster.program("initdb").args(options));
        cluster.start();
        Some(cluster)
    }

    /// PostgreSQL refuses to run as root.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(if self.as_root { "runuser" } else { name });
        if self.as_root {
            command.args(["-u", "postgres", "--", name]);
        }
        command.args(["-D", "data"]).current_dir(&self.folder);
        command
    }

    pub fn database(&self) -> Arc<Database> {
        Database::on(format!("postgres://postgres@127.0.0.1:{}", self.port), "")
    }

    pub fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k ''", self.port);
        succeed(
            self.program("pg_ctl").args(["start", "-w", "-t", "300", "-l", "log", "-o", &options]),
        );
    }

    /// Starts it again, speaking TLS with the `server.crt` and `server.key` of a folder.
    pub fn secure(&self, folder: &std::path::Path) {
        let script = r#"cp "$1/server.crt" "$1/server.key" data; chown --reference=data data/server.*
            chmod 600 data/server.key; echo 'ssl = on' >> data/postgresql.conf"#;
        self.stop();
        succeed(
            Command::new("sh").args(["-ec", script, "sh"]).arg(folder).current_dir(&self.folder),
        );
        self.start();
    }

    /// As in a crash: it will recover from its log.
    pub fn stop(&self) {
        succeed(self.program("pg_ctl").args(["stop", "-w", "-m", "immediate"]));
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.program("pg_ctl").args(["stop", "-w", "-m", "immediate"]).output().ok();
    }
}
