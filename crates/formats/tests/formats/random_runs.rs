//! Random runs of every protocol.

use std::sync::Arc;

use faultscope_engine::spec::Values;
use faultscope_engine::{Config, Run, Scenario, Spec};
use faultscope_protocols::CATALOG;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// The choices that make a run. Steps are picked among those that each state offers, so runs get somewhere.
#[derive(Clone, Debug)]
pub struct Choices {
    protocol: Index,
    fixes: u16,
    settings: [Option<Index>; 8],
    moves: Vec<(Move, Index)>,
}

#[derive(Clone, Copy, Debug)]
enum Move {
    Enabled,
    Offered,
    /// An earlier step, which may well be skipped now.
    Again,
    Settle,
    Repeat(u8),
}

pub fn choices() -> impl Strategy<Value = Choices> {
    let kind = prop_oneof![
        24 => Just(Move::Enabled),
        4 => Just(Move::Offered),
        3 => Just(Move::Again),
        3 => Just(Move::Settle),
        // Long enough to pass the history's first checkpoints.
        1 => (1..120u8).prop_map(Move::Repeat),
    ];
    let parts = (any::<Index>(), any::<u16>(), any::<[Option<Index>; 8]>(), vec((kind, any::<Index>()), 0..50));
    parts.prop_map(|(protocol, fixes, settings, moves)| Choices { protocol, fixes, settings, moves })
}

impl Choices {
    fn config(&self, spec: &Arc<Spec>) -> Config {
        let mut config = Config::new(spec);
        for (setting, pick) in spec.settings.iter().zip(&self.settings) {
            let Some(pick) = pick else { continue };
            let text = match &setting.values {
                &Values::Number { min, max, .. } => pick.get(&[min, min + 1, min.midpoint(max), max]).to_string(),
                Values::Flag { .. } => pick.get(&[false, true]).to_string(),
                Values::Choice(choices) => pick.get(choices).to_string(),
            };
            config.set(&setting.key, &text).unwrap();
        }
        config
    }

    pub fn play(&self) -> Run {
        let protocol = self.protocol.get(&CATALOG.0);
        let fixes = protocol.spec.all_fixes().iter().filter(|fix| self.fixes >> fix.0 & 1 == 1).collect();
        let scenario = Scenario { fixes, config: self.config(&protocol.spec), ..Scenario::new(protocol) };
        let mut run = Run::new(scenario).unwrap();
        for &(kind, pick) in &self.moves {
            let steps = [run.scenario().steps.clone(), next_steps(&run, kind, pick)].concat();
            run.set_steps(&steps).unwrap();
        }
        run
    }
}

fn next_steps(run: &Run, kind: Move, pick: Index) -> Vec<String> {
    let (view, earlier) = (run.view(), &run.scenario().steps);
    let one_of = |steps: &[String]| if steps.is_empty() { Vec::new() } else { vec![pick.get(steps).clone()] };
    match kind {
        Move::Enabled => one_of(&view.enabled_steps()),
        Move::Offered => {
            let offer = pick.get(&view.offers()).clone();
            Scenario::split_steps(
                &offer.amount.map_or(offer.steps.clone(), |amount| format!("{} {amount}", offer.steps)),
            )
        }
        Move::Again => one_of(earlier),
        Move::Settle => vec!["settle".into()],
        Move::Repeat(rounds) => {
            let plain = earlier.iter().rev().filter(|step| !step.starts_with("repeat")).take(1 + pick.index(4));
            let mut body: Vec<&str> = plain.map(String::as_str).collect();
            body.reverse();
            body.extend((body.is_empty() || rounds % 2 == 0).then_some("settle"));
            vec![format!("repeat {rounds}: {}", body.join("; "))]
        }
    }
}
