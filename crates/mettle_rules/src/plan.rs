//! Body plans: which parts a creature has, how large and tough they are, and what covers them.

mod humanoid;
mod shape;

pub(crate) use humanoid::HUMANOID;
pub(crate) use shape::{Frame, Organ, Role, Shape};
