-- What a player was called before each renaming. Only an erasure reads it, to find them in reasons.
CREATE TABLE former_names (
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player, name)
);
