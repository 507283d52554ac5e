//! Pins the scenes of each report's run. `INSTA_UPDATE=always` rewrites them.

use faultscope_engine::Run;
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, Size, Svg, sequence};
use insta::assert_snapshot;

#[test]
fn stages() {
    for model in &CATALOG.0 {
        let (run, id) = (Run::first_of(model).unwrap(), &model.spec.id);
        let stage = draw(&*run.view(), &Brief::workbench(Size::new(780, 430)));
        assert_snapshot!(format!("{id}-stage"), Svg::of(&stage, id, &str::to_owned));
    }
}

#[test]
fn sequence_diagrams() {
    for model in &CATALOG.0 {
        let (run, id) = (Run::first_of(model).unwrap(), &model.spec.id);
        let diagram = sequence::whole(run.replay(), run.position(), Size::new(400, 440), false);
        assert_snapshot!(format!("{id}-sequence"), Svg::of(&diagram, id, &str::to_owned));
    }
}
