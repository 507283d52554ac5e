//! What the tests of vshard's and Pulsar's words and motion share.

use faultscope_engine::{PropertyId, Run, View};
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, Size, Subject, Transition};

use crate::walks::for_walks;

/// A step may bring in, take away, redraw or move this many items.
const MOST_CHANGES: usize = 25;

pub fn property(view: &dyn View, id: &str) -> PropertyId {
    PropertyId(view.spec().properties.iter().position(|property| property.id == id).unwrap())
}

/// Visits every position of some short random runs.
pub fn for_positions(protocol: &str, visit: impl Fn(&Run)) {
    let model = CATALOG.find(protocol).unwrap();
    for_walks(model, 60, 40, |walk| drop(walk.play(model, &visit)));
}

/// A fix that is off is named only in `with_a_fix`, and no fix is named by its id.
pub fn assert_no_fix_is_given_away(run: &Run) {
    let (view, spec) = (run.view(), run.spec());
    let on = spec.effective(run.scenario().fixes);
    for reason in view.reasons() {
        let (open, held_back) = (reason.notes.join(" "), reason.with_a_fix.unwrap_or_default());
        for id in spec.all_fixes().iter() {
            let fix = &spec[id];
            assert!(on.has(id) || !open.contains(&fix.label), "{open}");
            assert!(!on.has(id) || !held_back.contains(&format!("With “{}”", fix.label)), "{held_back}");
            assert!(!format!("{open}{held_back}{}", view.told()).contains(&format!("`{}`", fix.id)), "{open}");
        }
    }
}

/// The last step is seen to strike something, and changes little else.
pub fn assert_motion_is_calm(run: &Run) {
    let scene = |position| draw(&*run.replay().view(position), &Brief::workbench(Size::new(890, 430)));
    let (before, after) = (scene(run.position() - 1), scene(run.position()));
    let told = run.view().told();
    assert!(!after.motion.cues.is_empty(), "nothing is struck: {told}");
    let tweens = Transition::plain(&before, &after).tweens;
    let changes = tweens.iter().filter(|tween| match tween.subject {
        Subject::Leaving(index) => after.index_of(&before.items[index].key).is_none(),
        _ => true,
    });
    assert!(changes.count() <= MOST_CHANGES, "too much changes: {told}");
}
