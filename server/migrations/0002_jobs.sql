-- The signing key and the organiser's token, where nodes share no folder. Empty in SQLite.
CREATE TABLE secrets (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);

-- What is known of a job is here. The queue only hands out ids, and can be made again from this.
-- `player` is null in a contest's job; `runner` is drawn anew each time that the job is started.
CREATE TABLE jobs (
    id TEXT NOT NULL PRIMARY KEY,
    player TEXT,
    task TEXT NOT NULL,
    seconds BIGINT NOT NULL,
    queued BIGINT NOT NULL,
    starts BIGINT NOT NULL,
    runner TEXT,
    permille BIGINT NOT NULL,
    ended BIGINT,
    result TEXT,
    error TEXT
);
CREATE INDEX jobs_by_player ON jobs (player, queued);
CREATE INDEX unended_jobs ON jobs (queued) WHERE ended IS NULL;
CREATE INDEX jobs_by_end ON jobs (ended) WHERE ended IS NOT NULL;

-- The best score known from a start that all of a closed contest's games had.
CREATE TABLE bests (
    start TEXT NOT NULL PRIMARY KEY,
    score BIGINT NOT NULL
);

-- The leading results of closed contests. `accuracy` is in thousandths, and `best` is the best
-- score known on a private seed.
CREATE TABLE reviews (
    contest TEXT NOT NULL,
    number BIGINT NOT NULL,
    accuracy BIGINT NOT NULL,
    best BIGINT,
    PRIMARY KEY (contest, number)
);

-- The accuracy, in thousandths, of a game that follows the solver too closely.
ALTER TABLE results ADD COLUMN too_close BIGINT;
DROP INDEX flagged_results;
CREATE INDEX flagged_results ON results (contest, number)
    WHERE copy_of IS NOT NULL OR too_close IS NOT NULL;
