use faultscope_session::view::DetailsView;
use faultscope_session::{Action, Details};
use strum::VariantArray;
use yew::prelude::*;

use super::changes::Changes;
use super::chart::Chart;
use super::reason::ReasonCard;
use super::segments::Segments;
use super::sequence::Sequence;
use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub chosen: Details,
    pub view: DetailsView,
}

/// The reason, the sequence diagram or a chart.
#[component]
pub fn DetailTabs(Props { chosen, view }: &Props) -> Html {
    let dispatch = use_dispatch();
    let tabs: Vec<_> = Details::VARIANTS.iter().map(|&details| (details.to_string(), details)).collect();
    let panel = match view {
        DetailsView::Reason(reasons, changes) => html! {
            <>
                { for reasons.iter().map(|reason| html! { <ReasonCard reason={reason.clone()} /> }) }
                if reasons.is_empty() {
                    <p class="note">{ "When the system decides something, it is worked out here." }</p>
                }
                <Changes view={changes.clone()} />
            </>
        },
        DetailsView::Sequence(view) => html! { <Sequence view={*view} seeks=true /> },
        DetailsView::Chart(Some(view)) => {
            html! { <Chart view={view.clone()} on_choose={dispatch.with(Action::Chart)} /> }
        }
        DetailsView::Chart(None) => html! { <p class="note">{ "This model has no figure to chart." }</p> },
    };
    html! {
        <section class="details" aria-label="Details">
            <Segments<Details> class="tabs" label="Details" choices={tabs} chosen={*chosen} on_choose={dispatch.with(Action::Details)} />
            { panel }
        </section>
    }
}
