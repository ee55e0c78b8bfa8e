//! Reading a group's fields into whatever declares them.

use super::{
    error::{Mistake, Read},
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
        let Some(&(name, _)) = self.unread.first() else { return Ok(()) };
        let cause = if self.known.contains(&name) {
            format!("the field `{name}` is given twice")
        } else {
            format!("there is no field `{name}` here; the fields are {}", self.known.join(", "))
        };
        Err(Mistake::new(name, cause))
    }

    /// Sets the fields that `target` declares, and refuses any other that is left.
    pub fn finish_into(mut self, target: &mut dyn Tunable) -> Read<'a, ()> {
        let mut result = Ok(());
        target.fields(&mut |info, value| {
            if let Some(node) = self.take(info.name).filter(|_| result.is_ok()) {
                result = set(node, info, value);
            }
        });
        result.and_then(|()| self.finish())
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
    choice.choose(position.ok_or_else(|| node.expected(format!("one of {}", names.join(", "))))?);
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
