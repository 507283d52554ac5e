use faultscope_formats::lesson::{Choice, OPTIONS, Question};
use yew::prelude::*;

use crate::components::icon::{Glyph, Icon};
use crate::components::text_field::TextField;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub question: Option<Question>,
    pub on_change: Callback<Option<Question>>,
}

/// A beat's prediction. It always has a right answer, so that the talk can be saved at any time.
#[component]
pub fn QuestionEditor(Props { question, on_change }: &Props) -> Html {
    let Some(question) = question else {
        let first = Question {
            text: String::new(),
            options: vec![Choice { correct: true, ..Choice::default() }, Choice::default()],
        };
        return html! { <div class="row"><button onclick={on_change.reform(move |_| Some(first.clone()))}>{ "Add a prediction" }</button></div> };
    };
    let option = |(index, option): (usize, &Choice)| {
        let number = index + 1;
        let choose = edit(question, on_change, move |question, _: MouseEvent| {
            for (other, option) in question.options.iter_mut().enumerate() {
                option.correct = other == index;
            }
        });
        html! {
            <li>
                <button class="chip" aria-pressed={option.correct.to_string()} aria-label={format!("Answer {number} is right")} onclick={choose}>{ "Right" }</button>
                <TextField label={format!("Answer {number}")} text={option.text.clone()}
                    on_input={edit(question, on_change, move |question, text| question.options[index].text = text)} />
                if !option.correct && question.options.len() > *OPTIONS.start() {
                    <button class="quiet" aria-label={format!("Remove answer {number}")}
                        onclick={edit(question, on_change, move |question, _| drop(question.options.remove(index)))}>
                        <Icon glyph={Glyph::Close} />
                    </button>
                }
                <TextField class="why" label={format!("Why answer {number} is {}", if option.correct { "right" } else { "wrong" })} text={option.why.clone()}
                    on_input={edit(question, on_change, move |question, text| question.options[index].why = text)} />
            </li>
        }
    };
    html! {
        <div class="stack question-editor" role="group" aria-label="Prediction">
            <TextField label="Question" text={question.text.clone()} on_input={edit(question, on_change, |question, text| question.text = text)} />
            <ol class="stack">{ for question.options.iter().enumerate().map(option) }</ol>
            <div class="row">
                if question.options.len() < *OPTIONS.end() {
                    <button onclick={edit(question, on_change, |question, _| question.options.push(Choice::default()))}>{ "Add an answer" }</button>
                }
                <button class="quiet" onclick={on_change.reform(|_| None)}>{ "Remove the prediction" }</button>
            </div>
        </div>
    }
}

fn edit<T: 'static>(
    question: &Question,
    on_change: &Callback<Option<Question>>,
    change: impl Fn(&mut Question, T) + 'static,
) -> Callback<T> {
    let question = question.clone();
    on_change.reform(move |value| {
        let mut question = question.clone();
        change(&mut question, value);
        Some(question)
    })
}
