//! Check mode: the search of the present setup, and the fix matrix.

use super::el::{El, el, text};
use super::page::Page;
use super::{fixes, setup};
use crate::engine::search::{Finding, Limits};
use crate::engine::spec::Setup;
use crate::engine::words::{count, grouped};
use crate::ui::job::{Status, Ticket};
use crate::ui::session::Action;

pub fn check(page: &Page) -> El {
    let left = el("div.column left").with(fixes::fixes(page, page.left()));
    let right =
        el("div.column right").with(bounds(page)).with(page.panel("config", "Config").with(setup::settings(page)));
    el("div.workbench").with(left).with(el("div.column centre").with(result(page)).with(matrix(page))).with(right)
}

fn bounds(page: &Page) -> El {
    let session = page.session;
    let scopes = session.spec().scopes.iter().enumerate().map(|(index, scope)| (Some(index), scope.label));
    let scope = |(scope, label)| {
        let (config, bounds) = session.scope(scope);
        page.choice(
            label,
            bounds == session.bounds && config.same_values(&session.run.scenario().config),
            Action::Scope(scope),
        )
    };
    let field = |(key, cap): (&'static str, u8)| {
        let input = setup::number_field(&cap.to_string(), 0, u8::MAX.into()).set("name", key);
        el("label")
            .with(text("code", key))
            .with(page.on_change(input, Box::new(move |value| Action::Bound(key, value))))
    };
    let Limits { states, megabytes } = Limits::DEFAULT;
    let hint = format!(
        "How often the search may take each kind of step. It gives up at {} or {megabytes} MB.",
        count(states as u64, "state")
    );
    page.panel("bounds", "Bounds")
        .with(
            el("div.segments")
                .set("role", "group")
                .label("Scope")
                .all([(None, "Defaults")].into_iter().chain(scopes).map(scope)),
        )
        .with(el("div.fields").all(session.bounds.pairs().into_iter().map(field)))
        .with(text("p.hint", &hint))
}

fn is_pending(ticket: Option<&Ticket>) -> bool {
    ticket.is_some_and(|ticket| ticket.status == Status::Pending)
}

fn searched(ticket: &Ticket) -> String {
    // A search that ends on its last trace has not yet counted that level.
    let traces = ticket.report.properties.iter().filter_map(|finding| Some(finding.trace.as_ref()?.len() as u64));
    let depth = traces.fold(ticket.report.depth, u64::max);
    format!("{}, {} deep", count(ticket.report.states, "state"), count(depth, "step"))
}

/// The progress of "Break it from here", a hint or a judgement.
pub fn errand_progress(page: &Page) -> Option<El> {
    let ticket = page.session.jobs.get(&page.session.errand.as_ref()?.1)?;
    Some(text("span.hint busy", &format!("Searching: {}", searched(ticket))))
}

fn result(page: &Page) -> El {
    let session = page.session;
    let (spec, scenario) = (session.spec(), session.run.scenario());
    let ticket = session.jobs.get(&session.check_job());
    let (state, status) = match ticket.map(|ticket| (ticket, &ticket.status)) {
        None => ("idle", "Not searched yet under this setup.".to_owned()),
        Some((ticket, Status::Pending)) => ("running", format!("Searching: {}", searched(ticket))),
        Some((ticket, Status::Cancelled)) => {
            ("cancelled", format!("Cancelled after {}. This is not a pass.", searched(ticket)))
        }
        Some((_, Status::Failed(cause))) => ("failed", format!("The search failed: {cause}")),
        Some((ticket, Status::Finished)) => match &ticket.report.limit {
            Some(limit) => {
                ("cut-short", format!("Cut short at the limit of {limit}. This is not a pass; lower the bounds."))
            }
            None => ("done", format!("Searched {}.", searched(ticket))),
        },
    };
    let button = match ticket.map(|ticket| &ticket.status) {
        Some(Status::Pending) => Some(page.button("Cancel", Action::CancelSearches)),
        Some(Status::Finished) => None,
        _ => Some(page.primary("Run the check", Action::Check)),
    };
    let rows = spec.properties.iter().enumerate().map(|(index, property)| {
        let row = el("li").set("data-property", property.id);
        let name = el("strong").prose(property.label);
        let (state, sign, said, trace) =
            match ticket.and_then(|ticket| Some((ticket, ticket.report.properties.get(index)?))) {
                Some((_, Finding { trace: Some(trace), .. })) => (
                    "fails",
                    "✕",
                    format!("Fails. A shortest run takes {}:", count(trace.len() as u64, "step")),
                    Some(trace),
                ),
                Some((ticket, Finding { holds: Some(true), .. })) => (
                    "holds",
                    "✓",
                    format!("Holds in all {} within these bounds.", count(ticket.report.states, "state")),
                    None,
                ),
                _ => ("open", "?", "Undecided.".to_owned(), None),
            };
        let steps = trace.map(|trace| {
            el("ol.trace").all(trace.iter().map(|step| text("li", step).set("data-kind", spec.kind_of(step).name())))
        });
        row.set("data-state", state)
            .with(text("span.sign", sign).set("aria-hidden", "true"))
            .with(el("div").with(el("p").with(name).text(" ").with(text("span.hint", &said))).maybe(steps))
            .maybe(trace.map(|_| page.button("Open in Play", Action::OpenTrace(None, index))))
    });
    let setup = format!("Fixes: {}. Bounds: {}.", spec.fix_summary(scenario.fixes), session.bounds.summary());
    el("section.card result")
        .set("data-status", state)
        .with(el("div.card-head").with(text("h2.title", "Does any order of events break it?")).maybe(button))
        .with(text("p.hint", &setup))
        .with(el("ul.findings").all(rows))
        .with(
            text(if is_pending(ticket) { "p.status busy" } else { "p.status" }, &status)
                .set("aria-live", if is_pending(ticket) { "off" } else { "polite" }),
        )
}

fn matrix(page: &Page) -> El {
    let session = page.session;
    let spec = session.spec();
    let tickets: Vec<_> = spec.findings.iter().map(|row| session.jobs.get(&session.row_job(row))).collect();
    let pending = tickets.iter().any(|&ticket| is_pending(ticket));
    let filled = tickets.iter().all(|ticket| ticket.is_some_and(|ticket| ticket.status == Status::Finished));
    let button = if pending {
        page.button("Stop", Action::CancelSearches)
    } else {
        page.button("Fill the matrix", Action::Matrix)
    };
    let heading = |label: &str| text("th", label).set("scope", "col");
    let head = el("tr")
        .with(heading("Fixes"))
        .all(spec.properties.iter().map(|property| heading(property.id).set("title", property.label)))
        .with(heading("states"));
    let rows = spec
        .findings
        .iter()
        .zip(tickets)
        .enumerate()
        .map(|(index, (row, ticket))| matrix_row(page, index, row, ticket));
    let hint = "A number is the length of a shortest run that breaks the property; press it to open that run. \
                \"Holds\" means in every state within the bounds and config on this page, as each row amends them.";
    el("section.card matrix")
        .state("data-filled", filled)
        .with(el("div.card-head").with(text("h2.title", "The fix matrix")).maybe((!filled).then_some(button)))
        .with(text("p.hint", hint))
        .with(el("table").with(el("thead").with(head)).with(el("tbody").all(rows)))
}

fn matrix_row(page: &Page, index: usize, row: &Setup, ticket: Option<&Ticket>) -> El {
    let spec = page.session.spec();
    let changes = row
        .config
        .iter()
        .map(|(key, value)| format!("{key}={value}"))
        .chain(row.bounds.iter().map(|(key, cap)| format!("{key}={cap}")));
    let detail = row.fixes.iter().map(|&id| id.to_owned()).chain(changes).collect::<Vec<_>>().join(", ");
    let cell = |(property, about): (usize, &crate::engine::spec::Property)| {
        let cell = el("td").set("data-label", about.id);
        match ticket.and_then(|ticket| ticket.report.properties.get(property)) {
            Some(Finding { trace: Some(trace), .. }) => {
                let name =
                    format!("{}: {} fails in {}. Open the run", row.label, about.id, count(trace.len() as u64, "step"));
                cell.set("data-state", "fails").with(
                    page.button(&format!("✕ {}", trace.len()), Action::OpenTrace(Some(index), property)).label(&name),
                )
            }
            Some(Finding { holds: Some(true), .. }) => cell.set("data-state", "holds").text("✓ holds"),
            _ => cell.set("data-state", "open").text(match ticket.map(|ticket| &ticket.status) {
                Some(Status::Pending) => "…",
                Some(Status::Finished) => "cut short",
                _ => "not run",
            }),
        }
    };
    let states =
        ticket.map(|ticket| ticket.report.states).filter(|&states| states > 0).map(grouped).unwrap_or_default();
    el("tr")
        .flag("data-chosen", page.session.row_job(row) == page.session.check_job())
        .with(el("th").set("scope", "row").prose(row.label).with(text("span.hint", &detail)))
        .all(spec.properties.iter().enumerate().map(cell))
        .with(text("td.states", &states).set("data-label", "states"))
}
