//! Where the rules get their random numbers.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::derives::*;

/// A source of rolls. A test can implement it to replay recorded ones.
pub trait Roll {
    /// A uniform whole number from 0 to `sides - 1`. The rules never pass 0.
    fn below(&mut self, sides: u64) -> u64;

    /// True with the given probability, by one roll.
    #[inline(always)]
    fn chance(&mut self, probability: f64) -> bool {
        const SIDES: u64 = 1 << 53;
        (self.below(SIDES) as f64) < probability * SIDES as f64
    }
}

/// A generator that gives the same rolls on every platform.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    /// The generator that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Roll for Generator {
    // rand's own range sampling differs between its releases and with its features.
    #[inline]
    fn below(&mut self, sides: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u64
    }
}

/// A fighter's dice. Unless given a seed, they take one from the [`WorldSeed`] at their first roll,
/// so that seeds follow the order of attacks and not the order of spawning or of a query. The dice
/// of a cloned entity have no seed.
///
/// ```
/// # use mettle_rules::dice::*;
/// let mut world = WorldSeed::default();
/// let mut roll = || Dice::seeded(7).rolling(&mut world).below(100);
/// assert_eq!(roll(), roll());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    component(clone_behavior = Custom(unseeded_copy)),
    reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
pub struct Dice(Option<Generator>);

/// A clone of an entity would otherwise roll just what the original does.
#[cfg(feature = "bevy")]
fn unseeded_copy(
    source: &bevy_ecs::entity::SourceComponent,
    copy: &mut bevy_ecs::entity::ComponentCloneCtx,
) {
    let moved = source.read::<Dice>().filter(|_| copy.moving()).cloned();
    copy.write_target_component(moved.unwrap_or_default());
}

impl Dice {
    /// Dice with a seed of their own.
    pub fn seeded(seed: u64) -> Self {
        Self(Some(Generator::new(seed)))
    }

    /// These dice, ready to roll. If they have no seed, their first roll takes one from `world`.
    pub fn rolling<'a>(&'a mut self, world: &'a mut WorldSeed) -> impl Roll + 'a {
        struct Rolling<'a>(&'a mut Dice, &'a mut WorldSeed);

        impl Roll for Rolling<'_> {
            #[inline]
            fn below(&mut self, sides: u64) -> u64 {
                let Self(Dice(generator), world) = self;
                generator.get_or_insert_with(|| world.next_generator()).below(sides)
            }
        }
        Rolling(self, world)
    }
}

/// The seed from which unseeded [`Dice`] take theirs. It is 0 unless the game sets it, so every
/// run is the same until it does. A replicon server that finds it at 0 draws a secret one.
#[apply(saved_resource!)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorldSeed {
    seed: u64,
    issued: u64,
}

impl WorldSeed {
    /// A world seed that has seeded no dice yet.
    pub fn new(seed: u64) -> Self {
        Self { seed, issued: 0 }
    }

    /// Whether its seed is still 0.
    #[doc(hidden)]
    pub fn is_unset(&self) -> bool {
        self.seed == 0
    }

    fn next_generator(&mut self) -> Generator {
        // Scrambled first, or worlds with neighbouring seeds would share most of their dice.
        let first = Generator::new(self.seed).0.next_u64();
        self.issued = self.issued.wrapping_add(1);
        Generator::new(first.wrapping_add(self.issued))
    }
}
