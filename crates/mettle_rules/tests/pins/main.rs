//! What the first release did, pinned. A pin changes only where a wrong result is corrected.
#![cfg(feature = "files")]

mod duels;
mod loaded;
