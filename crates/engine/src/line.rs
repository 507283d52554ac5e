//! The text of a step: one protocol step, `settle`, or `repeat`.

use crate::args::Args;
use crate::error::StepError;
use crate::limits::MAX_STEPS;
use crate::protocol::Protocol;
use crate::spec::lookup::Spec;
use crate::words::{self, UnknownName};

/// A written step. A plain step is a `repeat` of one round, written without the prefix.
pub struct Line<P: Protocol> {
    pub rounds: Option<usize>,
    /// `None` stands for `settle`.
    pub body: Vec<Option<P::Step>>,
}

impl<P: Protocol> Line<P> {
    pub fn parse(spec: &Spec, rules: &P, text: &str) -> Result<Line<P>, StepError> {
        let text = words::folded(text);
        let (rounds, parts) = split_repeat(&text)?;
        let body = parts.into_iter().map(|part| parse_step(spec, rules, part)).collect::<Result<_, _>>()?;
        Ok(Line { rounds, body })
    }

    /// Its plain spelling.
    pub fn text(&self, rules: &P) -> String {
        let body: Vec<String> = self.body.iter().map(|&step| step_text(rules, step)).collect();
        match self.rounds {
            Some(rounds) => format!("repeat {rounds}: {}", body.join("; ")),
            None => body.concat(),
        }
    }
}

pub fn step_text<P: Protocol>(rules: &P, step: Option<P::Step>) -> String {
    step.map_or_else(|| "settle".into(), |step| rules.step_text(step))
}

/// The rounds of a `repeat` and its steps, or no rounds and the one step.
pub fn split_repeat(text: &str) -> Result<(Option<usize>, Vec<&str>), StepError> {
    let Some(rest) = text.strip_prefix("repeat").filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
    else {
        return Ok((None, vec![text]));
    };
    let (count, body) = rest.split_once(':').ok_or(StepError::RepeatColon)?;
    let count = count.trim();
    let all_digits = !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit());
    let rounds = if all_digits { count.parse().unwrap_or(usize::MAX) } else { 0 };
    if rounds == 0 {
        return Err(StepError::RepeatCount(count.into()));
    }
    let parts: Vec<&str> = body.split(';').filter(|part| !part.trim().is_empty()).collect();
    match rounds.saturating_mul(parts.len()) {
        0 => Err(StepError::RepeatEmpty),
        1..=MAX_STEPS => Ok((Some(rounds), parts)),
        _ => Err(StepError::TooManySteps),
    }
}

fn parse_step<P: Protocol>(spec: &Spec, rules: &P, text: &str) -> Result<Option<P::Step>, StepError> {
    let mut rest = text.split_whitespace();
    let name = rest.next().ok_or(StepError::Empty)?;
    match (name, spec.verbs.iter().find(|verb| verb.name == name)) {
        (_, Some(verb)) => {
            let mut args = Args::new(verb, rest);
            let step = rules.parse(name, &mut args)?;
            args.finish()?;
            Ok(Some(step))
        }
        ("settle", _) if rest.next().is_none() => Ok(None),
        ("settle", _) => Err(StepError::SettleArguments),
        ("repeat", _) => Err(StepError::RepeatNested),
        _ => {
            let known: Vec<&str> = spec.verbs.iter().map(|verb| &*verb.name).chain(["settle", "repeat"]).collect();
            Err(UnknownName::new("step", name, &known).into())
        }
    }
}
