//! What can be checked without the server: receipts, exports, and the audit of both.

mod audit;
mod checks;
mod export;
mod key;
mod read;
mod receipt;
mod roster;
mod series;

pub use audit::{Audit, Found, Ranked, SeriesAudit, audit};
pub use checks::AuditError;
pub use export::{Export, ExportWriter, ExportedStanding};
pub use key::{PublicKey, Signer};
pub use receipt::Receipt;
pub use series::SeriesExport;
