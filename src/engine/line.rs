//! The text of a step: one protocol step, `settle`, or `repeat`.

use std::fmt::{self, Display};
use std::str::SplitWhitespace;

use super::spec::Verb;
use super::{MAX_STEPS, Protocol, words};

/// A written step. A plain step is a `repeat` of one round, written without the prefix.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<Step> {
    pub rounds: Option<usize>,
    /// `None` stands for `settle`.
    pub body: Vec<Option<Step>>,
}

impl<Step> Line<Step> {
    pub fn parse<P: Protocol<Step = Step>>(rules: &P, text: &str) -> Result<Line<Step>, String> {
        let text = words::folded(text);
        let (rounds, parts) = split_repeat(&text)?;
        let body = parts.into_iter().map(|part| parse_step(rules, part)).collect::<Result<_, _>>()?;
        Ok(Line { rounds, body })
    }
}

impl<Step: Display> Display for Line<Step> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(rounds) = self.rounds {
            write!(f, "repeat {rounds}: ")?;
        }
        for (index, step) in self.body.iter().enumerate() {
            f.write_str(if index > 0 { "; " } else { "" })?;
            match step {
                Some(step) => step.fmt(f)?,
                None => f.write_str("settle")?,
            }
        }
        Ok(())
    }
}

pub(super) fn too_many_steps() -> String {
    let limit = words::grouped(MAX_STEPS as u64);
    format!("the run would pass the limit of {limit} steps, with repeat and settle unrolled")
}

/// The rounds of a `repeat` and its steps, or no rounds and the one step.
pub(super) fn split_repeat(text: &str) -> Result<(Option<usize>, Vec<&str>), String> {
    const USAGE: &str = "write it as \"repeat N: STEP; STEP\"";
    let Some(rest) = text.strip_prefix("repeat").filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
    else {
        return Ok((None, vec![text]));
    };
    let (count, body) = rest.split_once(':').ok_or_else(|| format!("repeat has no colon; {USAGE}"))?;
    let count = count.trim();
    let all_digits = !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit());
    let rounds = if all_digits { count.parse().unwrap_or(usize::MAX) } else { 0 };
    if rounds == 0 {
        return Err(format!("repeat needs a whole number of at least 1, not {}; {USAGE}", words::quoted(count)));
    }
    let parts: Vec<&str> = body.split(';').filter(|part| !part.trim().is_empty()).collect();
    match rounds.saturating_mul(parts.len()) {
        0 => Err(format!("repeat needs at least one step; {USAGE}")),
        1..=MAX_STEPS => Ok((Some(rounds), parts)),
        _ => Err(too_many_steps()),
    }
}

fn parse_step<P: Protocol>(rules: &P, text: &str) -> Result<Option<P::Step>, String> {
    let Some(mut args) = Args::after_verb(P::SPEC.verbs, text)? else { return Ok(None) };
    let step = rules.parse(args.verb.name, &mut args)?;
    args.finish()?;
    Ok(Some(step))
}

/// The words after a step's verb, in lower case.
pub struct Args<'a> {
    verb: &'static Verb,
    rest: SplitWhitespace<'a>,
}

impl<'a> Args<'a> {
    /// `None` for `settle`.
    fn after_verb(verbs: &'static [Verb], text: &'a str) -> Result<Option<Args<'a>>, String> {
        let mut rest = text.split_whitespace();
        let name = rest.next().ok_or("the step is empty")?;
        match (name, verbs.iter().find(|verb| verb.name == name)) {
            (_, Some(verb)) => Ok(Some(Args { verb, rest })),
            ("settle", _) if rest.next().is_none() => Ok(None),
            ("settle", _) => Err("settle takes no arguments; write it as \"settle\"".into()),
            ("repeat", _) => Err("a repeat cannot hold another repeat".into()),
            _ => {
                let known: Vec<&str> = verbs.iter().map(|verb| verb.name).chain(["settle", "repeat"]).collect();
                Err(words::unknown("step", name, &known))
            }
        }
    }

    /// The next word, whatever it is.
    pub fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.rest.next().ok_or_else(|| format!("the {what} is missing; write it as \"{}\"", self.verb.usage()))
    }

    /// The index of the next word among `names`.
    pub fn one_of(&mut self, what: &str, names: &[&str]) -> Result<usize, String> {
        words::find(what, self.word(what)?, names)
    }

    fn finish(mut self) -> Result<(), String> {
        self.rest.next().map_or(Ok(()), |extra| {
            Err(format!("{} is one word too many; write it as \"{}\"", words::quoted(extra), self.verb.usage()))
        })
    }
}
