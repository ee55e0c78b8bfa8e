//! Text, CSV and SVG.

use crate::Desk;

fn records(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn text_is_an_aligned_table() {
    let expected = "\
Preset: Default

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

#[test]
fn a_weapons_name_neither_takes_anothers_key_nor_becomes_a_formula() {
    let desk = Desk::with_file(
        r#"fighters: { "o": (like: "wolf", weapons: { "=1": (), "part": (), "a b": (), "a_b": () }) }"#,
    );
    let torso = &desk.json("odds o wolf")["parts"][0];
    assert!(torso["part"] == "torso" && torso.as_object().unwrap().len() == 6, "{torso}");
    let sheet = desk.json("sheet o");
    assert!(sheet["weapon_a_b"].is_array() && sheet["weapon_a_b_"].is_array());
    let odds = records(&desk.text("odds o wolf --csv"));
    assert!(odds.iter().flatten().all(|field| !field.starts_with('=')));
}

#[test]
fn a_reader_that_has_gone_changes_no_exit_status() {
    let desk = Desk::with_file(r#"items: { "pin": (weapon: (), weight: 2) }"#);
    for (line, code) in [("list", 0), ("list --csv", 0), ("rules", 0), ("sheet nobody", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = desk.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(code), "{line}");
    }
}

#[test]
fn a_plot_is_never_written_over_a_game() {
    let desk = Desk::with_file("");
    let line = "sweep wolf wolf --vary a.body.size --from 10 --to 90 --svg f.mettle.ron";
    desk.refuses(line, "name an .svg file");
    assert!(desk.read("f.mettle.ron").starts_with("(version"));
}

#[test]
fn a_plots_labels_have_room() {
    let name = "W".repeat(100);
    let desk = Desk::with_file(&format!("fighters: {{ {name:?}: () }}"));
    let labels = |varied: &str| {
        desk.text(&format!("sweep {name} human --vary {varied} --svg p.svg"));
        let svg = desk.read("p.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|it| it.has_tag_name("text"));
        let centred = texts.filter(|it| it.attribute("text-anchor") == Some("middle"));
        Vec::from_iter(centred.map(|it| it.text().unwrap().trim().to_owned()))
    };
    let ticks = |all: &[String]| Vec::from_iter(all.iter().filter_map(|it| it.parse::<f64>().ok()));
    let long = labels("a.health.max --from 1 --to 1e9");
    assert!(long[0].contains('…') && long[0].ends_with("W against human"), "{long:?}");
    assert_eq!(ticks(&long), [0.0, 2e8, 4e8, 6e8, 8e8, 1e9]);
    assert_eq!(ticks(&labels("a.arms.both.strength --from 14 --to 16")), [14.0, 15.0, 16.0]);
}
