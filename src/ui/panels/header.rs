use super::el::{El, el, icon, text};
use super::page::Page;
use crate::engine::words::capitalised;
use crate::protocols::CATALOG;
use crate::ui::session::{Action, Dialog, Mode};

const LOGO: &str = "M8 0a8 8 0 1 0 0 16A8 8 0 0 0 8 0Zm1.3 2.2L8.5 6.8h3.2l-5 7 .8-4.6H4.3Z";
const HALF_MOON: &str = "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1Zm0 1.5a5.5 5.5 0 0 1 0 11Z";

pub fn header(page: &Page) -> El {
    let (session, site) = (page.session, page.around.site);
    let bar = el(if site { "header.bar" } else { "div.bar" });
    let keys = page.button("?", Action::Dialog(Some(Dialog::Keys))).label("Keys").set("title", "Keys (?)");
    if session.display.present {
        let title = text("h1.brand", &format!("{} · {}", session.spec().name, session.spec().headline));
        return bar.with(title).with(el("div.tools").with(keys).with(page.button("Exit", Action::Present(false))));
    }
    let brand = match site {
        true => page.on_click(el("button.brand").with(icon(LOGO)).text("Faultscope"), Action::Home),
        false => el("span.brand").with(icon(LOGO)).text(session.spec().name),
    };
    let protocols = CATALOG.0.iter().map(|&protocol| {
        page.choice(protocol.spec.name, !session.home && protocol.spec == session.spec(), Action::Protocol(protocol))
    });
    let modes = Mode::ALL.map(|mode| page.choice(&capitalised(mode.id()), mode == session.mode, Action::Mode(mode)));
    let theme = page.on_click(el("button").with(icon(HALF_MOON)), Action::Theme(!page.around.dark));
    let tools = el("div.tools")
        .maybe((!session.home).then(|| page.button("Share", Action::Dialog(Some(Dialog::Share)))))
        .maybe((!session.home).then(|| page.button("Present", Action::Present(true))))
        .maybe(site.then(|| theme.label("Dark theme").state("aria-pressed", page.around.dark)))
        .with(keys);
    bar.with(brand)
        .maybe(
            (site && !session.home)
                .then(|| text("h1.unseen", &format!("{}: {}", session.spec().name, session.spec().headline))),
        )
        .maybe(site.then(|| el("nav.protocols").label("Systems").all(protocols)))
        .maybe((!session.home).then(|| el("div.segments modes").set("role", "group").label("Mode").all(modes)))
        .with(tools)
}
