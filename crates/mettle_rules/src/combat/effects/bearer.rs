//! The operations that start, end and advance effects.

use super::{EffectEnd, EffectEvent};
use crate::{
    authored::{
        Active, Actor, Borne, Definitions, Effect, Effects, Modifier, RealTimeRules, Resistances,
    },
    base::{Name, NameList, Refusal, Shared, nanos},
    life::{Health, Medicine, Pain, PainRules, Ward, is_dead},
    sheet::CombatSheet,
};

/// A creature or an item whose [`Effects`] are to change.
///
/// Each operation first carries out what is due, and leaves maximum Health and Pain's modifiers in
/// line with the effects. The caller then deals the events' harm and healing, calls
/// `Victim::settle`, and makes the sheet anew if it is outdated.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bearer<'a> {
    /// Its Health.
    pub health: Option<&'a mut Health>,
    /// Its Pain.
    pub pain: Option<&'a mut Pain>,
    /// Its sheet, if it is a fighter, for what it is immune to.
    pub sheet: Option<&'a CombatSheet>,
    /// Its own resistances, for the same if it has no sheet.
    pub resistances: Option<&'a Resistances>,
    /// Set when its sheet, or that of the one who holds it, should be made anew.
    pub sheet_outdated: bool,
    /// Set when its effects have changed in a way that has no event.
    pub revised: bool,
    effects: &'a mut Effects,
    definitions: &'a Definitions,
    rules: &'a RealTimeRules,
    events: &'a mut Vec<EffectEvent>,
}

/// What keeps a stack in force.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Applied,
    Sustained,
}

/// Bounds how many effects become one another at once. Two files may close a loop that neither has.
const LONGEST_CHAIN: usize = 16;

impl<'a> Bearer<'a> {
    /// A bearer of nothing but effects, which harm and heal once a turn. What they do is added
    /// to `events`.
    pub fn new(
        effects: &'a mut Effects,
        definitions: &'a Definitions,
        rules: &'a RealTimeRules,
        events: &'a mut Vec<EffectEvent>,
    ) -> Self {
        Self {
            health: None,
            pain: None,
            sheet: None,
            resistances: None,
            sheet_outdated: false,
            revised: false,
            effects,
            definitions,
            rules,
            events,
        }
    }

    /// Carries out what is due, and ends the timed effects of the dead.
    pub fn update(&mut self) {
        self.operate(|_| {});
    }

    /// Starts an effect, or adds a stack to it and restarts its time.
    pub fn apply(&mut self, name: Name, source: Option<Actor>) -> Result<(), Refusal> {
        self.operate(|it| it.start(name, source, Hold::Applied))
    }

    /// Keeps a hazard's effect in force: starts it, or restarts its time and adds no stack.
    pub fn keep(&mut self, name: Name, source: Option<Actor>) {
        self.operate(|it| {
            let is_new = it.find(name).is_none() && it.try_to_start(name, source, Hold::Applied);
            let Some(position) = it.find(name) else { return };
            let active = &mut it.effects.borne.active[position];
            let seconds = active.effect.seconds;
            let is_held_back = it.rules.immunity_after_helplessness && active.effect.stuns();
            if is_new || (active.left.is_some() && !is_held_back) {
                active.left = Some(nanos(seconds.unwrap_or(it.rules.hazard_seconds.into())));
            }
        });
    }

    /// Starts the effects of a wound that took `health_lost` points. One that took none, or killed,
    /// starts none.
    pub fn catch(&mut self, on_wound: NameList, health_lost: f32, source: Option<Actor>) {
        self.operate(|it| {
            if health_lost > 0.0 && !it.is_dead() {
                on_wound.iter().for_each(|name| _ = it.try_to_start(name, source, Hold::Applied));
            }
        });
    }

    /// Ends an effect with all its stacks. One from a worn item returns when that is next put on.
    pub fn remove(&mut self, name: Name) -> Result<(), Refusal> {
        self.operate(|it| {
            it.find(name).ok_or(Refusal::NoSuchEffect)?;
            it.end(|active| active.is_called(name).then_some(EffectEnd::Removed));
            Ok(())
        })
    }

    /// Adds a Pain modifier, or extends the one from the same source.
    pub fn add_modifier(&mut self, modifier: Modifier) -> Result<(), Refusal> {
        self.operate(|it| {
            it.admit_modifier(&modifier.source)?;
            it.living_pain()?.add_modifier(modifier)
        })
    }

    /// Removes the Pain modifier from `source`, if there is one.
    pub fn remove_modifier(&mut self, source: &str) -> Result<(), Refusal> {
        self.operate(|it| {
            it.living_pain()?.remove_modifier(source);
            it.revised |= it.effects.end_modifier(source);
            Ok(())
        })
    }

    /// Gives a dose, and returns the Pain that it removed, in per cent.
    pub fn take_dose(
        &mut self,
        medicine: &Medicine,
        source: Option<Actor>,
        rules: &PainRules,
    ) -> Result<f32, Refusal> {
        self.operate(|it| {
            if it.is_dead() {
                return Err(Refusal::TargetDead);
            }
            let names = medicine.effects;
            names.iter().try_for_each(|name| it.admit(name, Hold::Sustained).map(drop))?;
            if medicine.has_modifier() {
                it.admit_modifier(&medicine.name)?;
            }
            let relief = match it.pain.as_deref_mut() {
                Some(pain) => medicine.give(pain, rules)?,
                None if names.is_empty() => return Err(Refusal::FeelsNoPain),
                None => 0.0,
            };
            names.iter().for_each(|name| _ = it.try_to_start(name, source, Hold::Applied));
            Ok(relief)
        })
    }

    /// Brings the effects in line with the creature's own, with those of the items that are `worn`
    /// now, and with the definitions, which a hot reload may have changed.
    pub fn follow(&mut self, worn: &[Name]) {
        // Only some peers look, after a rollback, so a look that finds nothing must book no time.
        if self.effects.are_in_line(worn, self.definitions) {
            return self.conclude(self.is_dead());
        }
        self.operate(|it| {
            it.follow_definitions();
            let mut gone = std::mem::take(&mut it.effects.borne.followed);
            for name in it.effects.own.iter().chain(worn.iter().copied()) {
                let kept = gone.iter().position(|&old| old == name).map(|at| gone.remove(at));
                if kept.is_some() || it.try_to_start(name, None, Hold::Sustained) {
                    it.effects.borne.followed.push(name);
                }
            }
            for name in gone {
                let Some(position) = it.find(name) else { continue };
                let active = &mut it.effects.borne.active[position];
                active.sustained = active.sustained.saturating_sub(1);
                it.revised = true;
                it.sheet_outdated |= active.effect.shapes_sheet();
            }
            it.end(|active| (active.stacks() == 0).then_some(EffectEnd::TakenOff));
        });
    }

    fn operate<T>(&mut self, operation: impl FnOnce(&mut Self) -> T) -> T {
        let dead = self.is_dead();
        self.effects.book(self.rules.turn_nanos(), dead, self.events);
        self.end(|active| (active.left == Some(0)).then_some(EffectEnd::Expired));
        let result = operation(self);
        self.conclude(dead);
        result
    }

    fn conclude(&mut self, dead: bool) {
        if dead {
            self.end(|active| active.left.map(|_| EffectEnd::Death));
        }
        self.effects.schedule();
        if let Some(health) = self.health.as_deref_mut() {
            self.effects.impose_on_health(health);
        }
        if let Some(pain) = self.pain.as_deref_mut() {
            self.revised |= self.effects.start_modifiers(pain);
            self.effects.impose_on_pain(pain);
        }
    }

    fn is_dead(&self) -> bool {
        is_dead(self.health.as_deref(), self.pain.as_deref())
    }

    fn find(&self, name: Name) -> Option<usize> {
        self.effects.borne.active.iter().position(|active| active.is_called(name))
    }

    fn end(&mut self, cause: impl Fn(&Active) -> Option<EffectEnd>) {
        let comes_to = |active: &Active| {
            active.effect.stuns() && cause(active).is_some_and(|it| it != EffectEnd::Death)
        };
        if self.rules.immunity_after_helplessness && self.effects.borne.active.iter().any(comes_to)
        {
            self.effects.borne.immune_for = nanos(self.rules.stagger_immunity);
        }
        self.sheet_outdated |= self.effects.end(cause, self.events);
    }

    /// The definition of an effect that can start. Neither death nor immunity keeps a ring off.
    fn admit(&self, name: Name, hold: Hold) -> Result<&'a Shared<Effect>, Refusal> {
        let effect = self.definitions.shared_effect(name).ok_or(Refusal::UnknownEffect)?;
        let ward = Ward::new(self.sheet, self.resistances, Some(self.effects));
        let is_immune =
            || effect.harm.per_second > 0.0 && ward.factor(effect.harm.damage_type, None) == 0.0;
        match hold {
            Hold::Applied if self.is_dead() => Err(Refusal::TargetDead),
            Hold::Applied if is_immune() => Err(Refusal::Immune),
            Hold::Applied if effect.stuns() && self.withstands_stuns() => Err(Refusal::Immune),
            _ if self.effects.is_full() && self.find(name).is_none() => {
                Err(Refusal::TooManyEffects)
            }
            _ => Ok(effect),
        }
    }

    fn withstands_stuns(&self) -> bool {
        let Borne { immune_for, active, .. } = &*self.effects.borne;
        self.rules.immunity_after_helplessness
            && (*immune_for > 0 || active.iter().any(|active| active.effect.stuns()))
    }

    fn living_pain(&mut self) -> Result<&mut Pain, Refusal> {
        if self.is_dead() {
            return Err(Refusal::TargetDead);
        }
        self.pain.as_deref_mut().ok_or(Refusal::FeelsNoPain)
    }

    /// Permanent and timed modifiers count toward one limit.
    fn admit_modifier(&self, source: &str) -> Result<(), Refusal> {
        let own = self.pain.iter().flat_map(|pain| pain.modifiers());
        let mut all = own.filter(|it| it.source != Pain::EFFECTS).chain(self.effects.modifiers());
        let others = all.try_fold(0, |count, it| (it.source != source).then_some(count + 1));
        let is_full = others.is_some_and(|count| count >= Pain::MOST_MODIFIERS);
        if is_full { Err(Refusal::TooManyModifiers) } else { Ok(()) }
    }

    fn try_to_start(&mut self, name: Name, source: Option<Actor>, hold: Hold) -> bool {
        let result = self.start(name, source, hold);
        self.events.extend(result.err().map(|reason| EffectEvent::Failed { name, reason }));
        result.is_ok()
    }

    fn start(&mut self, mut name: Name, source: Option<Actor>, hold: Hold) -> Result<(), Refusal> {
        self.add_stack(name, source, hold)?;
        for _ in (0..LONGEST_CHAIN).filter(|_| hold == Hold::Applied) {
            let active = self.find(name).map(|position| &self.effects.borne.active[position]);
            let full = active.filter(|active| active.stacks() >= active.effect.stacks);
            let Some(next) = full.and_then(|active| active.effect.becomes) else { break };
            self.end(|active| active.is_called(name).then_some(EffectEnd::BuiltUp));
            name = next;
            if let Err(reason) = self.add_stack(name, source, hold) {
                self.events.push(EffectEvent::Failed { name, reason });
                break;
            }
        }
        Ok(())
    }

    fn add_stack(&mut self, name: Name, source: Option<Actor>, hold: Hold) -> Result<(), Refusal> {
        let (effect, found) = (self.admit(name, hold)?, self.find(name));
        let all = &mut self.effects.borne.active;
        let position = found.unwrap_or_else(|| {
            all.push(Active::new(name, effect.clone(), self.rules.turn_nanos()));
            all.len() - 1
        });
        let active = &mut all[position];
        let before = active.stacks();
        match hold {
            Hold::Applied => active.applied = active.applied.saturating_add(1).min(effect.stacks),
            Hold::Sustained => active.sustained = active.sustained.saturating_add(1),
        }
        (active.left, active.source) = (active.effect.seconds.map(nanos), source.or(active.source));
        let stacks = active.stacks();
        self.sheet_outdated |= stacks != before && active.effect.shapes_sheet();
        self.events.push(EffectEvent::Started { name, stacks, renewed: found.is_some(), source });
        Ok(())
    }

    /// An effect that is no longer defined goes on as it was.
    fn follow_definitions(&mut self) {
        for active in &mut self.effects.borne.active {
            let Some(effect) = edit_of(active, self.definitions) else { continue };
            self.sheet_outdated |= effect.shapes_sheet() || active.effect.shapes_sheet();
            active.left = effect.seconds.map(nanos).map(|all| active.left.unwrap_or(all).min(all));
            active.effect.clone_from(effect);
            self.revised = true;
        }
    }
}

impl Effects {
    /// Whether nothing is due, and [`Bearer::follow`] has nothing to start, end or edit.
    #[doc(hidden)]
    pub fn are_in_line(&self, worn: &[Name], definitions: &Definitions) -> bool {
        let (own, Borne { active, followed, .. }) = (self.own, &*self.borne);
        self.due_in() != Some(0)
            && own.iter().chain(worn.iter().copied()).eq(followed.iter().copied())
            && active.iter().all(|it| it.stacks() > 0 && edit_of(it, definitions).is_none())
    }
}

/// An effect's definition, if that is no longer what is in force.
fn edit_of<'a>(active: &Active, definitions: &'a Definitions) -> Option<&'a Shared<Effect>> {
    definitions
        .shared_effect(active.name)
        .filter(|&effect| !active.is_modifier && *effect != active.effect)
}
