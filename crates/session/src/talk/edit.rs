//! The beat on the moment on screen.

use faultscope_engine::Fixes;
use faultscope_formats::lesson::{Beat, BeatId, Panel};
use faultscope_formats::link::Mode;
use faultscope_formats::talk::Slide;

use super::action::BeatEdit;
use super::state::Draft;
use crate::display::Screen;
use crate::session::Session;

impl Session {
    /// The talk, while its editor is what is on screen.
    pub(crate) fn draft(&self) -> Option<&Draft> {
        let in_play = self.mode == Mode::Play && self.display.screen == Screen::Run && self.learning.study.is_none();
        self.talks.draft.as_ref().filter(|draft| in_play && draft.talk.model == self.run().scenario().model)
    }

    /// Whether the lesson on screen is the preview of a talk.
    pub(crate) fn is_previewing(&self) -> bool {
        let stored = self.talks.draft.as_ref().and_then(|draft| draft.stored.as_ref());
        self.story().is_some_and(|study| stored.is_some() && study.source.text() == stored)
    }

    /// The selected beat if it is on the moment on screen, or else the last that is.
    pub(crate) fn beat_here(&self, draft: &Draft) -> Option<usize> {
        let (scenario, steps) = (self.run().scenario(), self.run().steps_so_far());
        let is_here = |&index: &usize| {
            let Slide { beat, steps: own, .. } = &draft.talk.slides[index];
            *own == steps && beat.fixes == scenario.fixes && beat.config.same_values(&scenario.config)
        };
        draft.selected.filter(is_here).or_else(|| (0..draft.talk.slides.len()).rfind(is_here))
    }

    /// A beat with no words on the moment on screen. It shows the parts that the selected one does.
    pub(crate) fn blank_slide(&self, draft: &Draft) -> Slide {
        let scenario = self.run().scenario();
        let parts = draft.selected.and_then(|selected| draft.talk.slides[selected].beat.parts.clone());
        let beat = Beat::new(BeatId::at(0), scenario.config.clone(), scenario.fixes);
        let beat = Beat { parts: parts.filter(|parts| !parts.is_empty()), ..beat };
        Slide { beat, steps: self.run().steps_so_far(), played: None }
    }
}

impl BeatEdit {
    /// `other` is the other side's fixes, if the beat comes to show Compare.
    pub(crate) fn apply(self, Slide { beat, played, .. }: &mut Slide, other: Fixes) {
        match self {
            BeatEdit::Title(title) => beat.title = title,
            BeatEdit::Text(text) => beat.text = text,
            BeatEdit::Parts(parts) => (beat.parts, beat.spotlight) = (parts, None),
            BeatEdit::Panel(panel) => {
                (beat.panel, beat.chart) = (panel, None);
                beat.against = (panel == Some(Panel::Compare)).then_some(other);
            }
            BeatEdit::Chart(title) => beat.chart = Some(title),
            BeatEdit::Against(fixes) => beat.against = beat.against.and(Some(fixes)),
            BeatEdit::Played(steps) => *played = steps,
            BeatEdit::Switches(fixes) => beat.switches = fixes,
            BeatEdit::Question(question) => beat.question = question,
        }
    }
}
