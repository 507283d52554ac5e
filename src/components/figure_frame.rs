use std::rc::Rc;

use faultscope_engine::Fixes;
use faultscope_session::Action;
use faultscope_session::view::FigureView;
use yew::prelude::*;

use super::prose::Prose;
use super::segments::Segments;
use super::stage::Stage;
use super::stepper::Stepper;
use super::verdict::VerdictBox;
use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<FigureView>,
    /// The way to the full tool.
    #[prop_or_default]
    pub children: Html,
}

/// A title, the picture, a caption, a stepper and one before/after switch.
#[component]
pub fn FigureFrame(Props { view, children }: &Props) -> Html {
    let dispatch = use_dispatch();
    let switch = view.switch.clone().map(|(choices, chosen)| {
        let on_choose = dispatch.with(Action::SwitchFixes);
        html! { <Segments<Fixes> label="Fixes" {choices} {chosen} {on_choose} /> }
    });
    html! {
        <figure class="figure">
            <header><h2 title={view.title.clone()}>{ &view.title }</h2>{ switch }</header>
            <Stage view={view.stage.clone()} />
            <div class="words" tabindex="-1">
                if let Some(beat) = &view.beat {
                    <div role="status" data-mood={<&str>::from(beat.mood)}>
                        <div class="judged"><strong>{ format!("{}. ", beat.headline) }</strong><Prose blocks={beat.text.clone()} inline=true /></div>
                    </div>
                } else {
                    <VerdictBox verdict={view.verdict.clone()} />
                }
            </div>
            <footer>
                <Stepper position={view.position} length={view.length} playing={view.playing} by_beats={view.beat.is_some()} />
                { children.clone() }
            </footer>
        </figure>
    }
}
