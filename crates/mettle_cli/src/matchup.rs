//! Two sides under one set of rules.

use anyhow::{Result, anyhow};
use mettle_rules::{
    action::Stagger,
    duel::{FighterSpec, GroupFight, RuleSet, Side},
    files::Catalogue,
    melee::{AttackOptions, CombatSheet, Fighter, FighterView, Stamina},
    odds::{AttackOdds, Sufferer},
    plumbing::{Sighting, Situation, Victim},
    refusal::Refusal,
};

#[derive(clap::Args)]
pub struct Names {
    /// The first fighter's name
    pub a: String,
    /// The second fighter's name
    pub b: String,
}

/// The names of who fights. Neither side is empty.
pub type Sides = [Vec<String>; 2];

/// One fighter or a group, with its name.
pub type Entrant = (String, Vec<FighterSpec>);

impl Names {
    pub fn sides(&self) -> Sides {
        [vec![self.a.clone()], vec![self.b.clone()]]
    }
}

/// Sides in which `bandit:3` is three.
pub fn groups(catalogue: &Catalogue, written: [&[String]; 2]) -> Result<Sides> {
    let [a, b] = written.map(|side| catalogue.side(side).map_err(|cause| anyhow!(cause)));
    Ok([a?, b?])
}

/// The fighter called `name`. If that is something else, the error says what takes it.
pub fn fighter(catalogue: &Catalogue, name: &str) -> Result<FighterSpec> {
    catalogue.fighter(name).cloned().map_err(|unknown| {
        if catalogue.side(&[name.to_owned()]).is_ok() {
            anyhow!("{name:?} is a group, which only `fight`, `sweep`, `solve`, `weights` and `table --against` take")
        } else if catalogue.item(name).is_ok() {
            anyhow!("{unknown}. That is an item: try `mettle table FIGHTER --items ITEM…`")
        } else if catalogue.fighter_names().eq(Catalogue::armoury().fighter_names()) {
            anyhow!("{unknown}. Your own come from --file")
        } else {
            unknown.into()
        }
    })
}

#[derive(Clone, PartialEq)]
pub struct Matchup {
    pub rules: RuleSet,
    pub fighters: [Vec<FighterSpec>; 2],
    pub sides: Sides,
    /// What the exact results are of.
    pub blow: (AttackOptions, Opening),
}

/// How a target is caught, which a move's `bonus` may ask for.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Opening {
    /// A strikes from behind, where B does not see it
    #[arg(long)]
    behind: bool,
    /// B is staggered
    #[arg(long)]
    staggered: bool,
}

/// The exact odds of a first attack.
pub struct Attack {
    pub odds: AttackOdds,
    pub hits_to_kill: Option<f64>,
}

impl Matchup {
    pub fn new(catalogue: &Catalogue, sides: &Sides) -> Result<Self> {
        let find = |names: &Vec<String>| {
            names.iter().map(|it| fighter(catalogue, it)).collect::<Result<_>>()
        };
        let [a, b] = sides.each_ref().map(find);
        Ok(Self {
            rules: catalogue.rules().clone(),
            fighters: [a?, b?],
            sides: sides.clone(),
            blow: Default::default(),
        })
    }

    pub fn between(rules: &RuleSet, entrants: [&Entrant; 2]) -> Self {
        let sides = entrants.map(|(name, group)| vec![name.clone(); group.len()]);
        Self {
            rules: rules.clone(),
            fighters: entrants.map(|it| it.1.clone()),
            sides,
            blow: Default::default(),
        }
    }

    pub fn first(&self, side: Side) -> &FighterSpec {
        &self.fighters[side.index()][0]
    }

    /// Each with its name, A's first.
    pub fn everyone(&self) -> impl Iterator<Item = (&str, &FighterSpec)> {
        self.sides.iter().flatten().map(String::as_str).zip(self.fighters.iter().flatten())
    }

    /// What all of a side start with.
    pub fn health(&self, side: Side) -> f32 {
        self.fighters[side.index()].iter().map(|it| it.started(&self.rules).health.current()).sum()
    }

    pub fn fight(&self, turn_limit: u32) -> GroupFight {
        let [a, b] = &self.fighters;
        GroupFight::new(&self.rules, a, b).expect("no side is empty").with_turn_limit(turn_limit)
    }

    /// An attack by the first of one side on the first of the other.
    pub fn attack(&self, side: Side, options: AttackOptions) -> Result<Attack, Refusal> {
        self.attack_on(side, options, Opening::default())
    }

    /// The same, on a target who has left this opening.
    pub fn attack_on(
        &self,
        side: Side,
        options: AttackOptions,
        opening: Opening,
    ) -> Result<Attack, Refusal> {
        let RuleSet { melee, pain, quen, real_time, .. } = &self.rules;
        let [a, b] = [side, side.other()].map(|side| {
            // A fighter may start in Pain, and its stage has to follow.
            let mut spec = self.first(side).started(&self.rules).into_owned();
            Victim::new(Some(&mut spec.health), spec.pain.as_mut(), None).settle(pain);
            spec
        });
        let (a_sheet, b_sheet) = (a.sheet(&self.rules), b.sheet(&self.rules));
        let (own, mut foe) = (sighting(&a, &a_sheet), sighting(&b, &b_sheet));
        let mut stagger = Stagger::default();
        foe.standing.stagger = (opening.staggered && stagger.start(real_time)).then_some(&stagger);
        foe.bearing = if opening.behind { 180.0 } else { 0.0 };
        let (attacker, target) = (self.view(&own, &a_sheet), self.view(&foe, &b_sheet));
        let sufferer = Sufferer::new(Some(&b.health), b.pain.as_ref(), b.quen.as_ref());
        let mut options = options.prepared(&a.definitions, real_time)?;
        if let Some(way) = options.with_move.and_then(|name| a.definitions.move_called(name)) {
            options =
                options.with_bonus(way, &Situation { own, foe, distance: 0.0, rules: real_time });
        }
        let odds =
            AttackOdds::new(melee, pain, quen, &options, Some(&attacker), &target, &sufferer)?;
        Ok(Attack { hits_to_kill: odds.hits_to_kill(quen, &sufferer), odds })
    }

    pub fn turns(&self, action_points: f64) -> f64 {
        action_points / f64::from(self.rules.melee.speed.action_points_per_turn)
    }

    pub fn seconds(&self, action_points: f64) -> f64 {
        self.turns(action_points) * self.rules.real_time.turn().as_secs_f64()
    }

    fn view<'a>(&self, fighter: &Sighting, sheet: &'a CombatSheet) -> FighterView<'a> {
        let RuleSet { pain, real_time, .. } = &self.rules;
        let mut stance = fighter.standing.stance(pain, real_time, || Some(fighter.bearing));
        stance.sees_opponent = fighter.bearing <= real_time.field_of_view / 2.0;
        FighterView::new(sheet, Fighter::default(), fighter.stamina.unwrap_or_default(), stance)
    }
}

fn sighting<'a>(spec: &'a FighterSpec, sheet: &CombatSheet) -> Sighting<'a> {
    let stamina = Some(Stamina::new(sheet.max_stamina));
    Sighting { standing: spec.standing(), stamina, quen: spec.quen.as_ref(), bearing: 0.0 }
}
