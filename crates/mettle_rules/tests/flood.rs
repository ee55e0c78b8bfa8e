//! Using up the room for deserialized names, which needs a process of its own.

use mettle_rules::{
    anatomy::BodyPart,
    damage::Resistances,
    names::{Name, NameList},
};
use serde_json::from_str;

#[test]
fn deserializing_keeps_a_bounded_amount_and_then_says_so() {
    let known = NameList::new(["bite", "claw"]);
    let loads = |number: &u32| from_str::<Name>(&format!(r#""{number:0128}""#)).is_ok();
    assert_eq!((0..100_000).take_while(loads).count(), 65_536);

    let error = from_str::<Name>(r#""new""#).unwrap_err().to_string();
    assert!(error.starts_with("saves and messages may add only 16 MiB of new names"), "{error}");
    assert!(from_str::<BodyPart>(r#"{"Named":"new"}"#).is_err());
    assert!(from_str::<Resistances>(r#"{"new":0.5}"#).is_err());
    assert!(from_str::<NameList>(r#"["claw","bite"]"#).is_err());

    assert_eq!(from_str::<NameList>(r#"["bite","claw"]"#).unwrap(), known);
    assert_eq!(Name::new("new").text(), "new");
    assert_eq!(from_str::<Name>(r#""new""#).unwrap(), Name::new("new"));
}
