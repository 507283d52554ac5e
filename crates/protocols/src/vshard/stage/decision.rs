//! A decision as a large sum: what one replicaset has, what it is told, and what it makes of the two.

use faultscope_engine::{Last, Protocol, Tone};
use faultscope_scene::Look;

use super::calls::reply;
use super::picture::Picture;
use crate::tiles::{Sum, Term, Tile};
use crate::vshard::model::decision::{Decision, Ground, Receipt, Rejection, Ruling};
use crate::vshard::model::outcome::Outcome;
use crate::vshard::model::record::{Generation, Record};
use crate::vshard::model::step::Step;
use crate::vshard::words::statuses;

pub fn draw(picture: &mut Picture) {
    let Some(area) = picture.layout.decision else { return };
    sum(picture).draw(&mut picture.scene, "decision", area);
    picture.scene.part("decision", area);
}

/// The decision of the last step; or else the one that is due, with its verdict open; or else the latest.
fn sum(picture: &Picture) -> Sum {
    let Picture { rules, state, .. } = *picture;
    let due = state.ids().find(|&rs| rules.check(state, Step::Recover(rs)).is_ok()).map(|rs| rules.rule(state, rs));
    let just_ruled = matches!(picture.moment.last, Last::Took(_, Outcome::Recovered(_)));
    let refused = picture.receipt().filter(|receipt| receipt.rejection.is_some());
    let latest = state.decision.filter(|_| picture.brief.reasons);
    match (picture.ruling, latest) {
        (_, Some(_)) if let Some(receipt) = refused => of_receipt(picture, &receipt),
        (Some(ruling), _) if just_ruled || due.is_none() => of_ruling(picture, &ruling),
        _ if let Some(ruling) = due => {
            let mut sum = of_ruling(picture, &ruling);
            sum.terms[2] = unknown(format!("so {} becomes", ruling.asker));
            sum
        }
        (_, Some(Decision::Receipt(receipt))) => of_receipt(picture, &receipt),
        _ => Sum {
            terms: ["its record", "the answer", "the verdict"].map(String::from).map(unknown),
            signs: ["+", "→"],
        },
    }
}

fn unknown(caption: String) -> Term {
    Term { tile: Tile::new("?", Look::Dashed, Tone::Muted), caption }
}

fn record(picture: &Picture, record: Option<Record>, caption: String) -> Term {
    let tile = match record {
        Some(Record { status, .. }) => {
            Tile::new(picture.rules.summary(record), Look::Wash, statuses::tone(status)).or_title(status)
        }
        None => Tile::new("no record", Look::Dashed, Tone::Plain),
    };
    Term { tile, caption }
}

fn version(generation: Generation, caption: String) -> Term {
    Term { tile: Tile::new(generation, Look::Outline, Tone::Plain), caption }
}

fn of_ruling(picture: &Picture, ruling: &Ruling) -> Sum {
    let Ruling { asker, witness, record: own, .. } = *ruling;
    let (has, answers) = (format!("{asker}'s record"), format!("{witness}'s answer"));
    let tone = picture.tone_of(ruling);
    let verdict = match ruling.verdict {
        Some(status) => Term { tile: Tile::new(status, Look::Solid, tone), caption: format!("so {asker} becomes") },
        None => Term { tile: Tile::new("wait", Look::Solid, tone), caption: format!("{asker} cannot decide") },
    };
    let (own_term, their_term, [sign, mirrored]) = match (ruling.ground, ruling.answer) {
        (Ground::Newer, Some(theirs)) => {
            (version(own.generation, has), version(theirs.generation, answers), ["<", ">"])
        }
        (Ground::Older, Some(theirs)) => {
            (version(own.generation, has), version(theirs.generation, answers), [">", "<"])
        }
        (Ground::Down | Ground::Transferring, _) => {
            let silence = Term { tile: Tile::new(reply(picture, ruling), Look::Dashed, Tone::Plain), caption: answers };
            (record(picture, Some(own), has), silence, ["+"; 2])
        }
        (_, answer) => (record(picture, Some(own), has), record(picture, answer, answers), ["+"; 2]),
    };
    // The terms stand in the order of the cards above them.
    if asker < witness {
        Sum { terms: [own_term, their_term, verdict], signs: [sign, "→"] }
    } else {
        Sum { terms: [their_term, own_term, verdict], signs: [mirrored, "→"] }
    }
}

fn of_receipt(picture: &Picture, receipt: &Receipt) -> Sum {
    let Receipt { message, found, rejection, .. } = *receipt;
    let to = message.id.to();
    let (has, kind) = (format!("{to}'s record"), if receipt.stray { "the stray" } else { "the message" }.to_owned());
    let verdict = |word, tone| Term { tile: Tile::new(word, Look::Solid, tone), caption: format!("by {to}") };
    if let (Some(Rejection::OtherGeneration), Some(own)) = (rejection, found) {
        let terms = [version(own.generation, has), version(message.generation, kind), verdict("refused", Tone::Good)];
        return Sum { terms, signs: ["≠", "→"] };
    }
    let tile = Tile::new(picture.cargo(message), Look::Wash, Tone::Warn).or_title(message.id.part());
    let verdict = verdict(if rejection.is_some() { "refused" } else { "accepted" }, Tone::Warn);
    Sum { terms: [record(picture, found, has), Term { tile, caption: kind }, verdict], signs: ["+", "→"] }
}
