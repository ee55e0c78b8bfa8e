//! What a game can add: files, clips, sounds and visuals, the panel and networks. And the one list of state.

#[cfg(feature = "animation")]
pub mod animation;
#[cfg(feature = "assets")]
pub mod assets;
#[cfg(feature = "sounds")]
pub mod fx;
#[cfg(feature = "ggrs")]
pub mod ggrs;
#[cfg(feature = "inspector")]
pub mod inspector;
#[cfg(any(feature = "ggrs", feature = "replicon"))]
mod markers;
#[cfg(feature = "replicon")]
pub mod replicon;
pub(crate) mod rule_set;
pub mod state;
