//! The moves that every game has.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Deed, Landing, Move, MoveSeconds, Phase};
use crate::base::{Name, Shared};

pub(crate) static BUILT_IN_MOVES: LazyLock<BTreeMap<&str, Shared<Move>>> = LazyLock::new(|| {
    let timed = |wind_up, recovery| Move { wind_up, recovery, ..Move::default() };
    let narrow = |arc, other| Move { arc: Some(arc), targets: 1, ..other };
    let kick = Move { weapon: Some(Name::KICK), unblockable: true, ..timed(0.4, 0.5) };
    let roll = Move {
        seconds: MoveSeconds::new(0.05, 0.35, 0.25),
        does: Vec::new(),
        invulnerable: vec![Phase::Active],
        travel: 3.0,
        effort: Some(15.0),
        cancel_from: Some(0.3),
        landing: Landing::Roll,
        ..Move::default()
    };
    let quen = Move {
        seconds: MoveSeconds::new(0.3, 0.0, 0.3),
        does: vec![Deed::Quen { capacity: 20.0, seconds: None }],
        effort: Some(25.0),
        cooldown: 3.0,
        ..Move::default()
    };
    [
        ("light", Move { damage: 0.9, stamina: 0.7, impact: 0.75, ..timed(0.7, 0.8) }),
        ("heavy", Move { damage: 1.7, stamina: 1.92, impact: 1.5, ..timed(1.8, 1.3) }),
        ("thrust", narrow(30.0, Move { reach: 1.25, ..timed(0.9, 1.1) })),
        ("kick", narrow(60.0, Move { reach: 1.25, impact: 4.0, push: 4.0, ..kick })),
        ("roll", roll),
        ("quen", quen),
    ]
    .map(|(name, it)| (Name::new(name).text(), Shared::new(it)))
    .into()
});
