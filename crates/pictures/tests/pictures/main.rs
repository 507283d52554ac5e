//! Films of the ready-made runs. The files that are made of them are tested with the command line.

use faultscope_engine::{Place, Run};
use faultscope_pictures::{Drawing, Film, Subject};
use faultscope_protocols::CATALOG;
use faultscope_scene::Theme;

fn animated(run: &Run, at: Place) -> Film {
    Subject::Run { run, at, against: None, drawing: Drawing::Figure }.animated().unwrap()
}

#[test]
fn the_verdict_changes_only_once_its_step_has_been_played() {
    for model in &CATALOG.0 {
        let run = Run::first_of(model).unwrap();
        let broken = (0..=run.length()).find(|&at| !run.replay().violations_at(at).is_empty()).unwrap();
        let film = animated(&run, Place::of(run.replay(), broken));
        let frames = film.frames();
        let view = run.replay().view(broken);
        let alarm = format!("✕ {}", view.alarm(view.violations().iter().next().unwrap()).headline);
        let fails = |back: usize| film.svg(frames[frames.len() - back], Theme::Light).contains(&alarm);
        assert_eq!([fails(2), fails(1)], [false, true], "{}", model.spec.id);
    }
}

#[test]
fn a_long_run_is_sampled() {
    let run = faultscope_formats::scenario::play("protocol = 'redpanda'\nsteps = ['repeat 5000: produce 1']").unwrap();
    let film = animated(&run, Place::END);
    assert!(film.frames().len() <= 61);
    assert!(film.svg(film.ending(), Theme::Dark).contains("Step 5,000 of 5,000"));
}
