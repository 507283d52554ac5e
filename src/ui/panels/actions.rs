//! The steps as buttons, by kind.

use super::el::{El, el, text};
use super::page::{Page, fold};
use crate::engine::{Kind, Offer};
use crate::ui::session::{Action, Draft, Errand, Mode};

/// More offers than this with the same first word are folded under it.
const MOST_UNFOLDED: usize = 3;

pub fn actions(page: &Page) -> El {
    let session = page.session;
    let mut offers = page.left().view.offers();
    for offer in page.frames.iter().skip(1).flat_map(|frame| frame.view.offers()) {
        if !offers.contains(&offer) {
            offers.push(offer);
        }
    }
    let next = page.frames.iter().find_map(|frame| frame.view.next_system_step());
    let settle = step_button(page, "Settle", "settle").flag("data-ready", next.is_some());
    let settle = settle.set("title", "Let the system run until it has nothing left to do (S)");
    let of_kind = |kind| offers.iter().filter(|offer| session.spec().kind_of(&offer.steps) == kind).collect::<Vec<_>>();
    let group = |title: &str, kind: Kind, first: Option<El>| {
        let offers = of_kind(kind);
        let buttons = el("div.row").set("data-kind", kind.name()).maybe(first).all(grouped(page, &offers));
        (kind == Kind::System || !offers.is_empty()).then(|| el("div.kind").with(text("h3", title)).with(buttons))
    };
    let playing_challenge = session.lesson_on_screen().is_some_and(|study| study.current().challenge.is_some());
    let title = if session.mode == Mode::Learn && !playing_challenge { "Or take over" } else { "Take a step" };
    page.panel("actions", title)
        .maybe(group("Client and operator", Kind::User, None))
        .maybe(group("Faults", Kind::Fault, None))
        .maybe(group(if next.is_some() { "System" } else { "System: at rest" }, Kind::System, Some(settle)))
        .maybe((session.mode == Mode::Play).then(|| break_it(page)))
}

fn first_word(offer: &Offer) -> &str {
    offer.label.split(' ').next().unwrap_or_default()
}

fn grouped(page: &Page, offers: &[&Offer]) -> Vec<El> {
    let mut elements = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let word = first_word(offer);
        let alike = || offers.iter().filter(|other| first_word(other) == word);
        if alike().count() <= MOST_UNFOLDED {
            elements.push(offered(page, offer).key(&format!("{} {}", offer.label, offer.steps)));
        } else if !offers[..index].iter().any(|other| first_word(other) == word) {
            let buttons = el("div.row").all(alike().map(|offer| offered(page, offer)));
            elements.push(fold("details.folded", word).with(buttons).key(word));
        }
    }
    elements
}

fn offered(page: &Page, offer: &Offer) -> El {
    let Some(default) = offer.amount.map(|amount| amount.to_string()) else {
        return step_button(page, &offer.label, &offer.steps);
    };
    let amount = page.session.display.draft(Draft::Amount).unwrap_or(&default).replace([',', ' '], "");
    let field = page.draft_field(el("input").set("inputmode", "numeric").label("How many"), Draft::Amount, &default);
    el("span.amount").with(step_button(page, &offer.label, &format!("{} {amount}", offer.steps))).with(field)
}

/// One that cannot happen stays, and says why when it is pointed at or pressed.
fn step_button(page: &Page, label: &str, steps: &str) -> El {
    let first = steps.split(',').next().unwrap_or_default();
    let refusals: Option<Vec<String>> =
        page.frames.iter().map(|frame| frame.view.refusal(first).ok().flatten()).collect();
    let button = page.button(label, Action::Steps(steps.to_owned())).attr("data-step", steps);
    match refusals {
        Some(reasons) => {
            button.flag("data-refused", true).attr("title", &reasons[0]).with(text("span.why", " · why not?"))
        }
        None => button.attr("title", steps),
    }
}

fn break_it(page: &Page) -> El {
    let session = page.session;
    let searching = session.errand.as_ref().filter(|errand| matches!(errand.0, Errand::Break(_)));
    let button = match searching {
        Some(_) => page.button("Cancel the search", Action::CancelSearches),
        None => page
            .button("Break it from here", Action::BreakFromHere)
            .set("title", "Search for the shortest way to a violation"),
    };
    el("div.row search").with(button).maybe(super::check::errand_progress(page))
}
