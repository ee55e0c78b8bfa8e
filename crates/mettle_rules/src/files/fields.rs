//! Reading a group's fields into whatever declares them.

use super::{
    error::{MOST_MISTAKES, Mistake, Mistakes, Read},
    nearest::did_you_mean,
    node::Node,
};
use crate::tunable::{Choice, FieldInfo, Tunable, Value};

/// The fields of one group that have not been read yet.
pub(super) struct Fields<'a> {
    unread: Vec<(&'a str, Node<'a>)>,
    /// All that was asked for, and so all that the group may have.
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn new(unread: Vec<(&'a str, Node<'a>)>) -> Self {
        Self { unread, known: Vec::new() }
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

    /// Refuses any field that is left.
    pub fn finish(self) -> Read<'a, ()> {
        let (known, mut mistakes) = (&self.known, Mistakes::default());
        for &(name, _) in self.unread.iter().take(MOST_MISTAKES) {
            let cause = if known.contains(&name) {
                format!("the field `{name}` is given twice")
            } else {
                let hint =
                    did_you_mean(name, known.iter().copied().filter(|_| known.len() > 1), '`');
                format!(
                    "there is no field `{name}` here{hint}; the fields are {}",
                    known.join(", ")
                )
            };
            mistakes.note::<()>(Err(Mistake::new(name, cause)));
        }
        mistakes.finish()
    }

    /// Sets the fields that `target` declares, and refuses any other that is left.
    pub fn finish_into(mut self, target: &mut dyn Tunable) -> Read<'a, ()> {
        let mut mistakes = Mistakes::default();
        target.fields(&mut |info, value| {
            if let Some(node) = self.take(info.name) {
                mistakes.note(set(node, info, value));
            }
        });
        mistakes.note(self.finish());
        mistakes.finish()
    }
}

/// Reads a group over `target`.
pub(super) fn tune<'a>(node: Node<'a>, target: &mut dyn Tunable) -> Read<'a, ()> {
    node.fields()?.finish_into(target)
}

/// Reads a part that may be absent. A group adds it or edits it, and `None` removes it.
pub(super) fn opt_in<'a, T: Default>(
    node: Option<Node<'a>>,
    part: &mut Option<T>,
    read: impl FnOnce(Node<'a>, &mut T) -> Read<'a, ()>,
) -> Read<'a, ()> {
    match node.map(Node::optional).transpose()? {
        Some(Some(node)) => read(node, part.get_or_insert_default())?,
        Some(None) => *part = None,
        None => {}
    }
    Ok(())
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
        Value::Number(field) => field.set(number(node, info, field.is_whole())?),
        Value::Optional(field) => {
            *field = node.optional()?.map(|node| number(node, info, false)).transpose()?;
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
    node.parse("a number").ok().filter(fits).ok_or_else(|| {
        let kind = if whole { "whole number" } else { "number" };
        node.expected(format_args!("a {kind} from {}", super::write::range(info)))
    })
}
