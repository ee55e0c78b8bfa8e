//! A benchmark of what the panel and `fx` add to a frame, short of what the graphics card does.

use std::time::Instant;

use bevy::{camera::RenderTargetInfo, input::InputPlugin, prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{
    action::BuiltIn,
    fx::CueEffect,
    inspector::{Editor, InspectorPanel, Readout},
    prelude::*,
};

const FRAMES: usize = 31;

fn game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
        .add_plugins((WindowPlugin::default(), InputPlugin, MettlePlugins::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// The milliseconds of the median frame, before each of which `prepare` runs.
fn frame(app: &mut App, prepare: impl Fn(&mut World)) -> f64 {
    let mut times = [(); FRAMES].map(|()| {
        prepare(app.world_mut());
        let start = Instant::now();
        app.update();
        start.elapsed()
    });
    times.sort();
    times[FRAMES / 2].as_secs_f64() * 1e3
}

fn panel(fighters: usize) {
    let mut app = game();
    app.init_asset::<Shader>().init_asset::<Image>();
    app.add_plugins((MettleAssetsPlugin, MettleInspectorPlugin));
    let mut camera = Camera::default();
    let physical_size = UVec2::new(1920, 1080);
    camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor: 1.0 });
    let world = app.world_mut();
    world.spawn(camera);
    let all = Vec::from_iter((0..fighters).map(|_| world.spawn(BuiltIn::fighter("knight")).id()));
    let closed = frame(&mut app, |world| world.resource_mut::<InspectorPanel>().open = false);

    let editors = [Editor::Subject, Editor::Rules, Editor::Definitions, Editor::Edits];
    let readouts = [Readout::Odds, Readout::Sheet, Readout::Falls, Readout::Wounds];
    let tabs = editors.map(|it| (it, Readout::Log)).into_iter();
    for (editor, readout) in tabs.chain(readouts.map(|it| (Editor::Edits, it))) {
        let open = frame(&mut app, |world| {
            world.write_message(Attack::new(all[2], all[3]).scaled(0.0));
            let mut panel = world.resource_mut::<InspectorPanel>();
            (panel.open, panel.editor, panel.readout) = (true, editor, readout);
            (panel.subject, panel.opponent) = (Some(all[0]), Some(all[1]));
        });
        println!("{editor:?} and {readout:?}, among {fighters}: {:.1} ms", open - closed);
    }
}

fn fx(cues: usize) {
    let mut app = game();
    app.init_asset::<AudioSource>().init_asset::<Mesh>().init_asset::<StandardMaterial>();
    app.add_plugins(MettleFxPlugin).world_mut().spawn(Camera3d::default());
    let quiet = frame(&mut app, |_| {});
    let kinds = [Cue::Wound { critical: false }, Cue::Block, Cue::Deflect, Cue::HardLanding];
    let busy = frame(&mut app, |world| {
        // So that each frame has room to start as many effects as it may.
        let old = Vec::from_iter(world.query_filtered::<Entity, With<CueEffect>>().iter(world));
        old.into_iter().for_each(|effect| _ = world.despawn(effect));
        for (index, cue) in kinds.into_iter().cycle().take(cues).enumerate() {
            let place = Some(Vec3::X * index as f32);
            world.write_message(SoundCue::new(Entity::PLACEHOLDER, cue, place, 5.0));
            world.write_message(VfxCue::new(Entity::PLACEHOLDER, cue, place, 5.0));
        }
    });
    assert!(app.world_mut().query::<&CueEffect>().iter(app.world()).count() > 0);
    println!("fx with {cues} cues in a tick: {:.1} ms", busy - quiet);
}

fn main() {
    [30, 300].into_iter().for_each(panel);
    [100, 1000].into_iter().for_each(fx);
}
