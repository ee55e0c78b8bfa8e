//! Games whose content is a text that a test can edit while they run.

use bevy::prelude::*;
use bevy_mettle::{prelude::*, rules::files::Catalogue};

use crate::sim::Sim;

pub const HUNT: &str = include_str!("../../assets/hunt.mettle.ron");

pub const PLAYER: &str = include_str!("../../assets/player.mettle.ron");

pub fn parse(text: &str) -> Catalogue {
    Catalogue::parse("game.mettle.ron", text.as_bytes()).unwrap()
}

pub fn hunt() -> Catalogue {
    parse(HUNT)
}

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub sim: Sim,
    pub file: Handle<MettleFile>,
}

impl Game {
    /// With no physics, and turns only by hand.
    pub fn new(text: &str) -> Self {
        let mut sim =
            Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
        let file = sim.rules::<Assets<MettleFile>>().add(MettleFile(parse(text)));
        sim.insert_resource(RulesFrom(file.clone()));
        sim.frames(2);
        Self { sim, file }
    }

    pub fn fighter(&mut self, name: &str) -> Entity {
        let fighter = FighterFrom::new(self.file.clone(), name);
        self.sim.spawn(fighter)
    }

    pub fn reload(&mut self, text: &str) {
        let id = self.file.id();
        self.sim.rules::<Assets<MettleFile>>().insert(id, MettleFile(parse(text))).unwrap();
        self.sim.frames(3);
    }

    /// Saves a creature with its items, and loads that in its place.
    pub fn save_and_load(&mut self, creature: Entity) -> Entity {
        let items = self.world().get::<Equipment>(creature).into_iter().flat_map(Equipment::iter);
        let save = self.save(&Vec::from_iter(items.chain([creature])), &[]);
        let mut map = default();
        self.load(&save, &mut map);
        self.despawn(creature);
        map[&creature]
    }
}
