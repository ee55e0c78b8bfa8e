//! Names and lists of names.

use mettle_rules::{
    damage::DamageType,
    definitions::Definitions,
    effects::Effect,
    names::{Name, NameList},
};
use serde_json::{from_str, to_string};

#[test]
fn names_are_small_and_constants_match() {
    assert_eq!([size_of::<Option<Name>>(), size_of::<NameList>()], [8, size_of::<usize>()]);
    assert!(matches!(Name::looked_up("kick"), Name::KICK));
    assert!(matches!("fall".into(), DamageType::FALL));
    assert_eq!([Name::KICK.text(), DamageType::PHYSICAL.name()], ["kick", "physical"]);
}

#[test]
fn a_name_that_is_new_to_the_process_loads_with_its_text() {
    assert_eq!(from_str::<DamageType>(r#""moonfire""#).unwrap().name(), "moonfire");
    let saved = r#"["frostbite","dread"]"#;
    assert_eq!(to_string(&from_str::<NameList>(saved).unwrap()).unwrap(), saved);
}

#[test]
fn a_name_without_its_text_is_saved_as_a_number() {
    let name = Name::looked_up("foobar");
    let saved = r##""#85944171f73967e8""##;
    assert_eq!((name.text(), to_string(&name).unwrap().as_str()), ("unknown", saved));
    assert_eq!(from_str::<Name>(saved).unwrap(), name);
    assert_eq!((Name::new("foobar"), name.text()), (name, "foobar"));
}

#[test]
fn code_defines_any_number_of_names_of_any_length() {
    let mut definitions = Definitions::default();
    let names = (0..66_000).map(|number| format!("effect {number}"));
    for name in names.chain(["x".repeat(2049), "#fedcba9876543210".to_owned()]) {
        definitions.define_effect(&name, Effect::lasting(1.0)).unwrap();
        assert!(definitions.effect(name.as_str()).is_some());
        assert_eq!(Name::looked_up(&name).to_string(), name);
    }
}

#[test]
fn a_list_keeps_all_its_names() {
    let long = "y".repeat(3000);
    let texts = [long.as_str(), "", "a\u{1f}b"];
    let list = NameList::new([texts[0]]).and(NameList::new([texts[1], texts[2]]));
    assert_eq!(list, NameList::new(texts));
    assert_eq!(Vec::from_iter(list.iter().map(Name::text)), texts);
    assert_eq!(from_str::<NameList>("[]").unwrap(), NameList::default());
}

#[test]
fn definitions_are_saved_in_the_order_of_their_texts() {
    let mut definitions = Definitions::default();
    for number in (10..30).rev() {
        definitions.define_effect(&format!("hex {number}"), Effect::default()).unwrap();
    }
    let saved = to_string(&definitions).unwrap();
    assert!((10..30).map(|number| saved.find(&format!("hex {number}")).unwrap()).is_sorted());
    assert_eq!(from_str::<Definitions>(&saved).unwrap(), definitions);
}
