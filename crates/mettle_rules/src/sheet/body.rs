//! A fighter's parts, and what protects each.

use smallvec::{SmallVec, smallvec};

use super::build::{Build, Plan};
use crate::{
    authored::{
        ArmourClass, GearView, HUMANOID, ItemRules, LimbState, MeleeRules, Organ, Role, Shape,
    },
    base::{
        ARMS, BodyPart, Explain, Limb, Page, Pool, SLOT_COUNT, Shared, Slot, Subject, USUAL_PARTS,
        Whole,
    },
};

/// One body part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartSheet {
    /// Its volume, in cm³.
    pub volume: u32,
    /// What stops damage to it: its own toughness and all that is worn over it.
    pub resistance: u32,
    /// The best armour class that covers it.
    pub armour_class: ArmourClass,
    /// Whether the body has it.
    pub present: bool,
    /// The worse of its authored state and what wounds have made of it.
    pub state: LimbState,
    pub(crate) authored: LimbState,
    /// Its hit points as the game has them, before they are scaled to Health.
    pub(crate) hit_points: u32,
}

/// What a body has in place of a part that its plan lacks.
const ABSENT: PartSheet = PartSheet {
    volume: 0,
    resistance: 0,
    armour_class: ArmourClass::Bare,
    present: false,
    state: LimbState::Missing,
    authored: LimbState::Missing,
    hit_points: 0,
};

/// A fighter's parts.
#[derive(Clone, Debug, PartialEq)]
pub struct BodySheet(Shared<Layout>);

thread_local!(static LAYOUTS: Pool<Layout> = Pool::default());

#[derive(Clone, Debug, PartialEq)]
struct Layout {
    /// In the plan's order. A *position* is a place in this list.
    parts: SmallVec<[PartSheet; USUAL_PARTS]>,
    /// The positions of the parts that the body has, weakest first.
    order: SmallVec<[u8; 16]>,
    /// What the part at each position is; `None` for a humanoid's.
    organs: Option<Box<[Organ]>>,
    core: u8,
    largest: u8,
    slots: [bool; SLOT_COUNT],
    plan_is_known: bool,
    volume: u32,
    endurance: u32,
}

impl Eq for BodySheet {}

impl Default for BodySheet {
    fn default() -> Self {
        let (parts, core) = (smallvec![ABSENT; HUMANOID.len()], HUMANOID.len() as u8 - 1);
        let layout = Layout {
            parts,
            order: SmallVec::new(),
            organs: None,
            core,
            largest: core,
            slots: [true; SLOT_COUNT],
            plan_is_known: true,
            volume: 0,
            endurance: 0,
        };
        Self(Shared::pooled(layout, &LAYOUTS))
    }
}

impl BodySheet {
    pub(super) fn new<I: Explain>(rules: &MeleeRules, build: &Build, page: &mut Page<I>) -> Self {
        let organs = build.parts.iter().map(|part| part.shape.organ);
        let mut sheet = Layout {
            parts: SmallVec::new(),
            order: SmallVec::new(),
            organs: (build.plan == Plan::Beast).then(|| organs.collect()),
            core: build.core as u8,
            slots: build.slots,
            plan_is_known: build.plan != Plan::Unknown,
            largest: 0,
            volume: 0,
            endurance: build.endurance,
        };
        let strengths = Strengths::new(&rules.items, build);
        let mut sturdiness = SmallVec::<[u64; USUAL_PARTS]>::new();
        for (position, part) in (0..).zip(&build.parts) {
            let (shape, present) = (part.shape, part.state != LimbState::Missing);
            page.subject = Subject::Part(shape.organ.part);
            let own = shape.toughness * I::whole("endurance", build.endurance)
                / rules.body.toughness_divisor;
            let hit_points = hit_points(rules, build, shape);
            sturdiness.push(own.value.saturating_add(hit_points));
            sheet.parts.push(PartSheet {
                volume: shape.volume,
                resistance: page
                    .whole("resistance", resistance(own, rules, build, shape, &strengths)),
                armour_class: armour_class(build, shape),
                present,
                state: part.state,
                authored: part.authored,
                hit_points: u32::try_from(hit_points).unwrap_or(u32::MAX),
            });
            if shape.volume >= sheet.parts[usize::from(sheet.largest)].volume {
                sheet.largest = position;
            }
            if present {
                sheet.order.push(position);
                sheet.volume = sheet.volume.saturating_add(shape.volume);
            }
        }
        sheet.order.sort_unstable_by_key(|&position| (sturdiness[usize::from(position)], position));
        Self(Shared::pooled(sheet, &LAYOUTS))
    }

    /// One part, whether the body has it or not.
    pub fn part(&self, part: BodyPart) -> &PartSheet {
        self.position(part).map_or(&ABSENT, |position| self.at(position))
    }

    /// The parts that the body has, in the order in which a strike tries them: weakest first.
    pub fn parts(&self) -> impl Iterator<Item = (BodyPart, &PartSheet)> {
        self.0.order.iter().map(|&at| (self.organs()[usize::from(at)].part, self.at(at.into())))
    }

    /// The volume of the parts that the body has, in cm³.
    pub fn volume(&self) -> u32 {
        self.0.volume
    }

    /// Whether its plan has `slot`. An item in any other counts for nothing, and should be unequipped.
    pub fn has_slot(&self, slot: Slot) -> bool {
        self.0.slots[slot.index()]
    }

    /// Whether the plan that its `Body` names was found. If not, the humanoid's stands in.
    pub fn plan_is_known(&self) -> bool {
        self.0.plan_is_known
    }

    /// Whether it was made with this build's endurance, which is all that effects can change of it,
    /// and with its parts, on which the rest of a sheet rests too.
    pub(super) fn suits(&self, build: &Build) -> bool {
        let own = self.0.parts.iter().map(|it| (it.volume, it.state, it.authored));
        (self.0.endurance, self.0.slots) == (build.endurance, build.slots)
            && own.eq(build.parts.iter().map(|it| (it.shape.volume, it.state, it.authored)))
    }

    /// The hit points of all the parts that it was authored with.
    pub(crate) fn hit_points(&self) -> f64 {
        let authored = self.0.parts.iter().filter(|part| part.authored != LimbState::Missing);
        authored.map(|part| f64::from(part.hit_points)).sum::<f64>().max(1.0)
    }

    pub(crate) fn is_vital(&self, position: usize) -> bool {
        position == self.core() || self.organs()[position].role == Role::Vital
    }

    /// The hand that the part at `position` is, if it is one.
    pub(crate) fn limb_at(&self, position: usize) -> Option<Limb> {
        let arms = self.organs().iter().enumerate().filter(|(_, organ)| organ.role == Role::Arm);
        arms.zip(ARMS).find(|&((at, _), _)| at == position).map(|(_, limb)| limb)
    }

    /// [`volume`](Self::volume), without its bound.
    #[inline(never)]
    pub(crate) fn whole_volume(&self) -> u64 {
        self.volumes().map(|(_, volume)| volume).sum()
    }

    /// The position and the volume of each part that the body has.
    pub(crate) fn volumes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.order.iter().map(|&at| (at.into(), self.at(at.into()).volume.into()))
    }

    /// The positions of the parts that the body has, weakest first.
    pub(crate) fn order(&self) -> &[u8] {
        &self.0.order
    }

    #[inline]
    pub(crate) fn largest(&self) -> &PartSheet {
        self.at(self.0.largest.into())
    }

    /// What the part at each position is.
    pub(crate) fn organs(&self) -> &[Organ] {
        self.0.organs.as_deref().unwrap_or(HUMANOID)
    }

    pub(crate) fn position(&self, part: BodyPart) -> Option<usize> {
        match &self.0.organs {
            None => Some(part.index()).filter(|&index| index < HUMANOID.len()),
            Some(organs) => organs.iter().position(|organ| organ.part == part),
        }
    }

    #[inline]
    pub(crate) fn at(&self, position: usize) -> &PartSheet {
        &self.0.parts[position]
    }

    /// The position of the part that takes the strikes which find no other.
    pub(crate) fn core(&self) -> usize {
        self.0.core.into()
    }
}

fn hit_points(rules: &MeleeRules, build: &Build, shape: &Shape) -> u64 {
    let endurance = u64::from(build.endurance);
    let bulk = u64::from(shape.volume).saturating_mul(endurance * endurance);
    (bulk / u64::from(rules.body.hit_point_divisor.max(1))).max(1)
}

/// A part's `own` resistance, with that of its hide and of all that is worn over it.
fn resistance<I: Explain>(
    own: Whole<I>,
    rules: &MeleeRules,
    build: &Build,
    shape: &Shape,
    strengths: &Strengths,
) -> Whole<I> {
    let mut sum = own.if_it_counts(|own| own + I::whole("hide", build.hide));
    for &slot in shape.covers {
        let Some(strength) = strengths.worn[slot.index()] else { continue };
        let worn = I::whole(slot.name(), strength);
        let shared = |worn: Whole<I>| (shape.body_armour_share * worn.real()).floor();
        sum = sum + if slot == Slot::BODY { shared(worn) } else { worn };
    }
    for &strength in strengths.shields.iter().flatten() {
        let shield = I::whole("shield", strength);
        sum = sum + shield.if_it_counts(|it| (rules.body.shield_share * it.real()).floor());
    }
    sum
}

/// The strength values of a fighter's items, each of which lies over many parts.
struct Strengths {
    worn: [Option<u32>; SLOT_COUNT],
    shields: [Option<u32>; ARMS.len()],
}

impl Strengths {
    fn new(rules: &ItemRules, build: &Build) -> Self {
        let strength = |gear: &GearView| gear.item.strength_value(rules);
        let mut shields = build.shields().map(strength);
        Self {
            worn: std::array::from_fn(|slot| build.in_slot(Slot::ALL[slot]).map(strength)),
            shields: std::array::from_fn(|_| shields.next()),
        }
    }
}

fn armour_class(build: &Build, shape: &Shape) -> ArmourClass {
    let worn = shape.soothes.iter().filter_map(|&slot| build.in_slot(slot)?.armour);
    worn.filter(|armour| armour.covers.includes(shape.organ.region))
        .map(|armour| armour.class)
        .max()
        .unwrap_or_default()
}
