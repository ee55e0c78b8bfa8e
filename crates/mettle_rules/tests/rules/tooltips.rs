//! Each field's doc is a tooltip, which a newcomer reads alone.

use mettle_rules::{
    duel::RuleSet,
    falls::Surface,
    pain::{Medicine, Modifier},
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
    tunable::{Tunable, Value},
};

/// Whether `doc` begins with a letter or an abbreviation in place of a word.
fn begins_with_a_symbol(doc: &str) -> bool {
    let word = doc.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_word = word.chars().count() > 1 && word.chars().any(char::is_lowercase);
    !(is_word || doc.starts_with("A "))
}

#[derive(Default)]
struct Docs(Vec<&'static str>);

impl Docs {
    fn add(&mut self, tunable: &mut dyn Tunable) {
        tunable.fields(&mut |info, value| {
            self.0.push(info.doc);
            if let Value::Group(group) = value {
                self.add(group);
            }
        });
    }
}

impl Visitor for Docs {
    fn aspect<A: Aspect>(&mut self) {
        if let Some(tunable) = A::default().tunable() {
            self.add(tunable);
        }
    }
}

#[test]
fn no_doc_begins_with_a_bare_symbol() {
    for bad in ["Q.", "σ.", "S: raises damage.", "A, with training.", "PBT", ""] {
        assert!(begins_with_a_symbol(bad), "{bad}");
    }
    let mut docs = Docs::default();
    visit_creature(&mut docs);
    visit_item(&mut docs);
    docs.add(&mut RuleSet::default());
    docs.add(&mut Medicine::default());
    docs.add(&mut Modifier::default());
    docs.add(&mut mettle_rules::effects::Effect::default());
    docs.add(&mut Surface::default());
    assert!(docs.0.len() > 250);
    docs.0.retain(|doc| begins_with_a_symbol(doc));
    assert_eq!(docs.0, [""; 0]);
}
