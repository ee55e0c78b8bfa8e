//! The whole form of each kind of definition: its numbers, and its fields that hold names.

use std::collections::BTreeSet;

use bevy_inspector_egui::egui::Ui;
use mettle_rules::{
    action::{BlastKind, MissileKind, Move},
    anatomy::Limb,
    damage::DamageType,
    effects::Effect,
    names::Name,
    plumbing::Defined,
};

use super::{
    choosers::{self, Offer, spell},
    fields::fields_against,
    phases,
    rows::header,
    vocabulary::{Vocabulary, named_row},
};

pub(super) trait Form: Defined {
    /// The fields that are typed as a file has them, each with what it means.
    const TYPED: &[(&str, &str)] = &[];

    /// What a new one starts as.
    fn blank() -> Self {
        Self::default()
    }

    /// Marks what differs from `base`.
    fn draw(&mut self, ui: &mut Ui, base: Option<&Self>, words: &Vocabulary);
}

impl Form for Move {
    const TYPED: &[(&str, &str)] = &[
        ("part", r#"The part that it strikes, such as "left leg". With None, the dice pick one."#),
        ("does", r#"What happens as it becomes active, such as [Strike] or [Dose("flask")]."#),
        ("invulnerable", "The phases in which it dodges everything, such as [Active]."),
        ("unstoppable", "The phases in which wounds take no poise, such as [WindUp, Active]."),
        ("bonus", "Factors on its damage, such as [(when: [Behind], damage: 3)]."),
        ("when", "All that must hold for Tactics to pick it, such as [HealthBelow(50)]."),
    ];

    fn draw(&mut self, ui: &mut Ui, base: Option<&Self>, words: &Vocabulary) {
        phases::of_move(ui, self, words.real_time.wind_up_share);
        fields_against(ui, self, base);
        striker(ui, self, base, words);
        let base_edge = base.map(|it| (it.damage_type, it.on_wound));
        words.edge(ui, (&mut self.damage_type, &mut self.on_wound), base_edge, "its weapon's");
        let about =
            ("then", "The move that follows if this one is asked for again in its recovery.");
        let field = (&mut self.then, base.map(|it| &it.then));
        named_row(
            ui,
            about,
            field,
            |it| spell(*it),
            |ui, then| {
                choosers::one(ui, then, "none", Offer::Listed, || words.names::<Self>());
            },
        );
    }
}

/// A move's arm or natural weapon, as the one field that a file has for them.
fn striker(ui: &mut Ui, way: &mut Move, base: Option<&Move>, words: &Vocabulary) {
    const NONE: &str = "arms";
    let of = |it: &Move| it.arm.map(Limb::name).or(it.weapon.map(Name::text)).map(String::from);
    let (mut with, base) = (of(way), base.map(of));
    let names = || {
        let natural = words.natural_weapons().map(|(name, _)| name.as_str());
        let natural = BTreeSet::from_iter(natural.chain([Name::KICK.text()]));
        Limb::ALL.iter().map(|limb| limb.name() as &str).chain(natural).map(String::from).collect()
    };
    let about = ("with", "The one arm or the natural weapon that strikes.");
    let spell = |it: &Option<String>| it.as_deref().unwrap_or(NONE).to_owned();
    named_row(ui, about, (&mut with, base.as_ref()), spell, |ui, with| {
        choosers::one(ui, with, NONE, Offer::AnyName, names);
    });
    if with != of(way) {
        way.arm = Limb::ALL.iter().copied().find(|limb| Some(limb.name()) == with.as_deref());
        way.weapon = with.as_deref().filter(|_| way.arm.is_none()).map(Name::new);
    }
}

impl Form for Effect {
    fn draw(&mut self, ui: &mut Ui, base: Option<&Self>, words: &Vocabulary) {
        fields_against(ui, self, base);
        let changes = usize::from(base.is_some_and(|it| it.resistances != self.resistances));
        header("resistances", changes).show(ui, |ui| {
            words.resistances(ui, (&mut self.resistances, base.map(|it| &it.resistances)));
        });
        let (mut harm, usual) =
            (Some(self.harm.damage_type), base.map(|it| Some(it.harm.damage_type)));
        let about = ("type of harm", "One who is immune to this type does not catch the effect.");
        words.damage_type(ui, about, (&mut harm, usual.as_ref()), DamageType::PHYSICAL.name());
        self.harm.damage_type = harm.unwrap_or_default();
        let about = ("type of strikes", "The type that it gives to its bearer's strikes.");
        let field = (&mut self.damage_type, base.map(|it| &it.damage_type));
        words.damage_type(ui, about, field, "unchanged");
        let about = ("on wound", "The effects that the wounds dealt by its bearer start.");
        words.effects(ui, about, (&mut self.on_wound, base.map(|it| &it.on_wound)));
        let about = ("becomes", "The effect that starts in its place once it has all its stacks.");
        let field = (&mut self.becomes, base.map(|it| &it.becomes));
        named_row(
            ui,
            about,
            field,
            |it| spell(*it),
            |ui, next| {
                choosers::one(ui, next, "none", Offer::Listed, || words.names::<Self>());
            },
        );
    }
}

macro_rules! ranged_forms {
    ($($kind:ty),+) => {$(
        impl Form for $kind {
            fn draw(&mut self, ui: &mut Ui, base: Option<&Self>, words: &Vocabulary) {
                fields_against(ui, self, base);
                let edge = (&mut self.damage_type, &mut self.on_wound);
                let base = base.map(|it| (it.damage_type, it.on_wound));
                words.edge(ui, edge, base, DamageType::PHYSICAL.name());
            }
        }
    )+};
}
ranged_forms!(MissileKind, BlastKind);
