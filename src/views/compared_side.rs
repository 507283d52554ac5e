use faultscope_session::Action;
use faultscope_session::view::SideView;
use yew::prelude::*;

use crate::components::fixes::FixPanel;
use crate::components::icon::{Glyph, Icon};
use crate::components::menu::Menu;
use crate::components::reason::ReasonCard;
use crate::components::stage::Stage;
use crate::components::verdict::VerdictBox;
use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: SideView,
}

#[component]
pub fn ComparedSide(Props { view }: &Props) -> Html {
    let (dispatch, side, summary) = (use_dispatch(), view.fixes.side, &view.fixes.summary);
    let (letter, other) = (side.letter(), side.opposite().letter());
    html! {
        <section class="side" data-side={letter} aria-label={format!("Side {letter}")}>
            <header>
                <h2 class="letter">{ letter }</h2>
                <Menu sticky=true label={format!("Fixes of {letter}: {summary}")} button={html! { <><span>{ summary }</span><Icon glyph={Glyph::Down} /></> }}>
                    <FixPanel view={view.fixes.clone()} />
                </Menu>
                <button onclick={dispatch.on(Action::BreakOnly(side))}>{ format!("Find a run that breaks {letter} but not {other}") }</button>
            </header>
            <VerdictBox verdict={view.judgement.verdict.clone()} remark={view.judgement.remark.clone()} />
            <Stage view={view.stage.clone()} />
            <div class="card decision">
                if let Some(reason) = view.judgement.reasons.first() {
                    <ReasonCard reason={reason.clone()} />
                }
            </div>
        </section>
    }
}
