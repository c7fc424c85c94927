//! The most that is read from a stranger. Each is far above real use.

/// Inputs in one game, bounces included.
pub const INPUTS: usize = 100_000;

/// Bytes of one binary replay. Any game within the other limits fits.
pub const REPLAY_BYTES: usize = 1 << 20;

/// Bytes of one JSON replay, share code or move list.
pub const TEXT_BYTES: usize = 4 << 20;

/// Bytes of a position, as typed or as printed.
pub const POSITION_BYTES: usize = 64 << 10;

/// Bytes of a player's name, a game's id or a mode's name.
pub const NAME_BYTES: usize = 256;

/// Arrays and objects inside one another in a JSON replay.
pub const JSON_DEPTH: usize = 16;
