//! Moves in a file.

use super::{
    effects::read_edge,
    error::{Mistakes, Read},
    fields::{Fields, choose, number},
    nearest::did_you_mean,
    node::Node,
    section::{Section, bounded},
};
use crate::{
    authored::{BlastKind, Bonus, Deed, Effect, MissileKind, Move, Phase, When},
    base::{BodyPart, FieldInfo, Limb, Name},
};

const DEEDS: [&str; 6] = ["Strike", "Quen", "Dose", "Effect", "Missile", "Blast"];
const CONDITIONS: [&str; 12] = [
    "HealthBelow",
    "StaminaBelow",
    "PainAbove",
    "Has",
    "Shielded",
    "Staggered",
    "Guarding",
    "In",
    "Within",
    "Behind",
    "Foe",
    "Not",
];

/// What a move can name. A medicine is not among them, since a game may make its own in code.
pub(super) struct Nameable<'s> {
    pub effects: &'s Section<Effect>,
    pub missiles: &'s Section<MissileKind>,
    pub blasts: &'s Section<BlastKind>,
}

impl Nameable<'_> {
    pub fn read_move<'a>(&self, mut fields: Fields<'a>, way: &mut Move) -> Read<'a, ()> {
        fields.read("with", |node| {
            let name = node.name()?;
            way.arm = Limb::ALL.iter().copied().find(|limb| limb.name() == name);
            way.weapon = (way.arm.is_none() && name != "arms").then(|| Name::new(&name));
            Ok(())
        });
        fields
            .set("then", &mut way.then, |node| Ok(node.optional_name()?.as_deref().map(Name::new)));
        let part = |node: Node<'a>| Ok(node.optional_name()?.as_deref().map(BodyPart::named));
        fields.set("part", &mut way.part, part);
        fields.set("does", &mut way.does, |node| each(node, |node| self.deed(node)));
        fields.set("invulnerable", &mut way.invulnerable, |node| each(node, phase));
        fields.set("unstoppable", &mut way.unstoppable, |node| each(node, phase));
        fields.set("bonus", &mut way.bonus, |node| each(node, |node| self.bonus(node)));
        fields.set("when", &mut way.when, |node| each(node, |node| self.condition(node)));
        read_edge(&mut fields, &mut way.damage_type, &mut way.on_wound, self.effects);
        fields.finish_into(way)
    }

    fn deed<'a>(&self, node: Node<'a>) -> Read<'a, Deed> {
        Ok(match node.variant() {
            _ if node.text == "Strike" => Deed::Strike,
            ("Quen", values) => quen(values)?,
            ("Dose", name) => Deed::Dose(Name::new(&name.only()?.name()?)),
            ("Effect", name) => Deed::Effect(known(name, self.effects)?),
            ("Missile", name) => Deed::Missile(known(name, self.missiles)?),
            ("Blast", name) => Deed::Blast(known(name, self.blasts)?),
            _ => return none_of(node, &DEEDS),
        })
    }

    fn bonus<'a>(&self, node: Node<'a>) -> Read<'a, Bonus> {
        let (mut bonus, mut fields) = (Bonus::default(), Fields::of(node)?);
        fields.set("when", &mut bonus.when, |node| each(node, |node| self.condition(node)));
        fields.finish_into(&mut bonus).map(|()| bonus)
    }

    fn condition<'a>(&self, node: Node<'a>) -> Read<'a, When> {
        let (word, rest) = node.variant();
        let amount = |info: &FieldInfo| Ok(number(rest.only()?, info, false)? as f32);
        Ok(match word {
            "HealthBelow" => When::HealthBelow(amount(&When::PER_CENT)?),
            "StaminaBelow" => When::StaminaBelow(amount(&When::PER_CENT)?),
            "PainAbove" => When::PainAbove(amount(&When::PER_CENT)?),
            "Within" => When::Within(amount(&When::METRES)?),
            "Has" => When::Has(known(rest, self.effects)?),
            "In" => When::In(phase(rest.only()?)?),
            "Foe" => When::Foe(self.condition(rest.only()?)?.into()),
            "Not" => When::Not(self.condition(rest.only()?)?.into()),
            _ => match node.text {
                "Shielded" => When::Shielded,
                "Staggered" => When::Staggered,
                "Guarding" => When::Guarding,
                "Behind" => When::Behind,
                _ => return none_of(node, &CONDITIONS),
            },
        })
    }
}

/// What `read` makes of each element of a list.
fn each<'a, T>(list: Node<'a>, read: impl Fn(Node<'a>) -> Read<'a, T>) -> Read<'a, Vec<T>> {
    let (nodes, mut mistakes) = (bounded(list, list.list()?)?, Mistakes::default());
    let all = Vec::from_iter(nodes.into_iter().filter_map(|node| mistakes.note(read(node))));
    mistakes.finish().map(|()| all)
}

fn none_of<'a, T>(node: Node<'a>, words: &[&str]) -> Read<'a, T> {
    let mut mistake = node.expected(format_args!("a list of {}", words.join(", ")));
    mistake.cause += &did_you_mean(node.variant().0, words.iter().copied(), '`');
    Err(mistake)
}

/// The name in `brackets`, which must be in a `section`.
fn known<'a, T: Clone + Default>(brackets: Node<'a>, section: &Section<T>) -> Read<'a, Name> {
    Ok(Name::new(&section.named_by(brackets.only()?)?.0))
}

fn phase(node: Node<'_>) -> Read<'_, Phase> {
    let mut phase = Phase::default();
    choose(node, &mut phase).map(|()| phase)
}

/// Its values may have their names or not, and the seconds may be left out.
fn quen(values: Node<'_>) -> Read<'_, Deed> {
    let (capacity, seconds) = match (values.only(), values.pair()) {
        (Ok(capacity), _) => (capacity, None),
        (_, Ok([capacity, seconds])) => (capacity, Some(seconds)),
        _ => {
            let mut fields = Fields::of(values)?;
            let [capacity, seconds] = ["capacity", "seconds"].map(|name| fields.take(name));
            fields.finish()?;
            (capacity.ok_or_else(|| values.mistake("Quen needs a `capacity`"))?, seconds)
        }
    };
    let seconds = seconds.map(Node::optional).transpose()?.flatten();
    let seconds = seconds.map(|node| number(node, &Deed::SECONDS, false)).transpose()?;
    let capacity = number(capacity, &Deed::CAPACITY, false)? as f32;
    Ok(Deed::Quen { capacity, seconds: seconds.map(|seconds| seconds as f32) })
}
