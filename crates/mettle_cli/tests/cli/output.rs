//! Text, CSV and SVG.

use crate::Desk;

fn records(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn text_is_an_aligned_table() {
    let expected = "\
Injury height 7 m, death height 9.1 m; a shield at 20% allows 1.4 m
  height  tier      health lost  shield left
     7.7  absorbed        0.00%       10.00%
       9  injuring       28.57%        0.00%
";
    assert_eq!(Desk::new().text("fall 7.7 9 --shield 20"), expected);
}

#[test]
fn one_table_is_plain_csv_and_several_share_a_header() {
    let desk = Desk::new();
    let expected = "height,tier,health_lost,shield_left\n9.1,lethal,1.0,0.0\n";
    assert_eq!(desk.text("fall 9.1 --csv"), expected);
    let odds = records(&desk.text("odds swordsman human --csv"));
    assert_eq!(odds[0], ["table", "row", "column", "value"]);
    assert_eq!(odds[3], ["attack", "", "action_points", "1250"]);
    assert!(odds.iter().any(|record| record[..3] == ["parts", "torso", "right_arm"]));
    desk.refuses("--json fall 9 --csv", "choose one");
}

#[test]
fn names_stay_text_in_csv() {
    for name in ["=SUM(1,\"é\")", "+1", "@a"] {
        let desk = Desk::with_file(&format!("fighters: {{ {name:?}: () }}"));
        let sheet = records(&desk.text(&format!("sheet {name} --csv")));
        assert_eq!(sheet[1], ["fighter", "fighter", "value", &format!("'{name}")]);
        assert_eq!(desk.json(&format!("odds {name} human"))["attack"]["attacker"], name);
    }
}

#[test]
fn names_stay_text_in_svg() {
    let name = "</text><b>&\"é\"\u{ffff}";
    let desk = Desk::with_file(&format!("fighters: {{ {name:?}: () }}"));
    desk.text(&format!("sweep {name} human --vary a.body.size --from 1 --to 9 --svg p.svg"));
    let svg = desk.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document.descendants().filter_map(|n| Some(n.text()?.trim())).collect();
    assert!(texts.contains(&"</text><b>&\"é\"\u{fffd} against human"), "{texts:?}");
    assert!(texts.contains(&"a.body.size (cm)"));
}
