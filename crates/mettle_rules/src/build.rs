//! The build of a creature: its parts and the things that it strikes with, as they are now.
//!
//! Only this module reads what is authored and learned. Sheets read only the build.

mod hand;
mod inputs;

pub(crate) use hand::Hand;
pub use inputs::SheetInputs;
use smallvec::SmallVec;

use crate::{
    anatomy::{ARMS, BodyPart, PerLimb, SLOT_COUNT, Slot, USUAL_PARTS},
    constants::MeleeRules,
    makeup::{Gear, LimbState, Trained},
    plan::{Frame, Role, Shape},
};

/// A level of skill, and the hits at which the next is reached.
#[derive(Clone, Copy)]
pub(crate) struct Skill {
    pub level: u32,
    pub next_at: u32,
}

impl From<(u32, u32)> for Skill {
    fn from((level, next_at): (u32, u32)) -> Self {
        Self { level, next_at }
    }
}

/// An attribute that fighting trains, before gear and injury.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Level {
    pub natural: u16,
    pub trained: u16,
}

pub(crate) struct Part<'a> {
    pub shape: Shape<'a>,
    pub state: LimbState,
}

pub(crate) struct Build<'a> {
    pub perception: u32,
    pub agility: u32,
    pub endurance: u32,
    pub leg_strength: u32,
    pub threat: f64,
    /// In centimetres.
    pub size: u32,
    pub flying: bool,
    /// Weight carried on top of equipment, in grams.
    pub load: u64,
    /// The attributes that fighting trains, by [`Trained::index`].
    pub levels: [Level; Trained::COUNT],
    /// In the plan's order.
    pub parts: SmallVec<[Part<'a>; USUAL_PARTS]>,
    /// The position of the part that takes the strikes which find no other.
    pub core: usize,
    /// The hands that its plan has, missing or not.
    pub hands: PerLimb<Option<Hand<'a>>>,
    equipment: [Option<&'a Gear>; SLOT_COUNT],
}

impl<'a> Build<'a> {
    pub fn new(rules: &MeleeRules, inputs: &SheetInputs<'a>) -> Self {
        let Frame { shapes, core } = Frame::humanoid(&rules.body, inputs.body.volume);
        let part = |shape: &Shape<'a>| Part { shape: *shape, state: authored(inputs, shape) };
        let parts: SmallVec<_> = shapes.iter().map(part).collect();
        let mut arms = parts.iter().filter(|part: &&Part| part.shape.organ.role == Role::Arm);
        let hands =
            PerLimb::from_fn(|limb| Some(Hand::new(rules, inputs, limb, arms.next()?.state)));

        let mut levels = [Level::default(); Trained::COUNT];
        let of_arms =
            ARMS.into_iter().flat_map(|limb| [Trained::Strength(limb), Trained::Dexterity(limb)]);
        for attribute in of_arms.chain([Trained::Agility, Trained::Perception]) {
            let [natural, trained] = [inputs.natural(attribute), inputs.trained(rules, attribute)]
                .map(|level| u16::try_from(level).unwrap_or(u16::MAX));
            levels[attribute.index()] = Level { natural, trained };
        }
        Self {
            perception: inputs.trained(rules, Trained::Perception),
            agility: inputs.trained(rules, Trained::Agility),
            endurance: inputs.attributes.endurance,
            leg_strength: inputs.attributes.leg_strength,
            threat: inputs.attributes.threat,
            size: inputs.body.size,
            flying: inputs.body.flying,
            load: inputs.load,
            levels,
            parts,
            core,
            hands,
            equipment: inputs.equipment,
        }
    }

    pub fn in_slot(&self, slot: Slot) -> Option<&'a Gear> {
        self.equipment[slot.index()]
    }

    /// The weight of all that it holds and wears, in grams.
    pub fn equipment_weight(&self) -> u64 {
        self.equipment.iter().flatten().map(|gear| u64::from(gear.item.weight)).sum()
    }

    /// The shields in its hands.
    pub fn shields(&self) -> impl Iterator<Item = &'a Gear> {
        self.hands.iter().filter_map(|(_, hand)| hand.as_ref()?.held).filter(|it| it.is_shield())
    }

    /// How many of its parts with a role are usable, and how many its plan has.
    pub fn usable(&self, role: Role) -> (u32, u32) {
        let with_role = self.parts.iter().filter(|part| part.shape.organ.role == role);
        with_role.fold((0, 0), |(usable, all), part| {
            (usable + u32::from(part.state == LimbState::Usable), all + 1)
        })
    }
}

/// The state that the designer gave a part.
fn authored(inputs: &SheetInputs, shape: &Shape) -> LimbState {
    let there = |there| if there { LimbState::Usable } else { LimbState::Missing };
    match shape.organ.part {
        BodyPart::HEAD => there(inputs.body.head),
        BodyPart::GROIN => there(inputs.body.groin),
        BodyPart::RIGHT_ARM => inputs.arms.right.state,
        BodyPart::LEFT_ARM => inputs.arms.left.state,
        BodyPart::RIGHT_LEG => inputs.body.right_leg,
        BodyPart::LEFT_LEG => inputs.body.left_leg,
        _ => LimbState::Usable,
    }
}
