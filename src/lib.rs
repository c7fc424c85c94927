//! A puzzle engine in which a score is something that anyone can check.
//!
//! This crate is all of [`playproof_cli`], with the six built-in [`games`]. A program for games of
//! your own builds sooner on that crate alone.
//!
//! ```
//! use playproof::{Budget, Registry, Seed, Session, Solver, Verifier, games::Gems};
//!
//! let mut session = Session::<Gems>::deal(None, Seed::from_text("demo"))?;
//! session.apply(session.legal(None)[0], &mut ())?;
//!
//! let solution = Solver::new().game::<Gems>().solve(&session.replay(), &Budget::width(10))?;
//! let verified = Verifier::new().game::<Gems>().verify(solution.replay)?;
//! assert!(verified.is_over() && verified.score() > session.score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(inline)]
pub use playproof_cli::*;

/// The built-in games.
pub mod games {
    pub use playproof_games::*;
}
