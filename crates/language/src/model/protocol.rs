//! The machine's side of the engine's contract.

use faultscope_engine::{Args, Key, ModelError, Properties, Protocol, StepError, VerbId};

use super::rules::Rules;
use super::state::{Outcome, Refusal, State, Step};
use crate::eval::machine::{Failure, Machine};
use crate::program::types::Cell;

impl Protocol for Rules {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        self.read_step(verb, args)
    }

    fn step_text(&self, step: Step) -> String {
        self.write_step(&step)
    }

    #[inline]
    fn verb(&self, step: Step) -> VerbId {
        VerbId(self.verb_index(&step))
    }

    #[inline]
    fn candidates(&self, state: &State, mut offer: impl FnMut(Step)) {
        if state.failure.is_some() {
            return;
        }
        for equal in state.flight.chunk_by(|one, other| one == other) {
            self.message_steps(equal[0]).for_each(&mut offer);
        }
        self.acts.iter().copied().for_each(offer);
    }

    #[inline]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        self.allows(state, &step)
    }

    #[inline]
    fn apply(&self, state: &mut State, step: Step) -> Outcome {
        self.take(state, &step);
        Outcome::default()
    }

    fn perform(&self, state: &mut State, step: Step) -> Outcome {
        let before = state.clone();
        self.take(state, &step);
        Outcome { before }
    }

    fn fuel_gauge(&self) -> u64 {
        Machine::gauge()
    }

    fn next_system_step(&self, state: &State) -> Option<Step> {
        self.first_system_step(state)
    }

    fn failing(&self, state: &State) -> Properties {
        self.true_among(self.breakable, state).map_or(Properties::EMPTY, |holding| self.breakable.without(holding))
    }

    fn reached(&self, state: &State) -> Properties {
        self.true_among(self.sometimes, state).unwrap_or_default()
    }

    #[inline]
    fn key(&self, state: &State, key: &mut Key) {
        // The rotation keeps `none` as short as a small number.
        let pack = |key: &mut Key, cells: &[Cell]| {
            cells.iter().for_each(|&cell| key.number((cell as u32).rotate_left(1).into()))
        };
        key.byte(state.failure.is_some().into());
        pack(key, &state.cells);
        for envelope in &state.flight {
            key.bytes([envelope.from.0 << 4 | envelope.to.0, envelope.message]);
            pack(key, &envelope.payload[..self.program().messages[usize::from(envelope.message)].width]);
        }
    }

    fn error(&self, state: &State) -> Option<ModelError> {
        let (Failure { span, cause }, program) = (self.failure(state)?, self.program());
        let line = span.line(&program.source);
        Some(ModelError(format!("line {line}: `{}` {cause}; {}", program.excerpt(span), cause.cure())))
    }
}
