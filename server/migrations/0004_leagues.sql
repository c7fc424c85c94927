-- `added_codes` counts the entry codes beyond those in the terms. A round has its `series`, and its
-- number there from 1.
ALTER TABLE contests ADD COLUMN private BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN added_codes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN series TEXT;
ALTER TABLE contests ADD COLUMN round BIGINT;
CREATE UNIQUE INDEX rounds ON contests (series, round) WHERE series IS NOT NULL;

-- A code follows from its `nonce` and the signing key. `number` is its place in the order of making.
ALTER TABLE codes ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
ALTER TABLE codes ADD COLUMN label TEXT;
ALTER TABLE codes ADD COLUMN nonce TEXT;

-- `due` is when the schedule makes the next round. A series' rows in `codes`, `standings` and
-- `ladders` have `series/ID` as their `contest`.
CREATE TABLE series (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    terms TEXT NOT NULL,
    schedule TEXT,
    private BIGINT NOT NULL,
    daily BIGINT NOT NULL,
    entrants BIGINT,
    due BIGINT
);
CREATE INDEX series_by_due ON series (due) WHERE due IS NOT NULL;

-- The players whom an issuer vouches for. Their names need not be unique, so the folded form is
-- here. `claimed` is the name in their latest token, which was `issued` and `expires` then.
CREATE TABLE accounts (
    player TEXT NOT NULL PRIMARY KEY,
    folded TEXT NOT NULL,
    claimed TEXT,
    issued BIGINT,
    expires BIGINT NOT NULL
);
CREATE INDEX accounts_by_name ON accounts (folded);

-- So that no token from before an erasure brings the name back, and no erasure lifts a block or
-- gives new attempts. Nothing here leads to the player who was erased.
CREATE TABLE erased_accounts (
    token_hash TEXT NOT NULL PRIMARY KEY,
    erased BIGINT NOT NULL,
    blocked BIGINT NOT NULL
);

-- The player whose name an answer holds.
ALTER TABLE answers ADD COLUMN player TEXT;
CREATE INDEX answers_by_player ON answers (player) WHERE player IS NOT NULL;
