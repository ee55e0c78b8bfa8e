//! Taking the tour's pictures.

use std::{path::PathBuf, thread::JoinHandle};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::stage::Seen;
use crate::camera::View;

/// The frames drawn for a picture. Meshes and shaders get ready in those before the last.
const FRAMES: u32 = 2;

pub struct Album {
    folder: PathBuf,
    /// A thread for each picture, since encoding one is slow.
    saving: Vec<JoinHandle<Result<(), String>>>,
}

/// Drawing is by far the slowest part without a GPU, so the camera runs only for pictures.
pub fn set_camera(world: &mut World, view: Option<View>) {
    // With no yaw, W A S D go along the world's axes.
    world.insert_resource(view.unwrap_or(View { yaw: 0.0, ..default() }));
    for mut camera in world.query::<&mut Camera>().iter_mut(world) {
        camera.is_active = view.is_some();
    }
}

impl Album {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, saving: Vec::new() }
    }

    /// Does this frame's share of taking a picture, and says whether it has been taken.
    pub fn take(&mut self, world: &mut World, name: &str, view: View, frame: u32) -> Result<bool> {
        set_camera(world, (frame <= FRAMES).then_some(view));
        if frame == FRAMES {
            world.spawn(Screenshot::primary_window()).observe(
                |captured: On<ScreenshotCaptured>, mut seen: ResMut<Seen>| {
                    seen.picture = Some(captured.image.clone());
                },
            );
        }
        let Some(picture) = world.resource_mut::<Seen>().picture.take() else { return Ok(false) };
        let picture = picture.try_into_dynamic()?;
        let folder = self.folder.clone();
        let file = folder.join(format!("{:02}-{name}.png", self.saving.len() + 1));
        self.saving.push(std::thread::spawn(move || {
            let unwritable = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
            std::fs::create_dir_all(folder).map_err(|error| unwritable(&error))?;
            picture.to_rgb8().save(&file).map_err(|error| unwritable(&error))
        }));
        Ok(true)
    }

    /// Waits until every picture is saved, and says how many there are.
    pub fn close(&mut self) -> Result<usize> {
        let count = self.saving.len();
        for thread in self.saving.drain(..) {
            thread.join().map_err(|_| "a picture could not be encoded")??;
        }
        Ok(count)
    }
}
