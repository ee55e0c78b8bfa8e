//! The top level of a set of files, and its rules.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Catalogue, VERSION,
    bodies::read_plan,
    effects::{read_edge, read_effect},
    error::{Mistake, Mistakes, Read},
    fields::{Fields, choose, groups_with},
    fighter,
    items::{read_item, read_medicine},
    moves::Nameable,
    node::{Entries, Node},
    section::unique_name,
    targets::{read_fit, read_target},
    warnings,
};
use crate::{
    authored::{BodyPlan, Preset},
    base::Source,
    combat::RuleSet,
};

/// What all the files state, each kind in the order of the files. So every item is known to every
/// fighter, whichever file it is in.
struct Sections<'a> {
    rules: Vec<Node<'a>>,
    fit: Vec<Node<'a>>,
    /// It has each of [`Catalogue::SECTIONS`].
    entries: BTreeMap<&'static str, Entries<'a>>,
}

/// Reads files over what `catalogue` has.
pub(super) fn read<'a>(sources: &'a [Arc<Source>], catalogue: &mut Catalogue) -> Read<'a, ()> {
    let entries = Catalogue::SECTIONS.iter().map(|&section| (section, Vec::new())).collect();
    let (mut sections, mut mistakes) =
        (Sections { rules: Vec::new(), fit: Vec::new(), entries }, Mistakes::default());
    let added = sources.iter().map(|source| {
        let added = sections.add(&source.text, &mut mistakes);
        mistakes.note(added)
    });
    // Without one of its sections, a set would seem to lack every name in that.
    if added.filter(Option::is_none).count() > 0 {
        return mistakes.finish();
    }

    if !sections.rules.is_empty() {
        catalogue.has_rules = true;
        mistakes.note(read_rules(&sections.rules, catalogue));
    }
    catalogue.stock_armoury();
    mistakes.note(read_definitions(&sections, catalogue));
    mistakes.note(read_things(&sections, catalogue, sources));
    mistakes.finish()?;
    let (mut fit, mut mistakes) = (Vec::new(), Mistakes::default());
    sections.fit.iter().for_each(|&node| _ = mistakes.note(read_fit(node, catalogue, &mut fit)));
    mistakes.finish()?;
    catalogue.fit = fit;
    catalogue.warnings = warnings::find(catalogue, &sections.rules, &sections.entries, sources);
    Ok(())
}

/// The fields of a file, once its syntax and its version are known to be right.
pub(super) fn open(text: &str) -> Read<'_, Fields<'_>> {
    let root = Node::root(text).map_err(|mistake| {
        // RON ends a comment only at an LF.
        let has_cr_alone =
            text.contains("//") && text.split('\r').skip(1).any(|it| !it.starts_with('\n'));
        let cause = "its lines end in CR alone, so a comment never ends; save it with LF or CRLF";
        if has_cr_alone { Mistake::new(text, cause) } else { mistake }
    })?;
    let mut fields = Fields::of(root)?;
    // First, since a newer format would explain any other mistake.
    check_version(root, fields.take("version"))?;
    Ok(fields)
}

impl<'a> Sections<'a> {
    /// Adds what one file states. Mistakes that leave the rest readable go to `mistakes`.
    fn add(&mut self, text: &'a str, mistakes: &mut Mistakes<'a>) -> Read<'a, ()> {
        let mut fields = open(text)?;
        self.rules.extend(fields.take("rules"));
        let stated = Vec::from_iter(Catalogue::SECTIONS.iter().map(|&it| (it, fields.take(it))));
        self.fit.extend(fields.take("fit"));
        fields.take("include");
        fields.finish_beside(|field| match field {
            "preset" => vec!["rules".to_owned()],
            _ => groups_with("rules", &mut RuleSet::default(), field),
        })?;
        for (section, node) in stated {
            let (all, mut seen) = (self.entries.entry(section).or_default(), BTreeSet::new());
            let entries = node.map_or(Ok(Vec::new()), Node::entries)?.into_iter();
            all.extend(
                entries.filter(|&(key, _)| mistakes.note(unique_name(key, &mut seen)).is_some()),
            );
            // A few bytes of `like` copy a whole entry, so a file's size alone does not bound memory.
            let (most, what) = match section {
                "items" | "medicines" => continue,
                "fighters" => (10_000, section),
                "bodies" => (1000, "body plans"),
                _ => (1000, section),
            };
            if let Some((name, _)) = all.get(most) {
                return Err(name.mistake(format_args!("a file holds at most {most} {what}")));
            }
        }
        Ok(())
    }
}

/// Reads items, medicines, fighters and targets.
fn read_things<'a>(
    sections: &Sections<'a>,
    catalogue: &mut Catalogue,
    sources: &[Arc<Source>],
) -> Read<'a, ()> {
    let Catalogue { items, medicines, effects, .. } = catalogue;
    let (entries, mut mistakes) = (&sections.entries, Mistakes::default());
    mistakes
        .note(items.extend(&entries["items"], |_, fields, gear| {
            read_item(fields, gear, effects, sources)
        }));
    mistakes.note(medicines.extend(&entries["medicines"], |(name, _), fields, medicine| {
        read_medicine(name, fields, medicine, effects)
    }));
    // Taken out, since their entries are read against the rest of the catalogue.
    let mut fighters = std::mem::take(&mut catalogue.fighters);
    // Built-in fighters get the file's version of a built-in item, so that a name means one thing.
    for equipped in fighters.things.values_mut().flat_map(|spec| &mut spec.equipment) {
        if let Some(gear) = items.things.get(&equipped.name) {
            equipped.gear.clone_from(gear);
        }
    }
    mistakes.note(fighters.extend(&entries["fighters"], |_, fields, spec| {
        fighter::read(fields, spec, catalogue, sources)
    }));
    fighters.things.values_mut().for_each(|it| it.definitions = Arc::clone(&catalogue.definitions));
    catalogue.fighters = fighters;
    let mut targets = std::mem::take(&mut catalogue.targets);
    mistakes.note(targets.extend(&entries["targets"], |(_, at), fields, target| {
        read_target(at, fields, target, catalogue)
    }));
    catalogue.targets = targets;
    mistakes.finish()
}

/// Reads effects, body plans, moves, missiles and blasts.
fn read_definitions<'a>(sections: &Sections<'a>, catalogue: &mut Catalogue) -> Read<'a, ()> {
    let Catalogue { rules, effects, bodies, moves, missiles, blasts, definitions, .. } = catalogue;
    let (entries, mut mistakes) = (&sections.entries, Mistakes::default());
    let definitions = Arc::make_mut(definitions);
    mistakes.note(effects.extend_defining(
        &entries["effects"],
        |name, effect| definitions.define_effect(name, effect),
        |_, fields, effect| read_effect(fields, effect),
    ));
    for field in ["on_wound", "becomes"] {
        mistakes.note(effects.check_names(&entries["effects"], field));
    }
    bodies.things.insert(BodyPlan::HUMANOID.into(), BodyPlan::like_humanoid(&rules.melee));
    mistakes.note(bodies.extend_defining(
        &entries["bodies"],
        |name, plan| definitions.define_body(name, plan),
        |(name, at), fields, plan| read_plan(name, at, fields, plan, effects),
    ));
    mistakes.note(missiles.extend_defining(
        &entries["missiles"],
        |name, kind| definitions.define_missile(name, kind),
        |_, mut fields, kind| {
            read_edge(&mut fields, &mut kind.damage_type, &mut kind.on_wound, effects);
            fields.finish_into(kind)
        },
    ));
    mistakes.note(blasts.extend_defining(
        &entries["blasts"],
        |name, kind| definitions.define_blast(name, kind),
        |_, mut fields, kind| {
            read_edge(&mut fields, &mut kind.damage_type, &mut kind.on_wound, effects);
            fields.finish_into(kind)
        },
    ));
    let nameable = Nameable { effects, missiles, blasts };
    mistakes.note(moves.extend_defining(
        &entries["moves"],
        |name, way| definitions.define_move(name, way),
        |_, fields, way| nameable.read_move(fields, way),
    ));
    mistakes.note(moves.check_names(&entries["moves"], "then"));
    mistakes.finish()
}

fn check_version<'a>(root: Node<'a>, version: Option<Node<'a>>) -> Read<'a, ()> {
    let missing = || root.mistake(format_args!("the file needs the field `version: {VERSION}`"));
    let node = version.ok_or_else(missing)?;
    match node.parse::<u64>("a whole number")? {
        0 => Err(node.expected(VERSION)),
        1..=VERSION => Ok(()),
        newer => Err(node.mistake(format_args!(
            "format version {newer} is newer than this program, which reads version {VERSION}"
        ))),
    }
}

/// Starts from the last preset that is named, so that a preset never undoes another file's rules. With
/// none named, it reads them over each preset, since the game will choose.
fn read_rules<'a>(groups: &[Node<'a>], catalogue: &mut Catalogue) -> Read<'a, ()> {
    (catalogue.preset, catalogue.rules) = read_rules_over(Preset::default(), groups)?;
    for &base in Preset::ALL {
        let (preset, rules) = read_rules_over(base, groups)?;
        catalogue.rules_over_others.extend((preset != catalogue.preset).then_some((preset, rules)));
    }
    Ok(())
}

fn read_rules_over<'a>(mut preset: Preset, groups: &[Node<'a>]) -> Read<'a, (Preset, RuleSet)> {
    let mut mistakes = Mistakes::default();
    let mut groups =
        Vec::from_iter(groups.iter().filter_map(|&group| mistakes.note(Fields::of(group))));
    for fields in &mut groups {
        fields.read("preset", |node| choose(node, &mut preset));
    }
    let mut rules = RuleSet::preset(preset);
    for fields in groups {
        mistakes.note(fields.finish_into(&mut rules));
    }
    mistakes.finish().map(|()| (preset, rules))
}
