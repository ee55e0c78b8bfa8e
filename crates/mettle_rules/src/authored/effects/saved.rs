//! Effects as they are saved, sent and shown.

use std::fmt;

use super::{Active, Borne, NEVER};
use crate::base::{Name, NameList, derives::*};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Effects {
    own: NameList,
    active: Vec<Active>,
    followed: Vec<Name>,
    unbooked: u64,
    due_at: Option<u64>,
    immune_for: u64,
}

impl From<super::Effects> for Effects {
    fn from(effects: super::Effects) -> Self {
        let super::Effects { own, unbooked, due_at, borne } = effects;
        let Borne { active, followed, immune_for } = *borne;
        let (active, due_at) = (active.into_vec(), (due_at != NEVER).then_some(due_at));
        Self { own, active, followed, unbooked, due_at, immune_for }
    }
}

impl From<Effects> for super::Effects {
    fn from(Effects { own, active, followed, unbooked, due_at, immune_for }: Effects) -> Self {
        let borne = Box::new(Borne { active: active.into(), followed, immune_for });
        Self { own, unbooked, due_at: due_at.unwrap_or(NEVER), borne }
    }
}

impl fmt::Debug for super::Effects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Effects::from(self.clone()).fmt(f)
    }
}
