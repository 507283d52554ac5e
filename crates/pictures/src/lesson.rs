//! A lesson's slides, in its author's words.

use faultscope_engine::{Mood, Place, Problem, Run};
use faultscope_formats::lesson::{Beat, Lesson, Panel};
use faultscope_formats::prose;
use faultscope_protocols::draw;
use faultscope_scene::{Brief, Scene};

use crate::drawing::{Drawing, brief};
use crate::legend::{Legend, plain};
use crate::poster::Poster;
use crate::run::{player, slides};
use crate::slide::{Act, sampled};

/// A beat with more steps than this shows evenly spaced ones.
const MOST_STEPS: usize = 12;

/// The beat at `index`, on a poster of this width: as it ends, or with its steps played out.
pub fn act(lesson: &Lesson, index: usize, poster_width: i32, still: bool) -> Result<Act, Problem> {
    let beat = &lesson.beats[index];
    let mut player = player(&Run::new(lesson.scenario(index))?, beat.against)?;
    let width = Poster::pane_width(poster_width, player.sides().len());
    let start = if still || beat.challenge.is_some() { Place::END } else { lesson.start_of(index) };
    let positions = sampled(player.position_of(start), player.length(), MOST_STEPS);
    let mut slides = slides(&mut player, &positions, |run, position| scene(beat, run, position, width));

    let question = beat.question.as_ref().map(|question| question.text.as_str());
    let text = plain(&prose::parse(&format!("{}\n\n{}", beat.text, question.unwrap_or_default()), &[]));
    let flips = index > 0 && lesson.beats[index - 1].fixes != beat.fixes;
    let causes_its_ending = (!beat.steps.is_empty() || flips) && beat.question.is_none() && beat.challenge.is_none();
    let last = slides.len() - 1;
    for (number, slide) in slides.iter_mut().enumerate() {
        slide.counter = format!("Part {} of {}", index + 1, lesson.beats.len());
        if beat.other_side_leads() {
            slide.sides.reverse();
        }
        // Before and after keep the engine's verdicts, as the beat's words are about both.
        let [pane] = &mut slide.sides[..] else {
            slide.counter += &format!(": {}", beat.title);
            continue;
        };
        let mood = if causes_its_ending && number == last { pane.legend.mood } else { Mood::Calm };
        let fixes = pane.legend.fixes.clone();
        let (headline, text) = (beat.title.clone(), text.clone());
        let calm = Legend { fixes, mood: Mood::Calm, headline, text, told: String::new(), properties: Vec::new() };
        pane.legend = calm.clone().in_mood(mood);
        pane.legend_in_motion = calm;
    }
    Ok(Act { slides, width })
}

fn scene(beat: &Beat, run: &Run, position: usize, width: i32) -> Scene {
    if beat.parts.as_ref().is_some_and(Vec::is_empty) {
        let drawing = if beat.panel == Some(Panel::Sequence) { Drawing::Sequence } else { Drawing::Figure };
        return drawing.scene(run, position, width, false);
    }
    let brief = Brief { reasons: beat.question.is_none(), ..brief(width, beat.parts.clone()) };
    let mut scene = draw(&*run.replay().view(position), &brief);
    if let Some(part) = &beat.spotlight {
        scene.spotlight(part);
    }
    scene
}
