//! Editing a body plan, and a creature's own plan and natural weapons.

use std::collections::BTreeMap;

use bevy_inspector_egui::egui::{CollapsingHeader, Ui};
use mettle_rules::{
    anatomy::{BodyPart, Limb, Slot},
    damage::DamageType,
    melee::Body,
    plan::{BodyPlan, NaturalWeapon, PartPlan, Role},
};

use super::{
    choosers::{self, Offer, spell},
    fields::fields_against,
    forms::Form,
    rows::{marked, row},
    vocabulary::{Vocabulary, named_row},
};

type Weapons = BTreeMap<String, NaturalWeapon>;

impl Form for BodyPlan {
    fn blank() -> Self {
        Self::default().with_part(PartPlan::new("torso", Role::Vital, 100.0))
    }

    fn draw(&mut self, ui: &mut Ui, base: Option<&Self>, words: &Vocabulary) {
        self.parts.retain_mut(|part| {
            let usual = base.and_then(|plan| plan.parts.iter().find(|it| it.name == part.name));
            let title =
                marked(format!("part: {}", part.name), base.is_some() && usual != Some(&*part));
            removable(ui, CollapsingHeader::new(title), |ui| draw_part(ui, part, usual))
        });
        let parts = part_names(self);
        draw_weapons(ui, &mut self.weapons, base.map(|it| &it.weapons), &parts, words);
        row(ui, "add", |ui| {
            if let Some(name) = choosers::new(ui, "Add a part", Offer::AnyName, Vec::new) {
                self.parts.push(PartPlan::new(name, Role::Other, 10.0));
            }
            add_weapon(ui, &mut self.weapons, base);
        });
    }
}

/// The fields of a creature's `Body` that are no numbers.
pub(super) fn draw_body(ui: &mut Ui, body: &mut Body, words: &Vocabulary) {
    let mut name = Some(body.plan.to_string());
    let about = ("plan", "Its parts and natural weapons, which are under Definitions.");
    named_row(
        ui,
        about,
        (&mut name, None),
        |it| spell(it.as_ref()),
        |ui, name| {
            choosers::one(ui, name, BodyPlan::HUMANOID, Offer::Listed, || {
                words.names::<BodyPlan>()
            });
        },
    );
    body.plan = name.map_or(BodyPlan::HUMANOID.into(), Into::into);
    let plan = words.definitions.body(&body.plan);
    let humanoid = || BodyPart::HUMANOID.iter().map(ToString::to_string).collect();
    draw_weapons(ui, &mut body.weapons, None, &plan.map_or_else(humanoid, part_names), words);
    add_weapon(ui, &mut body.weapons, plan);
}

fn part_names(plan: &BodyPlan) -> Vec<String> {
    plan.parts.iter().map(|part| part.name.clone()).collect()
}

/// Returns whether it is to be kept.
fn removable(ui: &mut Ui, header: CollapsingHeader, contents: impl FnOnce(&mut Ui)) -> bool {
    let shown = header.show(ui, |ui| {
        contents(ui);
        ui.button("Remove").clicked()
    });
    shown.body_returned != Some(true)
}

fn draw_part(ui: &mut Ui, part: &mut PartPlan, base: Option<&PartPlan>) {
    fields_against(ui, part, base);
    let covers = |slot: &Slot| Limb::HUMANOID.iter().all(|limb| limb.hand() != *slot);
    let field = (&mut part.slots, base.map(|it| &it.slots));
    let about = ("slots", "The slots whose items cover it.");
    named_row(
        ui,
        about,
        field,
        |it| spell(it),
        |ui, slots| {
            choosers::several(ui, slots, || {
                Slot::HUMANOID.iter().copied().filter(covers).collect()
            });
        },
    );
}

fn draw_weapons(
    ui: &mut Ui,
    weapons: &mut Weapons,
    base: Option<&Weapons>,
    parts: &[String],
    words: &Vocabulary,
) {
    weapons.retain(|name, weapon| {
        let usual = base.and_then(|all| all.get(name));
        let title = marked(format!("weapon: {name}"), base.is_some() && usual != Some(&*weapon));
        removable(ui, CollapsingHeader::new(title), |ui| {
            fields_against(ui, weapon, usual);
            let about = ("part", "The part that it is on, and is lost with.");
            let field = (&mut weapon.part, usual.map(|it| &it.part));
            named_row(
                ui,
                about,
                field,
                |it| spell(it.as_ref()),
                |ui, part| {
                    choosers::one(ui, part, "none", Offer::Listed, || parts.to_vec());
                },
            );
            let edge = (&mut weapon.damage_type, &mut weapon.on_wound);
            let usual = usual.map(|it| (it.damage_type, it.on_wound));
            words.edge(ui, edge, usual, DamageType::PHYSICAL.name());
        })
    });
}

/// One that has the name of a weapon of `model` starts as that.
fn add_weapon(ui: &mut Ui, weapons: &mut Weapons, model: Option<&BodyPlan>) {
    let known = || model.iter().flat_map(|plan| plan.weapons.keys().cloned()).collect();
    if let Some(name) = choosers::new(ui, "Add a weapon", Offer::AnyName, known) {
        let start = model.and_then(|plan| plan.weapons.get(&name)).cloned().unwrap_or_default();
        weapons.entry(name).or_insert(start);
    }
}
