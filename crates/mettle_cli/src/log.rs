//! One fight, blow by blow.

use mettle_rules::{
    anatomy::Limb,
    duel::{Ending, GroupAttack, GroupEvent, GroupResult},
    effects::EffectEvent,
    harm::DeathCause,
    names::Name,
    tactics::{Choice, Why},
};

use crate::{
    matchup::Matchup,
    report::{Cell, Table, cells},
    tally::Fights,
};

const COLUMNS: [&str; 10] = [
    "step",
    "seconds",
    "who",
    "does",
    "to",
    "outcome",
    "part",
    "damage",
    "health lost",
    "pain gained",
];

/// No more of a fight is shown.
const MOST_STEPS: u64 = 10_000;

struct Log<'a> {
    matchup: &'a Matchup,
    names: Vec<String>,
    table: Table,
    steps: u64,
}

pub fn tables(matchup: &Matchup, fights: &Fights) -> Vec<Table> {
    let table = Table::new("log", "One fight", &COLUMNS);
    let (mut log, seed) =
        (Log { matchup, names: told_apart(matchup), table, steps: 0 }, fights.first_seed());
    let GroupResult { winner, ending, action_points, health, pain, .. } =
        matchup.fight(fights.turn_limit).fight_with(seed, |event| log.note(event));
    if log.steps > MOST_STEPS {
        log.table.title = format!("The first {MOST_STEPS} of the {} steps of one fight", log.steps);
    }
    let result = [
        ("winner", winner.map_or("draw".to_owned(), |side| format!("{side:?}")).into()),
        ("cause", fate(ending).into()),
        ("seconds", matchup.seconds(action_points as f64).into()),
    ];
    let mut fighters = Table::new("fighters", "What each has left", &["name", "health", "pain"]);
    for ((name, health), pain) in log.names.into_iter().zip(health).zip(pain) {
        fighters.row(cells![name, health, pain]);
    }
    vec![log.table, Table::record("result", "How it ended", result), fighters]
}

/// What became of a loser, or why there is none.
pub fn fate(ending: Ending) -> &'static str {
    match ending {
        Ending::Blackout => "blacked out",
        Ending::Death(DeathCause::Pain) => "died of Pain",
        Ending::Death(_) => "died of wounds",
        Ending::BothDown => "both went down",
        Ending::NoHarm => "neither can harm the other",
        Ending::OutOfReach => "neither can reach the other",
        _ => "turn limit",
    }
}

/// Everyone's name, with a number where several share one.
pub fn told_apart(matchup: &Matchup) -> Vec<String> {
    let names = Vec::from_iter(matchup.everyone().map(|(name, _)| name));
    let count = |name, among: &[&str]| among.iter().filter(|&&it| it == name).count();
    let numbered = names.iter().enumerate().map(|(index, &name)| match count(name, &names) {
        1 => name.to_owned(),
        _ => {
            let number = count(name, &names[..=index]);
            let plain = format!("{name} {number}");
            if names.contains(&plain.as_str()) { format!("{name} #{number}") } else { plain }
        }
    });
    numbered.collect()
}

impl Log<'_> {
    fn note(&mut self, event: GroupEvent) {
        match event {
            GroupEvent::Attacks { at, attacks, .. } => {
                attacks.iter().for_each(|attack| self.attack(at, attack));
            }
            GroupEvent::Effect { fighter, at, event, .. } => self.effect(at, fighter, event),
            GroupEvent::Chose { fighter, at, choice, .. } => self.choice(at, fighter, choice),
            GroupEvent::Moved { fighter, at, with_move, .. } => {
                self.add(at, fighter, with_move.text(), []);
            }
            GroupEvent::Blasted { attacker, target, at, blast, wound, .. } => {
                let place = cells![self.names[target].as_str(), "blasted", Cell::Empty];
                let harm = cells![Cell::Empty, wound.health_lost, wound.pain_gained];
                self.add(at, attacker, blast.text(), place.into_iter().chain(harm));
            }
            GroupEvent::Staggered { fighter, at, .. } => self.add(at, fighter, "staggers", []),
            GroupEvent::Down { fighter, at, cause, .. } => self.add(at, fighter, fate(cause), []),
            _ => {}
        }
    }

    fn attack(&mut self, at: u64, attack: &GroupAttack) {
        let &GroupAttack { attacker: who, target: to, with_move, .. } = attack;
        for (strike, wound) in attack.strikes().iter().zip(attack.wounds()) {
            let means = strike.arm.map(Limb::name).or(strike.weapon.map(Name::text));
            let means = means.unwrap_or("missile");
            let does =
                with_move.map_or(means.to_owned(), |name| format!("{}, {means}", name.text()));
            let mut outcome = format!("{:?}", strike.outcome).to_lowercase();
            let is_slowed = strike.part.is_some() && strike.blocked() > 0;
            let broke = strike
                .blocks
                .iter()
                .any(|(_, it)| it.is_some_and(|it| it.broke || it.broke_weapon));
            for (is_so, remark) in [
                (strike.critical, ", critical"),
                (is_slowed, ", partly blocked"),
                (broke, ", an item broke"),
            ] {
                outcome += if is_so { remark } else { "" };
            }
            let place = cells![self.names[to].as_str(), outcome, strike.part.map(|it| it.name())];
            let harm = cells![strike.damage, wound.health_lost, wound.pain_gained];
            let harm = harm.into_iter().filter(|_| strike.damage > 0);
            self.add(at, who, &does, place.into_iter().chain(harm));
        }
    }

    fn choice(&mut self, at: u64, who: usize, Choice { with_move, why, .. }: Choice) {
        let does = match (with_move, why) {
            (Some(name), _) => format!("picks {name}"),
            (None, Why::Parry | Why::Guard) => "guards".to_owned(),
            (None, Why::Step) => "backs off".to_owned(),
            (None, _) => "picks a plain attack".to_owned(),
        };
        self.add(at, who, &does, cells![Cell::Empty, why.to_string()]);
    }

    fn effect(&mut self, at: u64, who: usize, event: EffectEvent) {
        let (name, outcome, points) = match event {
            EffectEvent::Started { name, .. } => (name, "starts", None),
            EffectEvent::Ended { name, .. } => (name, "ends", None),
            EffectEvent::Harms { name, points, .. } => (name, "harms", Some(points)),
            EffectEvent::Heals { name, points, .. } => (name, "heals", Some(-points)),
            _ => return,
        };
        let does = format!("has {}", name.text());
        self.add(at, who, &does, cells![Cell::Empty, outcome, Cell::Empty, points]);
    }

    fn add(&mut self, at: u64, who: usize, does: &str, rest: impl IntoIterator<Item = Cell>) {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return;
        }
        let seconds = self.matchup.seconds(at as f64);
        let start = cells![self.steps, seconds, self.names[who].as_str(), does];
        self.table.row(start.into_iter().chain(rest));
    }
}
