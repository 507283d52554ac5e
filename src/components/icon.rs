use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Logo,
    Back,
    Forward,
    Play,
    Pause,
    Replay,
    Close,
    More,
    Down,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub glyph: Glyph,
}

#[component]
pub fn Icon(props: &Props) -> Html {
    let path = match props.glyph {
        Glyph::Logo => "M8 0a8 8 0 1 0 0 16A8 8 0 0 0 8 0Zm1.3 2.2L8.5 6.8h3.2l-5 7 .8-4.6H4.3Z",
        Glyph::Back => "M10.5 2l1.4 1.4L7.3 8l4.6 4.6-1.4 1.4-6-6Z",
        Glyph::Forward => "M5.5 2 4.1 3.4 8.7 8l-4.6 4.6L5.5 14l6-6Z",
        Glyph::Play => "M4 2l10 6-10 6Z",
        Glyph::Pause => "M3 2h4v12H3Zm6 0h4v12H9Z",
        Glyph::Replay => "M8 2.5V0L4 3.5 8 7V4.3A4.5 4.5 0 1 1 3.5 8.8H1.7A6.3 6.3 0 1 0 8 2.5Z",
        Glyph::Close => "M3.4 2 8 6.6 12.6 2 14 3.4 9.4 8l4.6 4.6-1.4 1.4L8 9.4 3.4 14 2 12.6 6.6 8 2 3.4Z",
        Glyph::More => "M1 6.5h3v3H1Zm5.5 0h3v3h-3ZM12 6.5h3v3h-3Z",
        Glyph::Down => "M3 6.2 4.2 5 8 8.8 11.8 5 13 6.2l-5 5Z",
    };
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}
