//! `mettle sheet`. The rules give the values and their terms, and a test works each formula out to
//! see that it gives its value.

use anyhow::Result;
use mettle_rules::{
    anatomy::Limb,
    duel::{FighterSpec, RuleSet},
    files::Catalogue,
    melee::CombatSheet,
    terms::{Figure, Line, Subject},
};

use crate::report::{Cell, Table};

pub fn run(catalogue: &Catalogue, name: &str) -> Result<Vec<Table>> {
    let (rules, spec) = (catalogue.rules(), catalogue.fighter(name)?);
    let lines = CombatSheet::explain(&rules.melee, &spec.sheet_inputs(rules));
    let explained = Explained { rules, spec, sheet: spec.sheet(rules), lines };
    let mut tables = vec![explained.whole(name)];
    tables.extend(Limb::HUMANOID.iter().map(|&limb| explained.arm(limb)));
    tables.push(explained.parts());
    Ok(tables)
}

struct Explained<'a> {
    rules: &'a RuleSet,
    spec: &'a FighterSpec,
    sheet: CombatSheet,
    lines: Vec<Line>,
}

/// A table of values, each with its terms.
struct Values(Table);

impl Values {
    fn new(subject: &str) -> Self {
        let mut letters = subject.chars();
        let title: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        Self(Table::new(subject, title + letters.as_str(), &["name", "value", "terms"]))
    }

    fn add(&mut self, name: &str, value: impl Into<Cell>, terms: impl Into<Cell>) {
        self.0.row([name.into(), value.into(), terms.into()]);
    }
}

impl Explained<'_> {
    fn about(&self, subject: Subject) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.subject == subject)
    }

    fn add_lines(&self, values: &mut Values, subject: Subject) {
        for Line { name, value, terms, .. } in self.about(subject) {
            let value = match (value, subject) {
                (&Figure::Whole(whole), _) => Cell::Whole(whole),
                (&Figure::Number(number), _) => number.into(),
                (&Figure::Word(word), _) => word.into(),
                (Figure::HeldItem, Subject::Arm(limb)) => {
                    self.spec.in_slot(limb.hand()).map(|item| item.name.as_str()).into()
                }
                _ => Cell::Empty,
            };
            values.add(name, value, (!terms.is_empty()).then_some(terms.as_str()));
        }
    }

    fn whole(&self, name: &str) -> Table {
        let mut values = Values::new("fighter");
        values.add("fighter", name, Cell::Empty);
        values.add("health", self.spec.health.max(), Cell::Empty);
        self.add_lines(&mut values, Subject::Fighter);
        if let Some(pain) = &self.spec.pain {
            let (rules, modified) = (&self.rules.pain, "with modifiers");
            let modified = (!pain.modifiers().is_empty()).then_some(modified);
            values.add("pain sensitivity", pain.effective_sensitivity(), modified);
            values.add("blacks out at", pain.thresholds(rules).blackout, modified);
            values.add("dies at", pain.thresholds(rules).death, modified);
            values.add("pain healed a turn", pain.healing_rate(rules), modified);
        }
        values.0
    }

    fn arm(&self, limb: Limb) -> Table {
        let (RuleSet { melee, real_time, .. }, arm) = (self.rules, self.sheet.arm(limb));
        let mut values = Values::new(limb.name());
        self.add_lines(&mut values, Subject::Arm(limb));
        if arm.damage > 0.0 {
            let (low, high) = arm.shown_damage(&melee.strike);
            values.add("shown damage", format!("{low} to {high}"), Cell::Empty);
            values.add(
                "seconds a strike",
                real_time.seconds(melee, arm.action_points),
                Cell::Empty,
            );
            values.add("reach in metres", real_time.reach(&self.spec.body, arm), Cell::Empty);
        }
        values.0
    }

    fn parts(&self) -> Table {
        let columns = ["part", "volume", "armour class", "resistance", "terms"];
        let mut table = Table::new("parts", "Body parts, weakest first", &columns);
        let natural = self.spec.pain.as_ref().map(|pain| pain.natural_class).unwrap_or_default();
        for (part, sheet) in self.sheet.body.parts() {
            table.row([
                part.name().into(),
                sheet.volume.into(),
                format!("{:?}", sheet.armour_class.max(natural)).into(),
                sheet.resistance.into(),
                self.about(Subject::Part(part)).next().map(|line| line.terms.as_str()).into(),
            ]);
        }
        table
    }
}
