//! Format numbers. What format 1 can hold is written as format 1, so that an older copy still reads it.

use faultscope_engine::words::decimal;
use faultscope_engine::{Bounds, Config, Fixes, Model, Properties, Scenario, Spec};
use thiserror::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    One = 1,
    Two = 2,
}

#[derive(Debug, Error)]
pub enum FormatError {
    #[error("there is no format 0; the first is 1")]
    Zero,
    #[error("format {0} is newer than this Faultscope, which reads format 2; upgrade it")]
    Newer(u64),
}

impl Format {
    /// A missing number is 1.
    pub fn numbered(number: Option<u64>) -> Result<Format, FormatError> {
        match number {
            Some(0) => Err(FormatError::Zero),
            None | Some(1) => Ok(Format::One),
            Some(2) => Ok(Format::Two),
            Some(newer) => Err(FormatError::Newer(newer)),
        }
    }

    pub fn lowest(first_holds_it: bool) -> Format {
        if first_holds_it { Format::One } else { Format::Two }
    }

    pub fn number(self) -> u64 {
        self as u64
    }
}

/// The names that format 1 knows for one protocol, with spaces between. These lists never grow.
pub struct Vocabulary {
    protocol: &'static str,
    /// `key=most` for a number, `key=a|b` for a flag or a choice.
    settings: &'static str,
    verbs: &'static str,
    /// The largest number that a step takes as an argument.
    largest_amount: u64,
    fixes: &'static str,
    properties: &'static str,
    bounds: &'static str,
}

const FORMAT_1: [Vocabulary; 4] = [
    Vocabulary {
        protocol: "hbase",
        settings: "regions=6 servers=6 crash_while_opening=true|false",
        verbs: "put flush move restart recreate-peer crash open confirm claim ship",
        largest_amount: 0,
        fixes: "skip-empty-range never-increment skip-check step-over-hole",
        properties: "not-stuck in-order nothing-lost",
        bounds: "puts flushes crashes moves restarts recreates",
    },
    Vocabulary {
        protocol: "redpanda",
        settings: "initial_configs=4 source_version=new|old|legacy replica_version=new|old",
        verbs: "produce reconfigure roll crash upgrade upload sync fetch",
        largest_amount: 1_000_000,
        fixes: "translate-hwm next-offset-delta exact-empty-check subtract-one",
        properties: "hwm-exact consumer-catches-up no-record-skipped",
        bounds: "produce reconfigure roll crash upgrade",
    },
    Vocabulary {
        protocol: "pulsar",
        settings: "consumers=4 check_delay_ms=1000 recycler=true|false",
        verbs: "connect disconnect publish ack read check enqueue recheck claim notify complete",
        largest_amount: 0,
        fixes: "remove-on-cancel cancel-check remove-on-claim cursor-owns-wait op-id register-once skip-recheck \
                copy-position",
        properties: "queued-once no-stale-op no-repeat no-lost-wakeup",
        bounds: "connect disconnect publish ack",
    },
    Vocabulary {
        protocol: "vshard",
        settings: "replicasets=5 rows=4 mover=manual|rebalancer tie=wait|activate|discard",
        verbs: "send write delete restart timeout arrive lose crash expire deliver recover gc",
        largest_amount: 0,
        fixes: "versions keep-records check-data-version scan-cluster sent-first scan-generations scan-if-older",
        properties: "single-owner data-intact owned transfers-end",
        bounds: "send timeout edit crash lose expire",
    },
];

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

impl Vocabulary {
    /// `None` for a model that format 1 cannot name.
    pub fn of(model: &Model) -> Option<&'static Vocabulary> {
        FORMAT_1.iter().find(|known| model.source.is_none() && known.protocol == model.spec.id)
    }

    pub fn has_scenario(&self, scenario: &Scenario) -> bool {
        self.has_config(&scenario.config)
            && self.has_fixes(&scenario.model.spec, scenario.fixes)
            && self.has_steps(&scenario.steps)
    }

    pub fn has_config(&self, config: &Config) -> bool {
        config.given().into_iter().all(|(setting, value)| {
            let value = value.to_string();
            let mut known = self.settings.split(' ').filter_map(|entry| entry.split_once('='));
            known.any(|(key, values)| {
                key == setting.key
                    && match (value.parse::<u64>(), values.parse::<u64>()) {
                        (Ok(number), Ok(most)) => number <= most,
                        _ => values.split('|').any(|choice| choice == value),
                    }
            })
        })
    }

    pub fn has_fixes(&self, spec: &Spec, fixes: Fixes) -> bool {
        spec.fix_ids(fixes).iter().all(|id| lists(self.fixes, id))
    }

    pub fn has_properties(&self, spec: &Spec, properties: Properties) -> bool {
        spec.property_ids(properties).iter().all(|id| lists(self.properties, id))
    }

    pub fn has_bounds(&self, bounds: &Bounds) -> bool {
        let defaults = Bounds::new(bounds.spec());
        bounds.pairs().iter().all(|pair| lists(self.bounds, pair.0) || defaults.pairs().contains(pair))
    }

    pub fn has_steps(&self, steps: &[String]) -> bool {
        let mut parts = steps.iter().flat_map(|step| step.split([':', ';']));
        parts.all(|part| {
            let mut words = part.split_whitespace();
            let verb = words.next().unwrap_or("settle");
            let fits = |word: &str| decimal(word).is_none_or(|amount| amount <= self.largest_amount);
            lists("settle repeat", verb) || lists(self.verbs, verb) && words.all(fits)
        })
    }
}
