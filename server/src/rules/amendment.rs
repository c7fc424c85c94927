//! The log of what an organiser has changed.

use crate::time::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One change by the organiser.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    /// The first revision of the export that has it.
    pub revision: u32,
    pub at: Time,
    pub act: Act,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What was done. No player's name is logged: one is often changed because it is unfit to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    MoveOpen { from: Time, to: Time },
    AddCodes { count: u32 },
    MoveClose { from: Option<Time>, to: Option<Time> },
    Retitle { to: String },
    Close { planned: Option<Time> },
    Strike { result: u64 },
    Restore { result: u64 },
    Rename { player: String },
    Block { player: String },
    Unblock { player: String },
    ResetToken { player: String },
    Erase { player: String },
}

impl Act {
    /// Whether an export of format 1 can hold it.
    pub fn fits_format_1(&self) -> bool {
        !matches!(self, Self::MoveOpen { .. } | Self::AddCodes { .. } | Self::Erase { .. })
    }

    /// The player whom it was done to, in which case each of their contests has it.
    pub fn player(&self) -> Option<&str> {
        match self {
            Self::Rename { player }
            | Self::Block { player }
            | Self::Unblock { player }
            | Self::ResetToken { player }
            | Self::Erase { player } => Some(player),
            Self::MoveOpen { .. }
            | Self::AddCodes { .. }
            | Self::MoveClose { .. }
            | Self::Retitle { .. }
            | Self::Close { .. }
            | Self::Strike { .. }
            | Self::Restore { .. } => None,
        }
    }

    /// Whether it was done to a player, who has these results.
    pub fn concerns(&self, id: &str, results: &[u64]) -> bool {
        match self {
            Self::Strike { result } | Self::Restore { result } => results.contains(result),
            _ => self.player() == Some(id),
        }
    }
}
