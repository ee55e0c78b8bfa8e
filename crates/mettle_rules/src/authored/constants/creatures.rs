//! The constants of natural weapons, of wounds to parts, and of walking.

use crate::base::derives::*;

choice! {
    /// How a natural weapon strikes.
    pub enum Style {
        /// With teeth, a beak or a sting.
        Bite,
        /// With claws or pincers, which hit twice as easily.
        Claw,
        /// With a foot or a hoof, which takes twice as long. It needs a usable leg, if there are legs.
        Kick,
    }
}

tunable! {
    /// One style of natural weapon.
    pub struct StyleRules {
        /// Divides to-hit.
        pub to_hit_divisor: f64 = 1e6, 1e3..=1e9, "";
        /// Scales the time of a strike.
        pub time_scale: f64 = 1e10, 1e7..=1e13, "";
        /// The least that a strike takes.
        pub least_action_points: u32 = 100, 1..=100_000, "AP";
        /// Whether its cost in stamina goes by agility. If not, it goes by strength.
        pub stamina_by_agility: bool = false;
        /// The value of a strike as a lesson to strength.
        pub strength_value: u32 = 150, 0..=10_000, "%";
        /// Whether a strike that is dodged trains strength too.
        pub strength_if_dodged: bool = true;
        /// The value of a strike as a lesson to agility.
        pub agility_value: u32 = 75, 0..=10_000, "%";
    }
}

impl StyleRules {
    fn bite() -> Self {
        Self { stamina_by_agility: true, strength_value: 75, agility_value: 150, ..Self::default() }
    }

    fn claw() -> Self {
        Self { to_hit_divisor: 5e5, strength_if_dodged: false, ..Self::default() }
    }

    fn kick() -> Self {
        Self { time_scale: 2e10, least_action_points: 1000, ..Self::default() }
    }
}

tunable! {
    /// Teeth, claws and kicks.
    pub struct NaturalRules {
        /// Scales strength under the root in damage. Four times this doubles damage.
        pub damage_scale: f64 = 5e-12, 1e-15..=1e-8, "";
        /// How fast a strike with one teaches.
        pub lesson_speed: f64 = 128.0, 0.0..=100_000.0, "";
        /// How hard a humanoid's kick is, which scales its damage.
        pub humanoid_kick: u32 = 300, 0..=1_000_000, "";
        /// Bites.
        pub bite: StyleRules = StyleRules::bite();
        /// Claws.
        pub claw: StyleRules = StyleRules::claw();
        /// Kicks.
        pub kick: StyleRules = StyleRules::kick();
    }
}

impl NaturalRules {
    pub(crate) fn of(&self, style: Style) -> &StyleRules {
        match style {
            Style::Bite => &self.bite,
            Style::Claw => &self.claw,
            Style::Kick => &self.kick,
        }
    }
}

tunable! {
    /// Wounds to single parts, which only a creature with `Wounds` takes.
    pub struct WoundRules {
        /// The hit points of all parts together, in maximum Healths. At 1, two hits can maim.
        pub scale: f32 = 3.0, 0.0001..=1000.0, "";
        /// A part is badly hurt below its maximum divided by this.
        pub badly_hurt_divisor: f32 = 3.0, 1.0..=1000.0, "";
        /// What one wound always leaves of a whole part. A part with no more is badly hurt.
        pub last_points: f32 = 1.0, 0.0..=1e6, "Health";
        /// Whether a badly hurt limb is unusable.
        pub disable_limbs: bool = true;
        /// Whether a limb with no hit points left is lost.
        pub lose_limbs: bool = false;
        /// Whether a vital part with no hit points left kills.
        pub vital_parts_kill: bool = false;
    }
}

tunable! {
    /// What the state of the legs multiplies the speed of walking by.
    pub struct WalkingRules {
        /// With half of them usable.
        pub half_legs: f64 = 0.75, 0.0..=1.0, "";
        /// With none of them usable.
        pub no_legs: f64 = 0.5, 0.0..=1.0, "";
    }
}
