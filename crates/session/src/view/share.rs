//! What can be shared of the screen.

use faultscope_engine::{Fixes, Problem};
use faultscope_formats::link::{LessonSource, Mode};

use crate::player::Picture;
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub struct ShareView {
    /// With its `#`; or why there is none.
    pub fragment: Result<String, Problem>,
    /// The built-in lesson whose first beat is on screen.
    pub lesson: Option<String>,
    /// A figure would lose nothing that is on screen, such as a check or a prediction.
    pub suits_figure: bool,
    /// The run is as a lesson's beat leaves it, so its picture has the beat's words.
    pub scripted: bool,
    /// The fixes of a picture's second side, if the run can have other fixes.
    pub against: Option<Fixes>,
    pub comparing: bool,
    /// A saved file's name, without its ending.
    pub name: String,
    pub picture: Picture,
}

impl ShareView {
    pub fn of(session: &Session) -> Option<ShareView> {
        let scenario = session.run().scenario();
        Some(ShareView {
            fragment: session.route()?.to_fragment().map_err(Problem::new),
            lesson: match session.story().filter(|study| study.beat == 0).map(|study| &study.source) {
                Some(LessonSource::BuiltIn(id)) => Some(id.clone()),
                _ => None,
            },
            suits_figure: matches!(session.mode, Mode::Play | Mode::Edit),
            scripted: session.story().is_some_and(|study| study.scripted == *scenario),
            against: Some(session.other_fixes()).filter(|&other| other != scenario.fixes),
            comparing: session.mode == Mode::Compare,
            name: format!("faultscope-{}", session.spec().id),
            picture: session.player.picture(),
        })
    }
}
