//! `mettle sheet`. The rules give the values and their terms, and a test works each formula out to
//! see that it gives its value.

use anyhow::Result;
use mettle_rules::{
    anatomy::Limb,
    damage::DamageType,
    duel::{FighterSpec, RuleSet, Side},
    melee::{ArmSheet, CombatSheet, NaturalSheet},
    names::NameList,
    plumbing::{Figure, Line, Subject},
};

use crate::{
    content::Content,
    report::{Cell, Table, cells},
};

pub fn run(content: &mut Content, name: &str) -> Result<Vec<Table>> {
    let matchup = content.matchup(&[vec![name.into()], vec![name.into()]])?;
    let (rules, spec) = (&matchup.rules, matchup.first(Side::A));
    let spec = &*spec.started(rules);
    let lines = CombatSheet::explain(&rules.melee, &spec.sheet_inputs(rules));
    let explained = Explained { rules, spec, sheet: spec.sheet(rules), lines };
    let mut tables = vec![explained.whole(name)];
    let arms = Limb::HUMANOID.iter().filter(|limb| explained.sheet.body.has_slot(limb.hand()));
    tables.extend(arms.map(|&limb| explained.arm(limb)));
    tables.extend(explained.sheet.natural_weapons().iter().map(|it| explained.weapon(it)));
    tables.push(explained.parts());
    tables
        .extend([explained.effects(), explained.resistances()].into_iter().filter(Table::has_rows));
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
    fn new(key: &str, subject: &str) -> Self {
        let mut letters = subject.chars();
        let title: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        Self(Table::new(key, title + letters.as_str(), &["name", "value", "terms"]))
    }

    fn add(&mut self, name: &str, value: impl Into<Cell>, terms: impl Into<Cell>) {
        self.0.row([name.into(), value.into(), terms.into()]);
    }

    fn add_edge(&mut self, damage_type: DamageType, on_wound: NameList) {
        self.add("damage type", damage_type.name(), Cell::Empty);
        if !on_wound.is_empty() {
            self.add("on wound", on_wound, Cell::Empty);
        }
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
        let mut values = Values::new("fighter", "fighter");
        values.add("fighter", name, Cell::Empty);
        let (max, base) = (self.spec.health.max(), self.spec.health.base_max());
        values.add("health", max, (max != base).then(|| format!("{base} before effects")));
        values.add("body plan", &*self.spec.body.plan, Cell::Empty);
        if let Some(poise) = &self.spec.poise {
            values.add("poise", poise.max(), Cell::Empty);
        }
        if !self.spec.moves.is_empty() {
            values.add("moves", *self.spec.moves, Cell::Empty);
        }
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
        let mut values = Values::new(limb.name(), limb.name());
        self.add_lines(&mut values, Subject::Arm(limb));
        if arm.damage > 0.0 {
            let [low, high] = melee.strike.damage_range(arm.damage);
            values.add("shown damage", format!("{low} to {high}"), Cell::Empty);
            let seconds = real_time.seconds(melee, arm.action_points);
            values.add("seconds a strike", seconds, Cell::Empty);
            values.add("reach in metres", real_time.reach(&self.spec.body, arm), Cell::Empty);
            values.add_edge(arm.damage_type, arm.on_wound);
        }
        values.0
    }

    fn weapon(&self, weapon: &NaturalSheet) -> Table {
        let (RuleSet { melee, real_time, .. }, name) = (self.rules, weapon.name.text());
        let asked = if weapon.when_asked { ", when asked for" } else { "" };
        let mut values = Values::new(&format!("weapon {name}"), &format!("{name}{asked}"));
        self.add_lines(&mut values, Subject::Weapon(weapon.name));
        values.add("seconds a strike", real_time.seconds(melee, weapon.action_points), Cell::Empty);
        let empty_handed = real_time.reach(&self.spec.body, &ArmSheet::default());
        values.add("reach in metres", empty_handed, Cell::Empty);
        values.add_edge(weapon.damage_type, weapon.on_wound);
        values.0
    }

    fn effects(&self) -> Table {
        let mut table = Table::new("effects", "Effects", &["effect", "on", "stacks", "seconds"]);
        let on_items = self.spec.equipment.iter().map(|it| (it.name.as_str(), &it.gear.effects));
        for (bearer, effects) in [("the fighter", &self.spec.effects)].into_iter().chain(on_items) {
            for it in effects.iter().flat_map(|effects| effects.iter()) {
                table.row(cells![it.name.text(), bearer, it.stacks, it.seconds_left]);
            }
        }
        table
    }

    fn resistances(&self) -> Table {
        let mut table = Table::new("resistances", "Resistances", &["on", "damage type", "factor"]);
        let whole = self.sheet.resistances(None);
        let parts = self.sheet.body.parts();
        let parts = parts.map(|(part, _)| (part.name(), self.sheet.resistances(Some(part))));
        let differing = parts.filter(|(_, own)| *own != whole);
        for (place, all) in [("the whole body", whole)].into_iter().chain(differing) {
            all.iter().for_each(|(it, factor)| table.row(cells![place, it.name(), factor]));
        }
        table
    }

    fn parts(&self) -> Table {
        let FighterSpec { pain, wounds, health, .. } = self.spec;
        let mut columns = vec!["part", "volume", "armour class", "resistance", "terms"];
        if wounds.is_some() {
            columns.insert(2, "hit points");
        }
        let mut table = Table::new("parts", "Body parts, weakest first", &columns);
        let natural = pain.as_ref().map(|pain| pain.natural_class).unwrap_or_default();
        for (part, sheet) in self.sheet.body.parts() {
            let mut healths = wounds.iter().flat_map(|wounds| wounds.parts(&self.sheet, health));
            let hit_points = healths.find(|it| it.part == part).map(|it| it.max.into());
            let class = format!("{:?}", sheet.armour_class.max(natural));
            let terms = self.about(Subject::Part(part)).next().map(|line| line.terms.as_str());
            let bulk = cells![part.name(), sheet.volume].into_iter().chain(hit_points);
            table.row(bulk.chain(cells![class, sheet.resistance, terms]));
        }
        table
    }
}
