//! The leak and the compare-and-set, each as a large sum.

use faultscope_engine::Tone;
use faultscope_engine::words::grouped;
use faultscope_scene::Look;

use super::picture::Picture;
use crate::pulsar::model::op::Phase;
use crate::pulsar::model::outcome::ClaimResult;
use crate::pulsar::model::setup::Fix;
use crate::pulsar::model::step::{CheckLine, Step};
use crate::tiles::{Sum, Term, Tile};

pub fn draw(picture: &mut Picture) {
    if let Some(area) = picture.layout.leak {
        leak(picture).draw(&mut picture.scene, "leak", area);
        picture.scene.part("leak", area);
    }
    if let Some(area) = picture.layout.claim {
        claim(picture).draw(&mut picture.scene, "claim", area);
        picture.scene.part("claim", area);
    }
}

fn term(value: impl ToString, look: Look, tone: Tone, caption: impl Into<String>) -> Term {
    Term { tile: Tile::new(value, look, tone), caption: caption.into() }
}

fn leak(picture: &Picture) -> Sum {
    let (queued, left_behind) = (picture.state.queued, picture.state.left_behind());
    let tone = match (left_behind, queued) {
        (0, _) => Tone::Good,
        (_, 1) => Tone::Warn,
        _ => Tone::Bad,
    };
    let terms = [
        term(grouped(queued.into()), Look::Outline, Tone::Plain, "in the queue"),
        term(queued - left_behind, Look::Wash, Tone::Accent, "for a parked read"),
        term(grouped(left_behind.into()), Look::Solid, tone, "left behind"),
    ];
    Sum { terms, signs: ["−", "="] }
}

/// The compare-and-set that the next check would make, with its result open; or else the latest.
fn claim(picture: &Picture) -> Sum {
    let state = picture.state;
    let just_claimed = matches!(picture.took(), Some((Step::Check(CheckLine::Claim), _)));
    let due = state.running.map(|running| running.check).or(state.timers.front().copied()).filter(|_| !just_claimed);
    let unknown = |caption| term("?", Look::Dashed, Tone::Muted, caption);
    let (check, found, result) = match (due, state.recent.claim) {
        (Some(check), _) => (check, state.op_in(Phase::Waiting), None),
        (None, Some(claim)) => (claim.check, claim.found, Some(claim.result).filter(|_| picture.brief.reasons)),
        (None, None) => {
            return Sum { terms: ["the check holds", "parked", "the check"].map(unknown), signs: ["=", "→"] };
        }
    };
    let verdict = match result {
        None => unknown("the check"),
        Some(ClaimResult::Won) => term("starts", Look::Solid, Tone::Good, "its own read"),
        Some(ClaimResult::WonStale) => term("starts", Look::Solid, Tone::Bad, "another's read"),
        Some(ClaimResult::NothingParked) => term("ends", Look::Solid, Tone::Accent, "with no read"),
        Some(ClaimResult::OtherObject | ClaimResult::OtherId) => {
            term("leaves", Look::Solid, Tone::Good, "another's read")
        }
    };
    let plain = |value: String, caption: String| term(value, Look::Outline, Tone::Plain, caption);
    let (held, parked, same) = match found {
        Some(op) if picture.rules.has(Fix::OpId) => (
            plain(check.id.to_string(), format!("the check's {}", check.object)),
            plain(op.id.to_string(), format!("the parked {}", op.object)),
            op.id == check.id,
        ),
        Some(op) => (
            plain(check.object.to_string(), format!("the check's, from {}", check.id)),
            plain(op.object.to_string(), format!("parked, now {}", op.id)),
            op.object == check.object,
        ),
        None => (
            plain(check.object.to_string(), format!("the check's, from {}", check.id)),
            term("none", Look::Dashed, Tone::Muted, "parked"),
            false,
        ),
    };
    Sum { terms: [held, parked, verdict], signs: [if same { "=" } else { "≠" }, "→"] }
}
