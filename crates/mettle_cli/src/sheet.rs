//! `mettle sheet`. The values are the rules' own; the terms spell out their arithmetic, and a test
//! works each formula out to see that it still gives its value.

mod arm;

use anyhow::Result;
use mettle_rules::{
    anatomy::{BodyPart, Limb, Slot},
    duel::{FighterSpec, RuleSet},
    files::Catalogue,
    melee::{CombatSheet, LimbState},
};

use crate::report::{Cell, Table, short};

pub fn run(catalogue: &Catalogue, name: &str) -> Result<Vec<Table>> {
    let (rules, spec) = (catalogue.rules(), catalogue.fighter(name)?);
    let subject = Subject { rules, spec, sheet: spec.sheet(rules) };
    let mut tables = vec![subject.whole(name)];
    tables.extend(Limb::HUMANOID.iter().map(|&limb| arm::table(&subject, limb)));
    tables.push(subject.parts());
    Ok(tables)
}

struct Subject<'a> {
    rules: &'a RuleSet,
    spec: &'a FighterSpec,
    sheet: CombatSheet,
}

/// A table of values, each with its terms.
struct Values(Table);

impl Values {
    fn new(key: &str, title: &str) -> Self {
        Self(Table::new(key, title, &["name", "value", "terms"]))
    }

    fn add(&mut self, name: &str, value: impl Into<Cell>, terms: impl Into<Cell>) {
        self.0.row([name.into(), value.into(), terms.into()]);
    }
}

impl Subject<'_> {
    fn whole(&self, name: &str) -> Table {
        let mut values = Values::new("fighter", "Fighter");
        values.add("fighter", name, Cell::Empty);
        values.add("health", self.spec.health.max(), Cell::Empty);
        self.burden(&mut values);
        self.dodge(&mut values);
        self.stamina(&mut values);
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

    fn burden(&self, values: &mut Values) {
        let Self { rules, spec, sheet } = self;
        let equipment: u64 = spec.equipment.iter().map(|e| u64::from(e.gear.item.weight)).sum();
        let coin_weight = rules.aftermath.coin_weight;
        let inventory = spec.inventory.as_ref().map_or(0, |carried| carried.weight(coin_weight));
        let terms =
            format!("equipment {equipment} + inventory {inventory} + extra {}", spec.burden.extra);
        values.add("carried weight", sheet.carried_weight, terms);
        let (per_leg, legs) = (rules.melee.burden.per_leg_strength, spec.attributes.leg_strength);
        let limit = u64::from(per_leg) * u64::from(legs);
        values.add("unburdened up to", limit, format!("{per_leg} × leg strength {legs}"));
        values.add("move ease E", sheet.move_ease, format!("{:?}", sheet.burden).to_lowercase());
    }

    fn dodge(&self, values: &mut Values) {
        let (rules, body) = (&self.rules.melee.dodge, &self.spec.body);
        let footwork = match [body.right_leg, body.left_leg].map(|leg| leg == LimbState::Usable) {
            _ if body.flying => format!("flying {} × ", rules.flying),
            [true, true] => String::new(),
            [false, false] => format!("no legs {} × ", rules.no_legs),
            _ => format!("one leg {} × ", rules.one_leg),
        };
        let CombatSheet { move_ease, agility, dodge_value, .. } = self.sheet;
        let (least, scale, size) = (short(rules.least), short(rules.scale), body.size);
        let terms = format!(
            "max({least}, {footwork}{scale} × E {move_ease} × agility {agility} / sqrt(size {size}))"
        );
        values.add("dodge value", dodge_value, terms);
    }

    fn stamina(&self, values: &mut Values) {
        let (melee, sheet) = (&self.rules.melee, &self.sheet);
        let (rules, endurance) = (&melee.stamina, self.spec.attributes.endurance);
        let terms = format!("{} × endurance {endurance}", rules.per_endurance);
        values.add("stamina", sheet.max_stamina, terms);
        let [right, left] = [Limb::RIGHT_ARM, Limb::LEFT_ARM].map(|limb| sheet.arm(limb).strength);
        let terms = match right.midpoint(left) {
            0 | 1 => "the cost for the feeble".to_owned(),
            mean => format!("floor({} / log10(mean S {mean}))", short(rules.attack_scale)),
        };
        values.add("stamina an attack", sheet.attack_stamina, terms);
        let recovery = melee.burden.level(sheet.burden).recovery;
        let terms = format!("ticks {} × recovery {recovery}", rules.ticks_per_turn);
        values.add("stamina a turn", melee.stamina_per_turn(sheet.burden), terms);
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
                self.resistance(part).into(),
            ]);
        }
        table
    }

    fn resistance(&self, part: BodyPart) -> String {
        let (melee, body) = (&self.rules.melee, &self.rules.melee.body);
        let (rules, own_slot) = match part {
            BodyPart::HEAD => (&body.head, Slot::HELMET),
            BodyPart::RIGHT_ARM => (&body.arm, Slot::RIGHT_GAUNTLET),
            BodyPart::LEFT_ARM => (&body.arm, Slot::LEFT_GAUNTLET),
            BodyPart::RIGHT_LEG => (&body.leg, Slot::RIGHT_BOOT),
            BodyPart::LEFT_LEG => (&body.leg, Slot::LEFT_BOOT),
            BodyPart::GROIN => (&body.groin, Slot::BELT),
            _ => (&body.torso, Slot::BELT),
        };
        let (toughness, endurance) = (rules.toughness, self.spec.attributes.endurance);
        let mut terms =
            format!("floor({toughness} × endurance {endurance} / {})", body.toughness_divisor);
        let strength = |slot| Some(self.spec.in_slot(slot)?.gear.item.strength_value(&melee.items));
        if let Some(armour) = strength(Slot::BODY) {
            terms +=
                &format!(" + floor({} × body armour {armour})", short(rules.body_armour_share));
        }
        for slot in [own_slot, Slot::CLOAK] {
            terms.extend(strength(slot).map(|worn| format!(" + {slot} {worn}")));
        }
        for &limb in Limb::HUMANOID {
            let shield = self.spec.in_slot(limb.hand()).is_some_and(|held| held.gear.is_shield());
            let held = self.sheet.arm(limb).held.filter(|_| shield);
            terms.extend(held.map(|held| format!(" + shield {}", held.strength_value)));
        }
        terms
    }
}
