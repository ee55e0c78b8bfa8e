//! The names that a game uses, and widgets for the fields that hold them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::Ui;
use mettle_rules::{
    action::{BlastKind, MissileKind, Move},
    damage::{DamageType, Resistances},
    definitions::Definitions,
    effects::Effect,
    melee::{Body, Weapon},
    names::{Name, NameList},
    plan::{BodyPlan, NaturalWeapon},
    plumbing::Defined,
};

use super::{
    choosers::{self, Offer},
    fields::slider,
    rows::{caption, row},
};
use crate::base::RealTimeCopy;

/// What [`Resistances`] calls every type that it does not name.
const OTHERWISE: &str = "otherwise";

#[derive(SystemParam)]
pub(super) struct Vocabulary<'w, 's> {
    pub definitions: Res<'w, Definitions>,
    pub real_time: Res<'w, RealTimeCopy>,
    weapons: Query<'w, 's, &'static Weapon>,
    bodies: Query<'w, 's, &'static Body>,
    resistances: Query<'w, 's, &'static Resistances>,
}

/// A field, and the value that it can be reset to, if there is one.
pub(super) type Field<'a, T> = (&'a mut T, Option<&'a T>);

/// A row whose `widget` edits a field that is no number.
pub(super) fn named_row<T: Clone + PartialEq>(
    ui: &mut Ui,
    (name, doc): (&str, &str),
    (value, base): Field<T>,
    spell: impl FnOnce(&T) -> String,
    widget: impl FnOnce(&mut Ui, &mut T),
) {
    row(ui, name, |ui| {
        widget(ui, value);
        let base = base.filter(|&base| base != value);
        if let (true, Some(base)) = (caption(ui, name, doc, base.map(spell)), base) {
            value.clone_from(base);
        }
    });
}

impl Vocabulary<'_, '_> {
    pub fn names<T: Defined>(&self) -> Vec<String> {
        T::names(&self.definitions).into_iter().map(String::from).collect()
    }

    fn all<T: Defined>(&self) -> impl Iterator<Item = &T> {
        let all = &*self.definitions;
        T::names(all).into_iter().filter_map(|name| T::tuned(all, name).or(T::untuned(all, name)))
    }

    pub fn natural_weapons(&self) -> impl Iterator<Item = (&String, &NaturalWeapon)> {
        let of_plans = self.all::<BodyPlan>().flat_map(|plan| &plan.weapons);
        of_plans.chain(self.bodies.iter().flat_map(|body| &body.weapons))
    }

    /// Each type that anything deals or resists.
    fn damage_types(&self) -> Vec<String> {
        let dealt = (self.weapons.iter().map(|it| it.damage_type))
            .chain(self.natural_weapons().map(|(_, it)| it.damage_type))
            .chain(self.all::<Move>().map(|it| it.damage_type))
            .chain(self.all::<MissileKind>().map(|it| it.damage_type))
            .chain(self.all::<BlastKind>().map(|it| it.damage_type))
            .chain(self.all::<Effect>().flat_map(|it| [it.damage_type, Some(it.harm.damage_type)]));
        let resisted =
            self.resistances.iter().chain(self.all::<Effect>().map(|it| &it.resistances));
        let resisted = resisted.flat_map(Resistances::iter).map(|(damage_type, _)| damage_type);
        let all = dealt.flatten().chain(resisted).chain([DamageType::PHYSICAL, DamageType::FALL]);
        let names = BTreeSet::from_iter(all.map(DamageType::name));
        names.into_iter().filter(|&name| name != OTHERWISE).map(String::from).collect()
    }

    /// `none` is what it means to have no type.
    pub fn damage_type(
        &self,
        ui: &mut Ui,
        about: (&str, &str),
        field: Field<Option<DamageType>>,
        none: &str,
    ) {
        let spell = |it: &Option<DamageType>| it.map_or(none, |it| it.name()).to_owned();
        named_row(ui, about, field, spell, |ui, value| {
            choosers::one(ui, value, none, Offer::AnyName, || self.damage_types());
        });
    }

    pub fn effects(&self, ui: &mut Ui, about: (&str, &str), field: Field<NameList>) {
        self.list::<Effect>(ui, about, field);
    }

    /// Ticks any number of the `T`s that the game has.
    pub fn list<T: Defined>(&self, ui: &mut Ui, about: (&str, &str), field: Field<NameList>) {
        named_row(
            ui,
            about,
            field,
            |it| choosers::spell(it.iter()),
            |ui, list| {
                let mut names = Vec::from_iter(list.iter());
                choosers::several(ui, &mut names, || {
                    T::names(&self.definitions).into_iter().map(Name::new).collect()
                });
                if !names.iter().copied().eq(list.iter()) {
                    *list = NameList::new(names);
                }
            },
        );
    }

    /// The two fields of anything that wounds.
    pub fn edge(
        &self,
        ui: &mut Ui,
        (damage_type, on_wound): (&mut Option<DamageType>, &mut NameList),
        base: Option<(Option<DamageType>, NameList)>,
        untyped: &str,
    ) {
        let (base_type, base_effects) = base.unzip();
        let about = ("damage type", "The type of its damage.");
        self.damage_type(ui, about, (damage_type, base_type.as_ref()), untyped);
        let about = ("on wound", "The effects that start on one whom it wounds.");
        self.effects(ui, about, (on_wound, base_effects.as_ref()));
    }

    pub fn resistances(&self, ui: &mut Ui, (resistances, base): Field<Resistances>) {
        let mut factors = BTreeMap::from(resistances.clone());
        let mut otherwise = factors.remove(&OTHERWISE.into()).unwrap_or(1.0);
        let draw = |ui: &mut Ui, name: &str, factor: &mut f64| {
            *factor = slider(ui, &Resistances::FACTOR, *factor, false).unwrap_or(*factor);
            let base = base.map(|it| it.factor(name.into())).filter(|base| base != factor);
            let reset = caption(ui, name, Resistances::FACTOR.doc, base.map(|it| it.to_string()));
            *factor = base.filter(|_| reset).unwrap_or(*factor);
        };
        factors.retain(|damage_type, factor| {
            let name = damage_type.name();
            row(ui, name, |ui| {
                draw(ui, name, factor);
                !ui.small_button("🗙").on_hover_text("Remove").clicked()
            })
        });
        row(ui, OTHERWISE, |ui| draw(ui, OTHERWISE, &mut otherwise));
        if let Some(name) = choosers::new(ui, "Add a type", Offer::AnyName, || self.damage_types())
        {
            factors.entry(name.as_str().into()).or_insert(otherwise);
        }
        *resistances = Resistances::from(factors).otherwise(otherwise);
    }
}
