-- Only BIGINT and TEXT, so that every database reads this alike. Times are milliseconds since 1970,
-- and a flag is 0 or 1. A migration that has been released is never edited: add the next.

CREATE TABLE settings (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE players (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    token_hash TEXT NOT NULL UNIQUE,
    blocked BIGINT NOT NULL
);

CREATE TABLE contests (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    terms TEXT NOT NULL,
    secret TEXT,
    board TEXT,
    daily BIGINT NOT NULL,
    opens BIGINT NOT NULL,
    closes BIGINT,
    closed BIGINT,
    revision BIGINT NOT NULL,
    results BIGINT NOT NULL,
    chain TEXT NOT NULL,
    latest BIGINT NOT NULL
);
CREATE INDEX contests_by_opening ON contests (opens, id);
CREATE INDEX contests_to_close ON contests (closes) WHERE closed IS NULL;
CREATE INDEX contests_by_board ON contests (board) WHERE closed IS NULL;

CREATE TABLE codes (
    contest TEXT NOT NULL,
    code_hash TEXT NOT NULL,
    player TEXT,
    PRIMARY KEY (contest, code_hash),
    UNIQUE (player, contest)
);

CREATE TABLE attempts (
    id TEXT NOT NULL PRIMARY KEY,
    contest TEXT NOT NULL,
    player TEXT NOT NULL,
    ordinal BIGINT NOT NULL,
    replay TEXT NOT NULL,
    inputs BIGINT NOT NULL,
    board TEXT NOT NULL,
    game_time BIGINT NOT NULL,
    heard BIGINT NOT NULL,
    due BIGINT,
    timed_out BIGINT NOT NULL,
    result BIGINT,
    UNIQUE (player, contest, ordinal)
);
CREATE INDEX live_attempts_by_contest ON attempts (contest, heard, id) WHERE result IS NULL;
CREATE INDEX live_attempts_by_board ON attempts (board) WHERE result IS NULL;
CREATE INDEX live_attempts_by_due ON attempts (due) WHERE result IS NULL AND due IS NOT NULL;

-- `attempt` is 0 in an open contest, so that there a player's replay is unique.
CREATE TABLE results (
    contest TEXT NOT NULL,
    number BIGINT NOT NULL,
    player TEXT NOT NULL,
    attempt BIGINT NOT NULL,
    score BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    digest TEXT NOT NULL,
    accepted BIGINT NOT NULL,
    chain TEXT NOT NULL,
    replay TEXT NOT NULL,
    copy_of BIGINT,
    struck BIGINT NOT NULL,
    PRIMARY KEY (contest, number),
    UNIQUE (player, contest, digest, attempt)
);
CREATE INDEX flagged_results ON results (contest, number) WHERE copy_of IS NOT NULL;

-- The first result of each line of play.
CREATE TABLE originals (
    contest TEXT NOT NULL,
    likeness TEXT NOT NULL,
    player TEXT NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (contest, likeness)
);

CREATE TABLE standings (
    contest TEXT NOT NULL,
    player TEXT NOT NULL,
    finished BIGINT NOT NULL,
    score BIGINT NOT NULL,
    result BIGINT NOT NULL,
    PRIMARY KEY (contest, player)
);

-- The standings in order, as the nodes of a counted B-tree.
CREATE TABLE ladders (
    contest TEXT NOT NULL,
    node BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (contest, node)
);

CREATE TABLE mends (
    contest TEXT NOT NULL,
    number BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (contest, number)
);
