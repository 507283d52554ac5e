//! "Try your own numbers": the model's check, run on barriers from a real log.

use faultscope_engine::Fixes;
use super::checker::{Decision, Fix, Question, can_push};
use super::reasons::worked;
use super::spec::CASCADE_STORY;
use faultscope_engine::spec::{Calculator, Worked};
use faultscope_engine::{Set, words};

pub const CALCULATOR: Calculator = Calculator {
    title: "Try your own numbers",
    intro: "Paste a region's barriers as HBase logs them, and the sequence id of the entry that its reader is stuck on.",
    fields: &[("Barriers", "barriers=[2, 5, 6]"), ("Entry id", "6"), ("Pushed id, if known", "not known")],
    samples: &[
        (
            "The report's production sample",
            &[
                "barriers=[862629162, 862681720, 862703835, 862704390, 862758946, 862759989, 862760093]",
                "862704391",
                "",
            ],
        ),
        ("The report's example", &["barriers=[2, 5, 6]", "6", "4"]),
    ],
    work,
};

fn work(fields: &[String]) -> Result<Worked, String> {
    let barriers = read_barriers(&fields[0])?;
    let id = read_id("Entry id", &fields[1])?;
    let pushed = (!fields[2].trim().is_empty()).then(|| read_id("Pushed id", &fields[2])).transpose()?;
    let question =
        Question { barriers: &barriers, id, pushed: pushed.unwrap_or(0), follows_last: false, opening: false };
    let under = |title: &str, fixes: Fixes| worked(title.into(), &barriers, id, pushed, &can_push(question, fixes));
    let mut reasons = vec![under("No fix", Set::EMPTY)];
    reasons.extend(Fix::ALL.map(|fix| under(fix.id(), fix.alone())));
    let (summary, story) = summarise(question, pushed.is_some());
    Ok(Worked { summary, reasons, story })
}

fn summarise(question: Question, knows_pushed: bool) -> (String, Option<usize>) {
    let id = question.id;
    let Decision { previous: Some((start, end)), needs: Some(needs), exact_hit, hold, .. } =
        can_push(question, Set::EMPTY)
    else {
        return (format!("Entry {id} has no previous range, so the check does not hold it up."), None);
    };
    if knows_pushed && hold.is_none() {
        return (
            format!("Entry {id} needs `pushed` ≥ {needs}, and that is reached: the check does not hold it up."),
            None,
        );
    }
    let waits = format!("Entry {id} waits until `pushed` ≥ {needs}.");
    let width = end - start;
    if can_push(question, Fix::SkipEmptyRange.alone()).fix.is_some() {
        let cause = format!("It is a barrier, and the range [{start}, {end}) holds only an openSeqNum");
        (format!("{waits} {cause}: this is the report's bug, and the report's fix applies."), Some(0))
    } else if exact_hit {
        let cause =
            format!("It is a barrier, but the range before it is {width} wide, so the report's fix does not apply");
        (format!("{waits} {cause}. A crash after a flush, or during an open, leaves this shape."), None)
    } else {
        let cause = format!(
            "The report's fix does not apply: the entry is not a barrier, and the range before it is {width} wide"
        );
        let cascade = "The cascade leaves this shape, with that range stuck behind another region's entry. \
                       The fix then helps only if that root is a gap of 1; these numbers cannot tell";
        (format!("{waits} {cause}. {cascade}."), Some(CASCADE_STORY))
    }
}

/// Takes a bare list, or the one after `barriers=` in a whole log line.
fn read_barriers(text: &str) -> Result<Vec<u64>, String> {
    let text = text.to_ascii_lowercase();
    let list = text.rsplit_once("barriers").map_or(&*text, |(_, rest)| rest.trim_start_matches(['=', ':', ' ']));
    let list = list.split_once('[').map_or(list, |(_, rest)| rest.split(']').next().unwrap_or_default());
    let mut barriers: Vec<u64> = Vec::new();
    for (number, word) in (1..).zip(list.split([',', ' ', '\t', '\n', '\r']).filter(|word| !word.is_empty())) {
        let barrier = read_id(&format!("Barriers, item {number}"), word)?;
        match barriers.last() {
            Some(&last) if barrier < last => {
                return Err(format!("Barriers, item {number}: {barrier} comes after {last}, but barriers must rise"));
            }
            Some(&last) if barrier == last => {}
            _ => barriers.push(barrier),
        }
    }
    if barriers.is_empty() { Err("Barriers: give at least one, as in barriers=[2, 5, 6]".into()) } else { Ok(barriers) }
}

fn read_id(place: &str, text: &str) -> Result<u64, String> {
    match text.trim() {
        "" => Err(format!("{place}: give a number")),
        text => words::decimal(text)
            .ok_or_else(|| format!("{place}: {} is not a whole number from 0 to {}", words::quoted(text), u64::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn try_numbers(fields: [&str; 3]) -> Result<Worked, String> {
        work(&fields.map(String::from))
    }

    #[test]
    fn the_production_sample_is_out_of_the_fixs_reach() {
        let worked = try_numbers(CALCULATOR.samples[0].1.try_into().unwrap()).unwrap();
        assert!(worked.summary.contains("≥ 862704389") && worked.summary.contains("does not apply"));
        assert!(worked.summary.contains("555 wide"));
        assert!(super::super::spec::SPEC.stories[worked.story.unwrap()].title.contains("cascade"));
    }

    #[test]
    fn each_fix_gets_its_own_answer_on_64_bit_ids() {
        let log = "12:00 DEBUG [reader] barriers=[2, 18446744073709551614, 18446744073709551615], state=OPEN";
        let worked = try_numbers([log, "18446744073709551615", "18446744073709551613"]).unwrap();
        let passed: Vec<_> = worked.reasons.iter().map(|reason| reason.rows.last().unwrap().passed.unwrap()).collect();
        assert_eq!(passed, [false, true, true, true, true]);
    }

    #[test]
    fn bad_numbers_name_their_field() {
        let error = |fields| try_numbers(fields).err().unwrap();
        assert!(error(["[2, x]", "6", ""]).starts_with("Barriers, item 2: \"x\""));
        assert!(error(["[5, 2]", "6", ""]).contains("must rise"));
        assert!(error(["[2]", "18446744073709551616", ""]).starts_with("Entry id"));
        assert!(error(["[2]", "3", "-1"]).starts_with("Pushed id"));
    }
}
