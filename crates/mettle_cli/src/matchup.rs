//! Two fighters under one set of rules.

use anyhow::Result;
use mettle_rules::{
    duel::{FighterSpec, RuleSet},
    files::Catalogue,
    harm::Victim,
    melee::{AttackOptions, CombatSheet, Conditions, Fighter, FighterView, Stamina, Stance},
    odds::{AttackOdds, Sufferer},
    refusal::Refusal,
};

use crate::report::Cell;

#[derive(clap::Args)]
pub struct Names {
    /// The first fighter's name
    pub a: String,
    /// The second fighter's name
    pub b: String,
}

#[derive(Clone)]
pub struct Matchup {
    pub rules: RuleSet,
    pub a: FighterSpec,
    pub b: FighterSpec,
}

impl Matchup {
    pub fn new(catalogue: &Catalogue, names: &Names) -> Result<Self> {
        Ok(Self {
            rules: catalogue.rules().clone(),
            a: catalogue.fighter(&names.a)?.clone(),
            b: catalogue.fighter(&names.b)?.clone(),
        })
    }

    /// The odds of A's first attack on B.
    pub fn odds(&self) -> Result<AttackOdds, Refusal> {
        self.odds_with(AttackOptions::default())
    }

    /// The same for any attack.
    pub fn odds_with(&self, options: AttackOptions) -> Result<AttackOdds, Refusal> {
        let RuleSet { melee, pain, quen, .. } = &self.rules;
        let [a, b] = [&self.a, &self.b].map(|spec| {
            // A fighter may start in Pain, and its stage has to follow.
            let mut spec = spec.started(&self.rules).into_owned();
            Victim::new(Some(&mut spec.health), spec.pain.as_mut(), None).settle(pain);
            spec
        });
        let (a_sheet, b_sheet) = (a.sheet(&self.rules), b.sheet(&self.rules));
        let (attacker, target) = (self.view(&a, &a_sheet), self.view(&b, &b_sheet));
        let sufferer = Sufferer::new(Some(&b.health), b.pain.as_ref(), b.quen.as_ref());
        let options = options.prepared(&a.definitions, &self.rules.real_time)?;
        AttackOdds::new(melee, pain, quen, &options, Some(&attacker), &target, &sufferer)
    }

    pub fn turns(&self, action_points: f64) -> f64 {
        action_points / f64::from(self.rules.melee.speed.action_points_per_turn)
    }

    pub fn seconds(&self, action_points: f64) -> f64 {
        self.turns(action_points) * Cell::widen(self.rules.real_time.turn_seconds)
    }

    fn view<'a>(&self, spec: &FighterSpec, sheet: &'a CombatSheet) -> FighterView<'a> {
        let (health, pain) = (Some(&spec.health), spec.pain.as_ref());
        let conditions = Conditions::default().under(spec.effects.as_ref());
        let mut stance = Stance::new(&self.rules.pain, health, pain, &conditions, false);
        stance.guard = spec.guard.unwrap_or_default();
        FighterView::new(sheet, Fighter::default(), Stamina::new(sheet.max_stamina), stance)
    }
}
