//! Pins the scenes, transcripts and exports of the ready-made runs. `INSTA_UPDATE=always` rewrites them.

use faultscope::engine::{Run, Scenario};
use faultscope::protocols::CATALOG;
use faultscope::ui::scene::Attention;
use faultscope::ui::{export, sequence, stages};
use insta::assert_snapshot;

#[test]
fn transcripts() {
    for &protocol in CATALOG.0 {
        let runs = protocol.spec.stories.iter().map(|story| Run::new(Scenario::of_story(protocol, story)).unwrap());
        let transcripts: Vec<String> = runs.map(|run| export::markdown(&run)).collect();
        assert_snapshot!(format!("{}-transcripts", protocol.spec.id), transcripts.join("\n"));
    }
}

#[test]
fn exports() {
    for &protocol in CATALOG.0 {
        let run = Run::of_report(protocol);
        let exports = [run.scenario().to_toml(), run.scenario().to_json(), export::mermaid(&run)];
        assert_snapshot!(format!("{}-exports", protocol.spec.id), exports.join("\n\n"));
    }
}

#[test]
fn scenes() {
    for &protocol in CATALOG.0 {
        let (run, id) = (Run::of_report(protocol), protocol.spec.id);
        let stage = stages::draw(&*run.view(), 780, &Attention::default());
        assert_snapshot!(format!("{id}-stage"), stage.to_svg(id, &str::to_owned));
        let sequence = sequence::draw(run.replay(), run.position(), 400, false);
        assert_snapshot!(format!("{id}-sequence"), sequence.to_svg(id, &str::to_owned));
    }
}
