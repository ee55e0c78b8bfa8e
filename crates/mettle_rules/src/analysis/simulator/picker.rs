//! Which move a fighter asks for when nobody plays it.

use smallvec::SmallVec;

use crate::{
    authored::Moves,
    base::{Generator, Name, Roll},
    combat::{LONGEST_COMBO, Mover, Pace, Standing, Timeline},
};

/// Picks evenly among the moves that a fighter can make, and plays out each one's combo.
#[derive(Clone, Debug)]
pub struct MovePicker {
    moves: SmallVec<[Name; 4]>,
    /// Apart from the dice of its strikes, so that a game which picks in its own way rolls the same.
    dice: Generator,
    picked: Option<Name>,
    /// How many moves have begun since it was picked.
    begun: u32,
}

impl MovePicker {
    /// The picker of a fighter whose strikes are rolled with `Dice::seeded(seed)`.
    pub fn new(moves: &Moves, seed: u64) -> Self {
        Self { moves: moves.iter().collect(), dice: Generator::new(!seed), picked: None, begun: 0 }
    }

    /// The move to ask for in this tick; `None` for a plain attack.
    pub fn pick(&mut self, fighter: &Mover, pace: &Pace) -> Option<Name> {
        // It keeps its pick while it reels or gets its breath back.
        let ready = || Mover { standing: Standing::default(), ..fighter.clone() };
        let can_make = |name: &Name| ready().weigh(Some(*name), pace).is_ok();
        if !self.moves.is_empty() && self.picked.filter(can_make).is_none() {
            let choices: SmallVec<[_; 8]> = self.moves.iter().copied().filter(can_make).collect();
            let count = Some(choices.len() as u64).filter(|&count| count > 0);
            self.picked = count.map(|count| choices[self.dice.below(count) as usize]);
            self.begun = 0;
        }
        self.picked
    }

    /// Notes that a move has begun, after which the move `then` would follow in a combo.
    pub fn began(&mut self, then: Option<Name>) {
        self.begun += 1;
        if then.is_none() || self.begun >= LONGEST_COMBO {
            self.picked = None;
            self.begun = 0;
        }
    }

    pub(super) fn began_on(&mut self, timeline: &Timeline) {
        self.began(timeline.way().and_then(|way| way.then));
    }
}
