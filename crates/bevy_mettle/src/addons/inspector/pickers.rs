//! Choosing a creature or an item, from a list or by a click in the world.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};

/// A list shows no more entities than this; its search finds the others.
const MOST_LISTED: usize = 100;
/// A click picks what is this near to it, in points on the screen.
const NEAR: f32 = 150.0;

#[derive(SystemParam)]
pub(super) struct Names<'w, 's>(Query<'w, 's, NameOrEntity>);

impl Names<'_, '_> {
    pub fn exists(&self, entity: Entity) -> bool {
        self.0.contains(entity)
    }

    pub fn of(&self, entity: Entity) -> String {
        self.0.get(entity).map_or_else(|_| entity.to_string(), |name| name.to_string())
    }

    /// Its name, with its entity if another has that name too.
    pub fn apart(&self, entity: Entity) -> String {
        let own = self.0.get(entity).ok().and_then(|it| it.name);
        let is_shared =
            own.is_some() && self.0.iter().any(|it| it.name == own && it.entity != entity);
        if is_shared { format!("{} {entity}", self.of(entity)) } else { self.of(entity) }
    }
}

pub(super) fn pick(
    ui: &mut Ui,
    id: &str,
    chosen: &mut Option<Entity>,
    all: impl Iterator<Item = Entity>,
    names: &Names,
    search: &mut String,
) {
    let label = chosen.map_or("nobody".to_owned(), |entity| names.apart(entity));
    let list =
        egui::ComboBox::from_id_salt(id).selected_text(label).width(100.0).height(400.0).truncate();
    list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        ui.add(egui::TextEdit::singleline(search).hint_text("Find"));
        let wanted = search.to_lowercase();
        let named = all.map(|entity| (names.of(entity), entity));
        let mut listed: Vec<_> = named
            .filter(|(name, _)| name.to_lowercase().contains(&wanted))
            .take(MOST_LISTED)
            .collect();
        listed.sort_by_cached_key(|(name, entity)| (name.to_lowercase(), *entity));
        if listed.is_empty() {
            ui.weak("Nobody has that name.");
        }
        for (_, entity) in listed {
            if ui.selectable_value(chosen, Some(entity), names.apart(entity)).clicked() {
                search.clear();
                ui.close();
            }
        }
    });
}

#[derive(SystemParam)]
pub(super) struct Pointer<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform, Has<Camera3d>)>,
    poses: Query<'w, 's, &'static GlobalTransform>,
    is_picking: Local<'s, bool>,
}

impl Pointer<'_, '_> {
    /// A switch, after which a click in the world picks the nearest of `all`.
    pub fn pick(&mut self, ui: &mut Ui, all: impl Iterator<Item = Entity>) -> Option<Entity> {
        ui.toggle_value(&mut self.is_picking, "Pick")
            .on_hover_text("Then click on someone in the world");
        let click =
            ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.primary_clicked()));
        let click = click.filter(|_| *self.is_picking && !ui.ctx().is_pointer_over_egui())?;
        let active = self.cameras.iter().filter(|(camera, ..)| camera.is_active);
        let (camera, eye, _) = active.max_by_key(|&(camera, _, is_3d)| (is_3d, camera.order))?;
        let scale = camera.target_scaling_factor()? / ui.pixels_per_point();
        let distances = all.filter_map(|entity| {
            let at =
                camera.world_to_viewport(eye, self.poses.get(entity).ok()?.translation()).ok()?;
            Some((entity, (at * scale).distance(vec2(click.x, click.y))))
        });
        let (nearest, _) =
            distances.filter(|it| it.1 <= NEAR).min_by(|a, b| a.1.total_cmp(&b.1))?;
        *self.is_picking = false;
        Some(nearest)
    }
}
