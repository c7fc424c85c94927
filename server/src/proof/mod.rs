//! What can be checked without the server: receipts, exports, and the audit of both.

mod audit;
mod checks;
mod export;
mod key;
mod receipt;

pub use audit::{Audit, Found, Ranked, audit};
pub use checks::AuditError;
pub use export::{Export, Place};
pub use key::{PublicKey, Signer};
pub use receipt::Receipt;
