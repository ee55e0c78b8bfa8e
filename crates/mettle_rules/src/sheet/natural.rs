//! What one natural weapon can do.

use super::{Influence, Wielder, build::Natural};
use crate::{
    authored::{DamageType, MeleeRules, Style},
    base::{Explain, Name, NameList, Page, Subject},
};

/// What one natural weapon can do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NaturalSheet {
    /// What it is called.
    pub name: Name,
    /// How it strikes.
    pub style: Style,
    /// How likely it is to hit, before conditions.
    pub to_hit: f64,
    /// Its damage before luck, in points of Health; 0 while its part is unusable or lost.
    pub damage: f64,
    /// The time that a strike takes, in action points.
    pub action_points: u32,
    /// The stamina that a strike costs.
    pub stamina: u32,
    /// The level of skill in its style.
    pub level: u32,
    /// Whether it strikes only in an attack that names it.
    pub when_asked: bool,
    /// The type of its damage, with effects.
    pub damage_type: DamageType,
    /// The effects that start on one whom it wounds.
    pub on_wound: NameList,
    pub(crate) by_legs: bool,
    pub(crate) next_level_at: u32,
}

impl NaturalSheet {
    pub(super) fn new<I: Explain>(
        wielder: &Wielder<I>,
        weapon: &Natural,
        page: &mut Page<I>,
    ) -> Self {
        let Wielder { rules: MeleeRules { natural, skills, speed, stamina, .. }, build, .. } =
            wielder;
        let &Natural { name, style, when_asked, by_legs, skill, .. } = weapon;
        let (figures, class_bonus) = (natural.of(style), skills.class_bonus(skill.level));
        let strength = if by_legs { build.leg_strength } else { build.strength };
        let (c, e) = (|| I::real("C", class_bonus), || I::real("E", wielder.move_ease));
        page.subject = Subject::Weapon(name);
        page.note("strength S", strength, || if by_legs { "of the legs" } else { "of both arms" });
        page.note("class bonus C", class_bonus, || format!("{style:?} at level {}", skill.level));

        let to_hit = I::real("agility", build.agility) * wielder.sight.clone() * c() * e();
        let to_hit = page.real("to-hit T", to_hit / figures.to_hit_divisor);
        let damage = if weapon.usable {
            let force = (natural.damage_scale * I::real("S", strength)).sqrt();
            page.real("damage", force * I::real("base", weapon.base) * c())
        } else {
            page.note("damage", 0.0, || "its part is unusable");
            0.0
        };
        let pace = I::real("quickness", speed.quickness(build.agility)) * e() * c();
        let time =
            (figures.time_scale / pace).if_it_counts(|it| it / I::real("speed", weapon.speed));
        let time = I::whole("", figures.least_action_points).max(time.floor());
        let cost = if figures.stamina_by_agility {
            stamina.attack_terms("agility", build.agility)
        } else {
            stamina.attack_terms("S", strength)
        };
        let influence = Influence { creature: build.effects, item: &[] };
        let mut sheet = Self {
            damage_type: influence.damage_type(weapon.damage_type),
            on_wound: influence.on_wound(weapon.on_wound),
            name,
            style,
            to_hit,
            damage,
            action_points: page.whole("action points", time),
            stamina: page.whole("stamina an attack", cost),
            level: skill.level,
            when_asked,
            by_legs,
            next_level_at: skill.next_at,
        };
        let Self { to_hit, damage, action_points, .. } = &mut sheet;
        influence.on_strikes((to_hit, damage, action_points), page);
        sheet
    }
}
