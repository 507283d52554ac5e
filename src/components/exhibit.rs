use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub code: AttrValue,
}

/// A few lines of code or of a log. One that has a remark after `// <-` or `# <-` stands out.
#[component]
pub fn Exhibit(props: &Props) -> Html {
    let line = |line: &str| {
        let marked = line.contains("// <-") || line.contains("# <-");
        html! { <span data-marked={marked.then_some("")}>{ format!("{line}\n") }</span> }
    };
    html! { <pre class="exhibit">{ for props.code.lines().map(line) }</pre> }
}
