//! parts.csv: each part's hit points, and what one wound does to them.

use mettle_rules::{
    anatomy::BodyPart,
    duel::{FighterSpec, RuleSet},
    harm::{Amount, PartHealth, Wounds},
    health::Health,
    melee::*,
    plumbing::{Victim, Wound, wound},
    tunable::Tunable,
};

use crate::table::{Row, check_each, read};

/// The game has no pool of Health. Ours is this many times the parts' hit points, so that it never
/// runs out first, and the rule's scale undoes that exactly.
const SPARE_HEALTH: f32 = 1024.0;

#[derive(Clone)]
struct Creature {
    sheet: CombatSheet,
    health: Health,
    wounds: Wounds,
}

impl Creature {
    fn new(row: &Row, total: f32) -> Self {
        let mut rules = RuleSet::default().with(|rules| rules.melee = MeleeRules::ivan());
        rules.melee.wounds.scale /= SPARE_HEALTH;
        let mut spec = FighterSpec::default();
        if !row.flag("in_humanoid") {
            spec.body = Body::of_plan("beast");
        }
        spec.body.volume = row.get("in_volume");
        spec.attributes.endurance = row.get("in_endurance");
        let health = Health::new(total * SPARE_HEALTH);
        Self { sheet: spec.sheet(&rules), health, wounds: Wounds::default() }
    }

    fn part(&self, part: BodyPart) -> PartHealth {
        self.wounds.parts(&self.sheet, &self.health).find(|it| it.part == part).unwrap()
    }

    fn wound(&mut self, part: BodyPart, points: f32) {
        let mut victim = Victim::new(Some(&mut self.health), None, Some(&self.sheet));
        victim.wounds = Some(&mut self.wounds);
        wound(&Default::default(), Wound::new(Amount::Points(points), Some(part)), &mut victim);
    }

    fn with_part_at(mut self, part: BodyPart, points: f32) -> Self {
        self.wound(part, self.part(part).current - points);
        assert_eq!(self.part(part).current, points);
        self
    }
}

fn check_wound(row: &Row, whole: Creature, part: BodyPart) {
    let Some(points) = row.optional("in_wound") else {
        return ["out_hp_after", "out_lost", "out_dead"].iter().for_each(|it| row.expect_blank(it));
    };
    let mut creature = whole
        .with_part_at(part, row.get("in_hp"))
        .with_part_at(BodyPart::TORSO, row.get("in_torso_hp"));
    creature.wound(part, points);
    let after = creature.part(part);
    let lost = after.state == LimbState::Missing;
    row.expect("out_lost", u8::from(lost));
    row.expect("out_dead", u8::from(creature.health.is_dead()));
    // The game lets a corpse's part go below 0.
    let recorded = row.recorded::<f32>("out_hp_after").map(|points| points.max(0.0));
    assert_eq!((!lost).then_some(after.current), recorded, "{row}: out_hp_after");
}

#[test]
fn every_part_has_the_recorded_hit_points_and_wounds() {
    let all = read("parts.csv");
    check_each("parts.csv", |row| {
        let own_parts = all.iter().filter(|other| other.text("id") == row.text("id"));
        let whole = Creature::new(row, own_parts.map(|it| it.get::<f32>("out_max_hp")).sum());
        let part = BodyPart::named(&row.text("in_part").replace('_', " "));
        row.expect("out_volume", whole.sheet.body.part(part).volume);
        row.expect("out_resistance", whole.sheet.body.part(part).resistance);
        let max = whole.part(part).max;
        row.expect("out_max_hp", max);
        let maxima = whole.wounds.parts(&whole.sheet, &whole.health).map(|it| it.max);
        row.expect("out_total_hp", maxima.sum::<f32>());

        let levels = Vec::from_iter(1..=max as u32);
        let badly_hurt =
            |&at: &u32| whole.clone().with_part_at(part, at as f32).part(part).badly_hurt;
        let highest = levels.partition_point(badly_hurt);
        row.expect_optional("out_badly_hurt_at", Some(highest).filter(|&it| it > 0));
        check_wound(row, whole, part);
    });
}
