//! The page's state and reducer, without a browser.

use faultscope::engine::{Place, Run, Scenario};
use faultscope::protocols::CATALOG;
use faultscope::ui::compare::{Axis, Differences};
use faultscope::ui::job::Status;
use faultscope::ui::sequence;
use faultscope::ui::session::{Action, Mode, Session, Side};

const STUCK: &str = "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a";
const ROUNDS: &str = "repeat 1000: connect c2; settle; disconnect c2; settle";

fn run(protocol: &str, steps: &str, fixes: &[&'static str]) -> Run {
    let protocol = CATALOG.find(protocol).unwrap();
    let (steps, fixes) = (Scenario::split_steps(steps), protocol.spec.own_fixes(fixes));
    Run::new(Scenario { steps, fixes, ..Scenario::new(protocol) }).unwrap()
}

fn session(protocol: &str, steps: &str) -> Session {
    let mut session = Session::default();
    session.show(run(protocol, steps, &[]));
    session
}

fn flip(session: &mut Session, side: Side, fixes: &[&'static str]) {
    session.apply(Action::Fixes(side, session.spec().own_fixes(fixes))).unwrap();
}

fn notice(session: &Session) -> &str {
    &session.notice.as_ref().unwrap().text
}

fn violations(session: &Session) -> Vec<&'static str> {
    session.spec().property_ids(session.run.view().violations())
}

/// Returns the number of ticks.
fn play_out(session: &mut Session) -> usize {
    std::iter::from_fn(|| session.tick_interval().map(|_| session.dispatch(Action::Tick))).count()
}

/// Does the work of the page's workers.
fn finish_searches(session: &mut Session) {
    for job in session.jobs.pending().cloned().collect::<Vec<_>>() {
        let report = job.start().unwrap().finish();
        session.dispatch(Action::Heard(job, Ok(report)));
    }
}

#[test]
fn a_flip_that_unblocks_the_system_offers_to_play_the_rest() {
    let mut session = session("hbase", STUCK);
    flip(&mut session, Side::Left, &["skip-empty-range"]);
    assert!(notice(&session).contains("unblocked"));
    session.dispatch(session.notice.clone().unwrap().offer.unwrap().1);
    play_out(&mut session);
    assert!(session.run.view().facts().contains(r#""received":[4,8]"#));
}

#[test]
fn a_refused_step_or_config_says_why_and_keeps_the_run() {
    let mut session = session("vshard", "send rs1 rs3");
    let before = session.run.scenario().clone();
    for (action, cause) in [
        (Action::Steps("send rs1 rs2".into()), "Not now"),
        (Action::Steps("sned rs1 rs2".into()), "send"),
        (Action::Steps("repeat 100001: settle".into()), "100,000"),
        (Action::Config("replicasets", "2".into()), "replicasets is unchanged"),
    ] {
        session.dispatch(action);
        assert!(notice(&session).contains(cause), "{}", notice(&session));
        assert!(*session.run.scenario() == before);
    }
}

#[test]
fn a_long_repeat_is_swept_through_and_input_does_not_wait_for_it() {
    let sweeping = || {
        let mut session = session("pulsar", "connect c1, settle");
        session.dispatch(Action::Steps(ROUNDS.into()));
        assert!(session.position() < session.run.length() / 10);
        session
    };
    let mut watched = sweeping();
    assert!((30..=60).contains(&play_out(&mut watched)));
    assert!(watched.run.view().facts().contains(r#""waitingCursorsCount":2001"#));

    let mut interrupted = sweeping();
    interrupted.dispatch(Action::Steps("publish".into()));
    assert_eq!(interrupted.run.scenario().steps[2..], [ROUNDS, "publish"]);
    assert_eq!(interrupted.run.branches().len(), 1);
}

#[test]
fn an_axis_is_as_long_as_the_longer_side_of_each_written_step() {
    let (left, right) = (run("hbase", STUCK, &[]), run("hbase", STUCK, &["skip-empty-range"]));
    let axis = Axis::of(&[&left, &right]);
    assert_eq!((left.length(), right.length(), axis.length()), (11, 13, 13));
    assert!((0..=13).all(|position| axis.position(axis.place(position)) == position));
    assert_eq!((axis.place(99), axis.position(Place::END)), (axis.place(13), 13));
    let steps_of = |side: &Run| [0, 10, 11, 12, 13].map(|position| axis.step_to(position, side.replay()));
    assert_eq!(steps_of(&left), [None, Some(9), None, None, Some(10)]);
    assert_eq!(steps_of(&right), [None, Some(9), Some(10), Some(11), Some(12)]);
}

#[test]
fn sides_differ_first_in_a_value_and_later_in_outcome() {
    let steps = "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs3, settle, arrive rs1-rs2.1.a, recover rs2";
    let against = |fixes| Differences::between(&run("vshard", steps, &[]), &run("vshard", steps, fixes));
    assert_eq!(against(&["versions", "keep-records"]), Differences { first: Some(1), outcome: Some(10) });
    assert_eq!(against(&["check-data-version"]), Differences::default(), "it lacks its prerequisite");
}

#[test]
fn compare_keeps_the_run_and_steps_through_both_sides_and_back() {
    let mut session = session("hbase", STUCK);
    let before = session.run.scenario().clone();
    session.dispatch(Action::Mode(Mode::Compare));
    session.dispatch(Action::NextDifference);
    assert_eq!(session.position(), 10);
    let mut after = |action| {
        session.dispatch(action);
        session.sides().iter().map(|side| side.position()).collect::<Vec<_>>()
    };
    let moves = [Action::Forward, Action::Forward, Action::Forward, Action::Back, Action::Back];
    assert_eq!(moves.map(&mut after), [[10, 11], [10, 12], [11, 13], [10, 12], [10, 11]]);
    flip(&mut session, Side::Right, &["skip-check"]);
    session.dispatch(Action::Mode(Mode::Play));
    assert!(*session.run.scenario() == before && session.against.is_none());
}

#[test]
fn check_searches_each_changed_setup_and_its_trace_opens_in_play() {
    let mut session = session("redpanda", "");
    session.dispatch(Action::Mode(Mode::Check));
    flip(&mut session, Side::Left, &["translate-hwm"]);
    finish_searches(&mut session);
    let status = |job| session.jobs.get(&job).unwrap().status.clone();
    assert_eq!(status(session.check_job()), Status::Finished);
    assert!(session.spec().findings.iter().all(|row| status(session.row_job(row)) == Status::Finished));
    session.dispatch(Action::OpenTrace(None, 0));
    assert_eq!(session.mode, Mode::Play);
    assert!(violations(&session).contains(&"hwm-exact"));
}

#[test]
fn break_it_from_here_adds_a_branch_unless_it_was_cancelled() {
    let mut session = session("pulsar", "connect c1, publish");
    session.dispatch(Action::Seek(1));
    session.dispatch(Action::BreakFromHere);
    let job = session.jobs.pending().next().unwrap().clone();
    session.dispatch(Action::CancelSearches);
    session.dispatch(Action::Heard(job.clone(), Ok(job.start().unwrap().finish())));
    assert_eq!(session.run.branches().len(), 1);

    session.dispatch(Action::BreakFromHere);
    finish_searches(&mut session);
    assert_eq!(session.run.branches()[0], ["connect c1", "publish"]);
    assert_eq!((session.run.length(), violations(&session)), (8, vec!["no-stale-op"]));
}

#[test]
fn no_arrow_of_the_sequence_diagram_outlives_the_crash_that_drops_its_message() {
    let pile = "repeat 12: send rs1 rs2; crash rs1; restart rs1; recover rs1";
    let run = run("vshard", &format!("{pile}, crash rs2, restart rs2, settle"), &[]);
    assert!(run.view().facts().contains(r#""messages":[]"#));
    let scene = sequence::draw(run.replay(), run.length(), 300, false);
    let arrows: Vec<_> = scene.items.iter().filter(|item| item.key.starts_with("flight")).collect();
    assert!(arrows.iter().any(|arrow| arrow.key == "flight rs1-rs2.12.a"));
    assert!(arrows.iter().all(|arrow| arrow.shapes[0].attributes.contains(&("fill", "var(--bad)".into()))));
}
