//! The one declaration of a creature's components.

use mettle_rules::{
    duel::FighterSpec,
    health::Health,
    pain::{Modifier, Pain},
    plumbing::{Aspect, Shapes, Visitor, visit_creature, visit_item},
    tunable::Tunable,
};

/// The titles of those that shape the sheet, and of those that a plain fighter has.
#[derive(Default)]
struct Census(Vec<&'static str>, Vec<&'static str>);

impl Visitor for Census {
    fn aspect<A: Aspect>(&mut self) {
        assert!(A::default().is_sound() && A::default().mend().is_empty(), "{}", A::TITLE);
        self.0.extend((A::SHAPES != Shapes::Nothing).then_some(A::TITLE));
        self.1.extend(A::in_spec(&FighterSpec::default()).map(|_| A::TITLE));
    }
}

#[test]
fn each_component_is_visited_once() {
    let mut census = Census::default();
    visit_creature(&mut census);
    visit_item(&mut census);
    let shaping = "Arms Attributes Body Skills Burden Training Inventory Wounds Resistances Effects \
        Weapon Armour Item";
    assert_eq!(census.0.join(" "), shaping);
    assert_eq!(census.1.join(" "), "Arms Attributes Body Skills Burden Health Moves");
}

#[test]
fn a_repair_names_its_type() {
    let drug = Modifier::permanent("drug").with(|drug| drug.sensitivity = f32::NAN);
    let mut pain = Pain::new(-1.0).with_modifier(drug);
    assert!(!pain.is_sound());
    let paths: Vec<_> = pain.mend().into_iter().map(|repair| repair.path).collect();
    assert_eq!(paths, ["Pain.level", "Modifier.sensitivity"]);
    assert!(pain.is_sound());
}

#[test]
fn an_edit_keeps_what_happened_in_play() {
    let mut health = Health::new(100.0);
    health.keep_progress(&Health::new(40.0).with_current(10.0), None);
    assert_eq!(health, Health::new(100.0).with_current(25.0));

    let with = |pain: Pain, source| pain.with_modifier(Modifier::permanent(source));
    let old = with(Pain::default(), "old");
    let live = with(with(Pain::new(30.0), "old"), "dose");
    let mut edited = with(Pain::default(), "new").with(|pain| pain.sensitivity = 2.0);
    edited.keep_progress(&live, Some(&old));
    let expected = with(with(Pain::new(30.0), "dose"), "new").with(|pain| pain.sensitivity = 2.0);
    assert_eq!(edited, expected);
}
