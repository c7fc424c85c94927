//! All in which the two databases' SQL differs.

use std::time::Duration;

pub struct Dialect {
    /// Whether a transaction that writes locks out all others.
    pub one_writer: bool,
    /// Run on each connection that serves requests.
    pub settings: &'static str,
    /// Drops the plans that a connection has kept, if they can go stale.
    pub replan: Option<&'static str>,
    /// Gives a row if the tables have been made.
    pub find_schema: &'static str,
    /// Begins reads of one moment's state.
    pub begin_read: &'static str,
    /// Begins a transaction that writes within one contest.
    pub begin_contest: &'static str,
    /// Begins one that may write anywhere. Only one at a time does, so none can deadlock.
    pub begin_anywhere: &'static str,
    /// What a `SELECT` ends in to lock its rows.
    pub for_update: &'static str,
    pub insert_many: &'static str,
    /// Whether a long statement's parameters are `$1, $2`, rather than `?, ?`.
    pub numbers_parameters: bool,
    /// Selects the time as `now`. An embedded database's clock is this machine's.
    pub clock: Option<&'static str>,
    /// How long a statement may take before the connection is taken for lost.
    pub patience: Option<Duration>,
}

pub const SQLITE: Dialect = Dialect {
    one_writer: true,
    // `FULL` syncs the log at every commit, so that an answer outlives a power cut too.
    settings: "
        PRAGMA busy_timeout = 30000;
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA cache_size = -16000;
        PRAGMA wal_autocheckpoint = 10000;",
    replan: None,
    find_schema: "SELECT name FROM sqlite_schema WHERE name = 'settings'",
    begin_read: "BEGIN",
    // This takes the one write lock at once, which locks every contest.
    begin_contest: "BEGIN IMMEDIATE",
    begin_anywhere: "BEGIN IMMEDIATE",
    for_update: "",
    // A failure undoes the whole job anyway, so the statement needs no journal of its own.
    insert_many: "INSERT OR FAIL",
    // SQLite looks up `$n` by name, in a list.
    numbers_parameters: false,
    clock: None,
    patience: None,
};

pub const POSTGRES: Dialect = Dialect {
    one_writer: false,
    // Every statement is a few looks into an index. Plans are kept, and one that was made while a
    // table was small must still be good once it is large.
    //
    // A node that freezes, or is cut off, in mid-transaction loses its locks after the timeout.
    settings: "
        SET plan_cache_mode = force_generic_plan;
        SET enable_seqscan = off;
        SET enable_hashjoin = off;
        SET enable_mergejoin = off;
        SET enable_material = off;
        SET jit = off;
        SET idle_in_transaction_session_timeout = '10s';
        SELECT set_config('synchronous_commit', 'on', false)
            WHERE current_setting('synchronous_commit') = 'off';",
    // While a table is nearly empty all its indexes look alike, and the wrong one may be chosen.
    replan: Some("DISCARD PLANS"),
    find_schema: "SELECT 'settings' AS name WHERE to_regclass('settings') IS NOT NULL",
    begin_read: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    // At this level, a statement that follows a lock sees all that its last holder wrote.
    begin_contest: "BEGIN ISOLATION LEVEL READ COMMITTED",
    // The number is `playprof` in ASCII.
    begin_anywhere: "BEGIN ISOLATION LEVEL READ COMMITTED;
        SELECT pg_advisory_xact_lock(8100957003938164582)::text",
    for_update: " FOR UPDATE",
    insert_many: "INSERT",
    numbers_parameters: true,
    // Not `now()`, which is when the transaction began, before it had its lock.
    clock: Some("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now"),
    // Longer than a frozen node keeps its locks, and short enough to serve again soon after a failover.
    patience: Some(Duration::from_secs(15)),
};
