//! Which run is on screen: its name, the ready-made ones, and its config.

use super::el::{El, el, text};
use super::page::{Page, fold};
use crate::engine::Config;
use crate::engine::spec::{Setting, Values};
use crate::ui::session::{Action, Dialog};

pub fn caption(page: &Page) -> El {
    let session = page.session;
    let story = session.story();
    let title = session.run.scenario().title.as_deref().unwrap_or("Your own run");
    let note =
        story.map_or("Act on the stage, or with the buttons. Settle lets the system catch up.", |story| story.note);
    el("section.panel caption")
        .with(text("p.kicker", &format!("{} · {}", session.spec().name, session.spec().report)))
        .with(text("h2.title", title))
        .with(el("p").prose_with(note, &mut session.spec().glossary.to_vec()))
        .maybe(story.map(|story| text("p.basis", story.basis.name())))
}

pub fn this_run(page: &Page) -> El {
    let buttons = el("div.row").with(page.button("New run", Action::NewRun));
    caption(page).with(buttons.with(page.button("Edit steps", Action::Dialog(Some(Dialog::Steps)))))
}

pub fn stories(page: &Page) -> El {
    let shown = page.session.story().map(|story| story.title);
    let stories = page.session.spec().stories.iter().enumerate().map(|(index, story)| {
        el("li").with(page.choice(story.title, shown == Some(story.title), Action::Story(index)))
    });
    page.panel("stories", "Ready-made runs").with(el("ul.list").all(stories))
}

pub fn config(page: &Page) -> El {
    el("section.panel").set("data-panel", "config").with(fold("details", "Config").with(settings(page)))
}

pub fn settings(page: &Page) -> El {
    let config = page.session.run.scenario().config;
    el("div.fields").all(
        page.session.spec().settings.iter().enumerate().map(|(index, setting)| field(page, &config, index, setting)),
    )
}

fn field(page: &Page, config: &Config, index: usize, setting: &'static Setting) -> El {
    let value = config.text(index);
    let select = |choices: &[&'static str]| {
        let options = choices.iter().map(|&choice| text("option", choice).flag("selected", choice == value));
        el("select").attr("data-value", &value).all(options)
    };
    let control = match setting.values {
        Values::Number { min, max, .. } => number_field(&value, min, max),
        Values::Flag { .. } => select(&["true", "false"]),
        Values::Choice(choices) => select(choices),
    };
    let control =
        page.on_change(control.set("name", setting.key), Box::new(|value| Action::Config(setting.key, value)));
    el("div").with(el("label").with(text("code", setting.key)).with(control)).with(el("p.hint").prose(setting.help))
}

pub fn number_field(value: &str, min: u32, max: u32) -> El {
    el("input")
        .set("type", "number")
        .attr("min", &min.to_string())
        .attr("max", &max.to_string())
        .attr("data-value", value)
}

pub fn tools(page: &Page) -> El {
    let calculator = page.session.spec().calculator;
    let calculator =
        calculator.map(|calculator| page.button(calculator.title, Action::Dialog(Some(Dialog::Calculator))));
    let about = page.button("Sources and limits", Action::Dialog(Some(Dialog::About)));
    el("section.panel row").set("data-panel", "tools").maybe(calculator).with(about)
}
