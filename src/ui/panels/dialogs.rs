//! Share, the step editor, the calculator, sources and keys.

use std::rc::Rc;

use yew::html::{oncancel, onchange};

use super::el::{El, el, link, text};
use super::page::Page;
use super::verdict;
use crate::engine::spec::Calculator;
use crate::ui::export;
use crate::ui::link::LessonSource;
use crate::ui::session::{Action, Dialog, Draft, Export, Mode};
use crate::ui::web::{files, keys};

pub fn dialog(page: &Page) -> Option<El> {
    let (title, body) = match page.session.display.dialog? {
        Dialog::Share => ("Share", share(page)),
        Dialog::Steps => ("Edit the steps", steps(page)),
        Dialog::About => ("Sources and limits", about(page)),
        Dialog::Keys => ("Keys", key_list()),
        Dialog::Calculator => page.session.spec().calculator.map(|form| (form.title, calculator(page, form)))?,
    };
    let head = el("div.card-head").with(text("h2.title", title)).with(page.button("Close", Action::Dialog(None)));
    let dialog = el("dialog").label(title).listen(Rc::new(oncancel::Wrapper::new(page.callback(Action::Dialog(None)))));
    Some(dialog.with(head).with(body).with(el("div.said").set("aria-live", "polite").maybe(verdict::notice(page))))
}

pub fn file_picker(page: &Page, label: &str) -> El {
    let send = page.send.clone();
    let picked = onchange::Wrapper::new((move |event| files::picked(&event, &send)).into());
    el("label.picker")
        .text(label)
        .with(el("input.unseen").set("type", "file").set("accept", ".toml,.json,.txt").listen(Rc::new(picked)))
}

fn share(page: &Page) -> El {
    let (session, around) = (page.session, page.around);
    let copyable = |name: &'static str, label: &str, value: String| {
        let field = el("textarea").set("name", name).flag("readonly", true).set("rows", "3").label(label).value(&value);
        el("div.copyable")
            .with(text("h3", label))
            .with(field)
            .with(page.button("Copy", Action::Copy(value)).label(&format!("Copy: {label}")))
    };
    let element = match session.lesson_on_screen().map(|study| &study.source) {
        Some(LessonSource::BuiltIn(id)) => export::lesson_snippet(id, &around.loader_url),
        _ if matches!(session.mode, Mode::Play | Mode::Learn) => {
            export::element_snippet(&session.run, &around.loader_url, "")
        }
        _ => export::element_snippet(&session.run, &around.loader_url, &format!(" mode=\"{}\"", session.mode.id())),
    };
    let (address, iframe) = match session.route().to_fragment() {
        Ok(fragment) => (
            copyable("link", "A link to this moment", format!("{}{fragment}", around.site_url)),
            Some(copyable(
                "iframe",
                "An iframe, where scripts are not allowed",
                export::iframe_snippet(&around.site_url, &fragment),
            )),
        ),
        Err(problem) => (text("p.bad", &problem.to_string()), None),
    };
    let exports = [
        ("Run as TOML", Export::Toml),
        ("Stage as SVG", Export::Svg),
        ("Stage as PNG", Export::Png),
        ("Mermaid diagram", Export::Mermaid),
        ("Markdown transcript", Export::Markdown),
    ];
    let pasted = session.display.draft(Draft::Paste).unwrap_or_default().to_owned();
    let paste = el("textarea")
        .set("name", "paste")
        .set("rows", "3")
        .label("A scenario, lesson or link")
        .set("placeholder", "Paste a scenario, a lesson or a link");
    el("div")
        .with(address)
        .with(copyable("element", "The element, for your docs", element))
        .maybe(iframe)
        .with(text("h3", "Save"))
        .with(el("div.row").all(exports.map(|(label, what)| page.button(label, Action::Export(what)))))
        .with(text("h3", "Open"))
        .with(page.draft_field(paste, Draft::Paste, ""))
        .with(
            el("div.row")
                .with(page.button("Open the text", Action::Open { name: "The pasted text".into(), text: pasted }))
                .with(file_picker(page, "Open a file"))
                .with(text("span.hint", "or drop a file on the page")),
        )
}

fn steps(page: &Page) -> El {
    let usages: Vec<String> = page.session.spec().verbs.iter().map(|verb| verb.usage()).collect();
    let help = format!("One step to a line: `{}`, `settle` or `repeat N: STEP; STEP`.", usages.join("`, `"));
    let draft = page.session.display.draft(Draft::Steps).unwrap_or_default();
    let lines = draft.split('\n').count();
    let numbers: String = (1..=lines).map(|number| format!("{number}\n")).collect();
    let field = el("textarea")
        .label("Steps")
        .set("wrap", "off")
        .flag("autofocus", true)
        .attr("rows", &(lines + 1).max(8).to_string());
    let editor = el("div.editor").with(text("pre", &numbers).set("aria-hidden", "true")).with(page.draft_field(
        field,
        Draft::Steps,
        "",
    ));
    el("div")
        .with(el("p.hint").prose(&help))
        .with(editor)
        .with(el("div.row").with(page.primary("Apply", Action::ApplyEditedSteps)))
}

fn calculator(page: &Page, form: &Calculator) -> El {
    let value = |field| page.session.display.draft(Draft::Calculator(field)).unwrap_or_default().to_owned();
    let fields = form.fields.iter().enumerate().map(|(index, &(label, placeholder))| {
        text("label", label).with(page.draft_field(
            el("input").set("placeholder", placeholder),
            Draft::Calculator(index),
            "",
        ))
    });
    let samples = form.samples.iter().enumerate().map(|(index, sample)| page.button(sample.0, Action::Sample(index)));
    let answer = match (form.work)(&(0..form.fields.len()).map(value).collect::<Vec<_>>()) {
        Err(cause) => el("div").with(text("p.bad", &format!("✕ {cause}"))),
        Ok(worked) => {
            let story = worked.story.map(|index| {
                page.button(
                    &format!("Open the run: {}", page.session.spec().stories[index].title),
                    Action::Story(index),
                )
            });
            let summary = el("div.box summary").with(el("p").prose(&worked.summary)).maybe(story);
            el("div").with(summary).with(el("div.answers").all(worked.reasons.iter().map(verdict::reason)))
        }
    };
    el("div.calculator")
        .with(text("p", form.intro))
        .with(el("div.row").all(samples))
        .with(el("div.form").all(fields))
        .with(answer.set("aria-live", "polite"))
}

fn about(page: &Page) -> El {
    let spec = page.session.spec();
    let terms = spec.glossary.iter().map(|(term, meaning)| el("div").with(text("dt", term)).with(text("dd", meaning)));
    el("div.about")
        .with(text(
            "p",
            &format!(
                "This is a model of {} ({}), not the real system. What holds here holds in the model.",
                spec.name, spec.report
            ),
        ))
        .with(text("h3", "Sources"))
        .with(el("ul").all(spec.sources.iter().map(|(label, address)| el("li").with(link(label, address)))))
        .with(text("h3", "What the model leaves out"))
        .with(el("ul").all(spec.simplified.iter().map(|limit| el("li").prose(limit))))
        .with(text("h3", "Words"))
        .with(el("dl.pairs").all(terms))
}

fn key_list() -> El {
    el("dl.pairs").all(
        keys::LIST
            .iter()
            .map(|(keys, effect)| el("div").with(el("dt").with(text("kbd", keys))).with(text("dd", effect))),
    )
}
