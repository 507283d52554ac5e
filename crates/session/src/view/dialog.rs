//! What each dialog shows.

use faultscope_engine::Model;
use faultscope_formats::link::{LessonSource, Mode};

use super::branches::BranchesView;
use super::fields::FieldView;
use super::offers::{OfferView, offers};
use crate::display::Dialog;
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub enum DialogView {
    Share {
        /// With its `#`; or why there is none.
        fragment: Result<String, String>,
        /// The built-in lesson whose first beat is on screen.
        lesson: Option<String>,
    },
    Open,
    AllSteps {
        offers: Vec<OfferView>,
        can_search: bool,
    },
    EditSteps {
        steps: String,
        usages: Vec<String>,
    },
    Config(Vec<FieldView>),
    Branches(BranchesView),
    About(Model),
    Keys,
}

impl DialogView {
    pub fn of(session: &Session) -> Option<DialogView> {
        let scenario = session.run().scenario();
        Some(match session.display.dialog? {
            Dialog::Share => DialogView::Share {
                fragment: session.route()?.to_fragment().map_err(|problem| problem.to_string()),
                lesson: match session.story().filter(|study| study.beat == 0).map(|study| &study.source) {
                    Some(LessonSource::BuiltIn(id)) => Some(id.clone()),
                    _ => None,
                },
            },
            Dialog::Open => DialogView::Open,
            Dialog::AllSteps => {
                DialogView::AllSteps { offers: offers(&session.player), can_search: session.mode == Mode::Play }
            }
            Dialog::EditSteps => DialogView::EditSteps {
                steps: scenario.steps.join("\n"),
                usages: session.spec().verbs.iter().map(|verb| verb.usage()).collect(),
            },
            Dialog::Config => DialogView::Config(FieldView::of_config(&scenario.config)),
            Dialog::Branches => DialogView::Branches(BranchesView::of(session.run())),
            Dialog::About => DialogView::About(scenario.model.clone()),
            Dialog::Keys => DialogView::Keys,
        })
    }
}
