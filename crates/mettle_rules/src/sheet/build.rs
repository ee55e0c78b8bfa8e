//! The build of a creature: its parts and the things that it strikes with, as they are now.
//!
//! Only this module reads what is authored and learned. Sheets read only the build.

mod attribute;
mod hand;
mod inputs;
mod natural;

pub(crate) use attribute::Attribute;
pub(crate) use hand::Hand;
pub use inputs::SheetInputs;
pub(crate) use natural::Natural;
use smallvec::SmallVec;

use crate::{
    authored::{
        Active, Frame, GearView, LimbState, MeleeRules, Resistances, Role, Shape, Stat, Trained,
    },
    base::{ARMS, PerLimb, Region, SLOT_COUNT, Slot, USUAL_PARTS},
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
    pub shape: &'a Shape<'a>,
    pub authored: LimbState,
    /// The worse of that and what wounds have made of it.
    pub state: LimbState,
}

/// Which kind of plan a build has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plan {
    Humanoid,
    Beast,
    /// One that is not defined, or not yet. The humanoid's stands in for it.
    Unknown,
}

pub(crate) struct Build<'a> {
    pub plan: Plan,
    /// The mean of both arms', with training and effects but not injury. Natural weapons use it.
    pub strength: u32,
    pub perception: u32,
    pub agility: u32,
    pub endurance: u32,
    pub leg_strength: u32,
    pub threat: f64,
    /// In centimetres.
    pub size: u32,
    pub hide: u32,
    /// Whether it is in flight, and has the wings for that if its plan has any.
    pub flying: bool,
    /// Weight carried on top of equipment, in grams.
    pub load: u64,
    /// The attributes that fighting trains, by [`Trained::index`].
    pub levels: [Level; Trained::ALL.len()],
    /// In the plan's order.
    pub parts: SmallVec<[Part<'a>; USUAL_PARTS]>,
    /// The position of the part that takes the strikes which find no other.
    pub core: usize,
    /// The hands that its plan has, missing or not.
    pub hands: PerLimb<Option<Hand<'a>>>,
    pub weapons: SmallVec<[Natural; 1]>,
    /// Its attributes other than each arm's, by name, with how effects made them.
    pub attributes: [(&'static str, Attribute<'a>); 5],
    pub effects: &'a [Active],
    pub resistances: Option<&'a Resistances>,
    /// Which slots its plan has.
    pub slots: [bool; SLOT_COUNT],
    equipment: [Option<&'a GearView<'a>>; SLOT_COUNT],
}

impl<'a> Build<'a> {
    /// `frame` is the one that [`SheetInputs::frame`] gives.
    pub fn new(rules: &MeleeRules, inputs: &'a SheetInputs<'a>, frame: &'a Frame) -> Self {
        let (body, parts) = (inputs.body, parts(inputs, frame));
        let mut arms = parts.iter().filter(|part| part.shape.organ.role == Role::Arm);
        let hands =
            PerLimb::from_fn(|limb| Some(Hand::new(rules, inputs, limb, arms.next()?.state)));

        let mut slots = [false; SLOT_COUNT];
        let mut offer = |some: &[Slot]| some.iter().for_each(|slot| slots[slot.index()] = true);
        for limb in ARMS.into_iter().filter(|&limb| hands[limb].is_some()) {
            offer(&[limb.hand(), limb.gauntlet(), limb.ring()]);
        }
        frame.shapes.iter().for_each(|shape| offer(shape.covers));
        offer(&[Slot::AMULET]);
        let trained = |attribute| inputs.trained(rules, attribute);
        let level = |attribute| {
            let [natural, trained] = [inputs.natural(attribute), trained(attribute)]
                .map(|level| u16::try_from(level).unwrap_or(u16::MAX));
            Level { natural, trained }
        };
        let [right, left] = ARMS.map(|limb| trained(Trained::Strength(limb)));
        let effects = inputs.active();
        let attributes = [
            ("strength", Stat::STRENGTH, right.midpoint(left)),
            ("perception", Stat::PERCEPTION, trained(Trained::Perception)),
            ("agility", Stat::AGILITY, trained(Trained::Agility)),
            ("endurance", Stat::ENDURANCE, inputs.attributes.endurance),
            ("leg strength", Stat::LEG_STRENGTH, trained(Trained::LegStrength)),
        ]
        .map(|(name, stat, trained)| (name, Attribute { trained, stat, effects }));
        let [strength, perception, agility, endurance, leg_strength] =
            attributes.map(|(_, attribute)| attribute.level());
        let (usable_wings, wings) = usable(&parts, Role::Wing);
        Self {
            plan: match frame.plan {
                Some(_) => Plan::Beast,
                None if body.is_beast() => Plan::Unknown,
                None => Plan::Humanoid,
            },
            strength,
            perception,
            agility,
            endurance,
            leg_strength,
            attributes,
            effects,
            resistances: inputs.resistances,
            threat: inputs.attributes.threat,
            size: body.size,
            hide: body.hide,
            flying: body.flying && (wings == 0 || usable_wings > 0),
            load: inputs.load,
            levels: Trained::ALL.map(level),
            weapons: natural::weapons(rules, inputs, frame.plan, &parts),
            parts,
            core: frame.core,
            hands,
            slots,
            equipment: std::array::from_fn(|slot| {
                inputs.equipment[slot].as_ref().filter(|_| slots[slot])
            }),
        }
    }

    pub fn in_slot(&self, slot: Slot) -> Option<&'a GearView<'a>> {
        self.equipment[slot.index()]
    }

    /// The weight of all that it holds and wears, in grams.
    pub fn equipment_weight(&self) -> u64 {
        self.equipment.iter().flatten().map(|gear| u64::from(gear.item.weight)).sum()
    }

    /// The shields in its hands.
    pub fn shields(&self) -> impl Iterator<Item = &'a GearView<'a>> {
        self.hands.iter().filter_map(|(_, hand)| hand.as_ref()?.held).filter(|it| it.is_shield())
    }

    /// How many of its legs are usable, and how many its plan has.
    pub fn legs(&self) -> (u32, u32) {
        usable(&self.parts, Role::Leg)
    }
}

fn usable(parts: &[Part], role: Role) -> (u32, u32) {
    parts.iter().filter(|part| part.shape.organ.role == role).fold((0, 0), |(usable, all), part| {
        (usable + u32::from(part.state == LimbState::Usable), all + 1)
    })
}

fn parts<'a>(inputs: &SheetInputs, frame: &'a Frame) -> SmallVec<[Part<'a>; USUAL_PARTS]> {
    let SheetInputs { arms, body, wounds, .. } = inputs;
    let mut arms = [arms.right.state, arms.left.state].into_iter();
    let mut legs = [body.right_leg, body.left_leg].into_iter();
    let part = |(position, shape): (usize, &'a Shape<'a>)| {
        let authored = match (shape.organ.role, shape.organ.region) {
            (Role::Arm, _) => arms.next().unwrap_or_default(),
            (Role::Leg, _) => legs.next().unwrap_or_default(),
            (_, Region::Head) if !body.head => LimbState::Missing,
            (_, Region::Groin) if !body.groin => LimbState::Missing,
            _ => LimbState::Usable,
        };
        if position == frame.core {
            return Part { shape, authored: LimbState::Usable, state: LimbState::Usable };
        }
        let wounded = wounds.map_or(LimbState::Usable, |wounds| wounds.state(shape.organ.part));
        Part { shape, authored, state: authored.max(wounded) }
    };
    frame.shapes.iter().enumerate().map(part).collect()
}
