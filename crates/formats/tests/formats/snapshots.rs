//! Pins the transcripts and exports of the ready-made runs. `INSTA_UPDATE=always` rewrites them.

use faultscope_engine::{Run, Scenario};
use faultscope_formats::{export, scenario};
use faultscope_protocols::CATALOG;
use insta::assert_snapshot;

#[test]
fn transcripts() {
    for model in &CATALOG.0 {
        let runs = model.spec.editorial.stories.iter().map(|story| Run::new(Scenario::of_story(model, story)).unwrap());
        let transcripts: Vec<String> = runs.map(|run| export::markdown(&run)).collect();
        assert_snapshot!(format!("{}-transcripts", model.spec.id), transcripts.join("\n"));
    }
}

#[test]
fn exports() {
    for model in &CATALOG.0 {
        let run = Run::first_of(model).unwrap();
        let saved = run.scenario();
        let exports = [scenario::to_toml(saved).unwrap(), scenario::to_json(saved), export::mermaid(&run)];
        assert_snapshot!(format!("{}-exports", model.spec.id), exports.join("\n\n"));
    }
}
