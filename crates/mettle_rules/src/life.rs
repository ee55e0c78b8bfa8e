//! Health, Quen and Pain, and the harm and the falls that reach them.

mod falls;
mod harm;
mod health;
mod inventory;
mod pain;
mod quen;

pub use self::{falls::*, harm::*, health::*, inventory::*, pain::*, quen::*};
