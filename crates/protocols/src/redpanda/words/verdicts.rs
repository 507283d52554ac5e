//! What is wrong while a property fails, and what shows that it holds.

use faultscope_engine::Alarm;
use faultscope_engine::words::{agree, count, grouped, or_none};

use super::steps::refuse;
use crate::redpanda::model::property::Property;
use crate::redpanda::model::replica::Watermarks;
use crate::redpanda::model::rules::{Redpanda, Refusal};
use crate::redpanda::model::state::State;

pub fn alarm(rules: &Redpanda, state: &State, property: Property) -> Alarm {
    let Watermarks { reported, correct } = rules.watermarks(state);
    let (claim, off) =
        (format!("The replica reports {reported} for {}", count(correct, "record")), reported.abs_diff(correct));
    let (headline, text) = match property {
        Property::HwmExact if reported > correct => (
            "High watermark too high",
            format!("{claim}, which leaves consumers a lag of {} that no read clears.", grouped(off)),
        ),
        Property::HwmExact => {
            ("High watermark too low", format!("{claim}, which leaves {} out of reach.", count(off, "record")))
        }
        Property::ConsumerCatchesUp => ("Never catches up", refuse(rules, state, &Refusal::AtLimit)),
        Property::NoRecordSkipped => {
            let (missed, latest) = (state.missed.len() as u64, or_none(state.missed.last()));
            let (records, which) = (count(missed, "record"), agree(missed, "at", "the latest at"));
            let text = format!(
                "The consumer never got {records}, {which} Kafka offset {latest}: the replica took its segment for empty."
            );
            ("Record skipped", text)
        }
    };
    Alarm { headline: headline.into(), text }
}

pub fn relief(rules: &Redpanda, state: &State, property: Property) -> Option<String> {
    let sum = rules.sum(state)?;
    Some(match property {
        Property::HwmExact => format!("The replica reports {sum}, for {}.", count(sum.correct, "record")),
        Property::ConsumerCatchesUp => {
            format!("The consumer is at {}, the high watermark, so its lag is 0.", state.position)
        }
        Property::NoRecordSkipped => {
            format!("The consumer has read {}, and jumped none.", count(state.position, "record"))
        }
    })
}
