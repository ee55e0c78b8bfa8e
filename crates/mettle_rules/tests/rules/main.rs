//! The rules' worked values, and what must hold for any input. Every random test is seeded.

mod attacks;
mod body;
mod creatures;
mod declaration;
mod falls;
mod guards;
mod healing;
mod items;
mod limits;
mod moves;
mod odds;
mod pain;
mod plans;
mod portable;
mod quen;
mod ranged;
mod senseless;
mod sheets;
mod lessons;
mod stamina;
mod strikes;
mod support;
mod timeline;
mod tooltips;
mod training;
mod wounds;
