//! Reading a group's fields into whatever declares them.

use super::{
    error::{MOST_MISTAKES, Mistake, Mistakes, NumberField, Read, Wanted},
    nearest::did_you_mean,
    node::Node,
    write::{exact, range},
};
use crate::base::{Choice, FieldInfo, Tunable, Value};

/// The fields of one group that have not been read yet, and the mistakes in those that have.
pub(super) struct Fields<'a> {
    unread: Vec<(&'a str, Node<'a>)>,
    /// All that was asked for, and so all that the group may have.
    known: Vec<&'static str>,
    mistakes: Mistakes<'a>,
}

impl<'a> Fields<'a> {
    pub fn of(group: Node<'a>) -> Read<'a, Self> {
        Ok(Self { unread: group.named_values()?, known: Vec::new(), mistakes: Mistakes::default() })
    }

    pub fn peek(&self, name: &str) -> Option<Node<'a>> {
        self.unread.iter().find(|(found, _)| *found == name).map(|&(_, node)| node)
    }

    pub fn take(&mut self, name: &'static str) -> Option<Node<'a>> {
        if !self.known.contains(&name) {
            self.known.push(name);
        }
        let position = self.unread.iter().position(|(found, _)| *found == name)?;
        Some(self.unread.remove(position).1)
    }

    /// Hands a field to `read`, if it is stated. A mistake is kept until the group is finished.
    pub fn read(&mut self, name: &'static str, read: impl FnOnce(Node<'a>) -> Read<'a, ()>) {
        let result = self.take(name).map_or(Ok(()), read);
        self.mistakes.note(result);
    }

    /// Puts what `read` makes of a field in `target`.
    pub fn set<T>(
        &mut self,
        name: &'static str,
        target: &mut T,
        read: impl FnOnce(Node<'a>) -> Read<'a, T>,
    ) {
        self.read(name, |node| read(node).map(|value| *target = value));
    }

    /// Reads a part that may be absent. A value adds it or edits it, and `None` removes it.
    pub fn opt_in<T: Default>(
        &mut self,
        name: &'static str,
        part: &mut Option<T>,
        read: impl FnOnce(Node<'a>, &mut T) -> Read<'a, ()>,
    ) {
        self.read(name, |node| {
            match node.optional()? {
                Some(node) => read(node, part.get_or_insert_default())?,
                None => *part = None,
            }
            Ok(())
        });
    }

    /// Sets the fields that `target` declares.
    pub fn tune(&mut self, target: &mut dyn Tunable) {
        target.fields(&mut |info, value| self.read(info.name, |node| set(node, info, value)));
    }

    /// The same, and then refuses any other field.
    pub fn finish_into(mut self, target: &mut dyn Tunable) -> Read<'a, ()> {
        self.tune(target);
        self.finish_beside(|field| groups_within(target, field))
    }

    /// Gives the mistakes so far, and refuses any field that is left.
    pub fn finish(self) -> Read<'a, ()> {
        self.finish_beside(|_| Vec::new())
    }

    /// The same. `groups_with` gives the paths of the groups within this one that have a field.
    pub fn finish_beside(self, mut groups_with: impl FnMut(&str) -> Vec<String>) -> Read<'a, ()> {
        let Self { unread, known, mut mistakes } = self;
        for &(name, _) in unread.iter().take(MOST_MISTAKES) {
            let cause = if known.contains(&name) {
                format!("the field `{name}` is given twice")
            } else {
                let hint = match groups_with(name).join("` or `") {
                    groups if groups.is_empty() => {
                        did_you_mean(name, known.iter().copied().filter(|_| known.len() > 1), '`')
                    }
                    groups => format!(" (it goes in `{groups}`)"),
                };
                let known = known.join(", ");
                format!("there is no field `{name}` here{hint}; the fields are {known}")
            };
            let mistake = Mistake::new(name, cause).wanting(Wanted::OneOf(known.clone()));
            mistakes.note::<()>(Err(mistake));
        }
        mistakes.finish()
    }
}

/// The paths of `group`, which is called `name`, and of the groups within it, if they have `field`.
pub(super) fn groups_with(name: &str, group: &mut dyn Tunable, field: &str) -> Vec<String> {
    let mut has_it = false;
    group.fields(&mut |info, _| has_it |= info.name == field);
    let within = groups_within(group, field).into_iter().map(|path| format!("{name}.{path}"));
    has_it.then(|| name.to_owned()).into_iter().chain(within).collect()
}

fn groups_within(group: &mut dyn Tunable, field: &str) -> Vec<String> {
    let mut paths = Vec::new();
    group.fields(&mut |info, value| {
        if let Value::Group(inner) = value {
            paths.extend(groups_with(info.name, inner, field));
        }
    });
    paths
}

/// Reads a group over `target`.
pub(super) fn tune<'a>(node: Node<'a>, target: &mut dyn Tunable) -> Read<'a, ()> {
    Fields::of(node)?.finish_into(target)
}

pub(super) fn choose<'a>(node: Node<'a>, choice: &mut dyn Choice) -> Read<'a, ()> {
    let names = choice.names();
    let position = names.iter().position(|name| *name == node.text);
    choice.choose(position.ok_or_else(|| {
        let mut mistake = node.expected(format!("one of {}", names.join(", ")));
        mistake.cause += &did_you_mean(node.text.trim_matches('"'), names.iter().copied(), '`');
        mistake
    })?);
    Ok(())
}

fn set<'a>(node: Node<'a>, info: &FieldInfo, value: Value) -> Read<'a, ()> {
    match value {
        Value::Number(field) => {
            let stated = number(node, info, field.is_whole());
            field.set(stated.map_err(|it| it.in_place_of(Some(exact(field))))?);
        }
        Value::Optional(field) => {
            let stated = node.optional()?.map(|node| number(node, info, false)).transpose();
            *field = stated.map_err(|it| it.in_place_of(*field))?;
        }
        Value::Table(table) => {
            let elements = node.list()?;
            if elements.len() != table.len() {
                return Err(node.expected(format_args!("a list of {} numbers", table.len())));
            }
            for (field, element) in table.iter_mut().zip(elements) {
                *field = number(element, info, true)? as u32;
            }
        }
        Value::Flag(flag) => *flag = node.parse("true or false")?,
        Value::Choice(choice) => choose(node, choice)?,
        Value::Group(group) => tune(node, group)?,
    }
    Ok(())
}

pub(super) fn number<'a>(node: Node<'a>, info: &FieldInfo, whole: bool) -> Read<'a, f64> {
    let fits = |number: &f64| info.allows(*number) && !(whole && libm::trunc(*number) != *number);
    node.number().filter(fits).ok_or_else(|| {
        let kind = if whole { "whole number" } else { "number" };
        node.expected(format_args!("a {kind} from {}", range(info)))
            .wanting(Wanted::Number(NumberField { info: *info, is_whole: whole, value: None }))
    })
}
