//! Playproof's solver.
