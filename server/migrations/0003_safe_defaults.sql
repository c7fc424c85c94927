-- The answer to each request that had an `Idempotency-Key`, encrypted so that only that key opens it.
CREATE TABLE answers (
    key_hash TEXT NOT NULL PRIMARY KEY,
    answer TEXT NOT NULL,
    answered BIGINT NOT NULL
);
CREATE INDEX answers_by_age ON answers (answered);

-- 1 while a sealed contest of a restored backup waits for its organiser.
ALTER TABLE contests ADD COLUMN held BIGINT NOT NULL DEFAULT 0;

-- The solver's score, where a leading result has reached it. `too_close` is then set too.
ALTER TABLE results ADD COLUMN solver_score BIGINT;

-- `turn` is the time by which a player's job is ordered, and `offered` when a job was last put in the
-- queue. A job that has ended with neither a result nor an error was cancelled.
ALTER TABLE jobs ADD COLUMN turn BIGINT;
ALTER TABLE jobs ADD COLUMN offered BIGINT;
UPDATE jobs SET turn = queued WHERE player IS NOT NULL AND ended IS NULL;
