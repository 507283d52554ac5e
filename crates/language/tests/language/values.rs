//! What expressions and statements do.

use serde_json::{Value, json};

use crate::support::{facts, model, play, with_header};

const DECLARATIONS: &str = "
config speed: slow | fast = fast
config size: 1..3 = 2
record Entry(term: int, owner: Peer?)
fn double(n: int) = 2 * n
fn minus(a: int, b: int): int { return a - b }
fn entry(term: int) = Entry(term, none)
node Peer[size] {
  var score = if self == Peer[1] { 5 } else { 7 }
  fn bump(by: int): int { score += by; return score }
}";

/// What `out` is after a step with this body, or the model's error.
fn outcome(ty: &str, body: &str) -> Result<Value, String> {
    let model = model(&with_header(&format!("{DECLARATIONS}\nnode Main {{\nvar out: {ty}\nuser go {{ {body} }}\n}}")));
    let mut replay = play(&model, &[], &[""; 0]);
    replay.append("go").map_err(|error| error.to_string())?;
    // The code that tells a step is built apart from the code that takes it.
    replay.view(1).told();
    Ok(facts(&*replay)["nodes"]["main"]["out"].take())
}

#[test]
fn expressions_have_their_values() {
    let ints = [
        ("1 + 2 * 3 - 4 - 1", 2),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("minus(minus(9, 1), minus(5, 2))", 5),
        ("double(double(size))", 8),
        ("sum(p in Peer: p.score)", 12),
        ("max(p in Peer if p.score < 7: p.score)", 5),
        ("min(3, 2) + max(3, 2)", 5),
        ("min([4, 2, 9])", 2),
        ("count(Peer) + count(n in 1..10: n % 2 == 0)", 7),
        ("Peer[2].bump(3) + Peer[2].score", 20),
        ("[4, 5, 6][3]", 6),
        ("if speed == slow { 1 } else if size == 2 { 2 } else { 3 }", 2),
        ("count(a in Peer: any(b in Peer: b.score > a.score))", 1),
    ];
    for (code, expected) in ints {
        assert_eq!(outcome("int", &format!("out = {code}")), Ok(json!(expected)), "{code}");
    }
    let bools = [
        ("true || false && false", true),
        ("entry(1) == entry(2)", false),
        ("entry(1) == Entry(1, none)", true),
        ("entry(2) in [entry(1), entry(2)]", true),
        ("speed in [slow]", false),
        ("3 in 1..size", false),
        ("sorted([1, 1, 2]) && !sorted([2, 1])", true),
        ("all(n in 1..0: false) && !any(n in 1..0: true)", true),
        ("min(n in 1..0: n) == none", true),
        ("Peer[1] < Peer[2]", true),
        ("false && 1 / 0 == 1", false),
    ];
    for (code, expected) in bools {
        assert_eq!(outcome("bool", &format!("out = {code}")), Ok(json!(expected)), "{code}");
    }
}

#[test]
fn statements_change_variables() {
    let cases = [
        ("set<int, 3>", "out.add(3); out.add(1); out.add(3); out.add(2); out.remove(2); out.remove(9)", json!([1, 3])),
        ("queue<int, 3>", "out = [1, 2, 3]; out.push(out.pop())", json!([2, 3, 1])),
        ("log<int, 3>", "out = [1, 2, 3]; out.pop(); out[1] += 10", json!([11, 2])),
        ("log<int, 4>", "out = [1, 2]; for n in out { out.push(n) }", json!([1, 2, 1, 2])),
        ("log<int, 4>", "for n in 1..9 if n % 2 == 1 { if n > 5 { return }; out.push(n) }", json!([1, 3, 5])),
        ("map<Peer, int>", "out = 4; out[Peer[2]] -= 1", json!({"peer1": 4, "peer2": 3})),
        ("map<Peer, set<Peer>>", "out[Peer[1]].add(Peer[2])", json!({"peer1": ["peer2"], "peer2": []})),
        ("map<Peer, off | on>", "", json!({"peer1": "off", "peer2": "off"})),
        ("Entry", "out.term = 3; out = Entry(out.term + 1, Peer[1])", json!({"term": 4, "owner": "peer1"})),
        ("Entry?", "let entries: log<Entry, 2> = []; out = last(entries)", json!(null)),
        ("Entry?", "out = first([entry(8)]); out.term += 1", json!({"term": 9, "owner": null})),
        ("bool", "let e: Entry? = entry(1); e = none; out = e == none", json!(true)),
        ("int", "out = 40; if out != 40 { out = 0 } else if out == 40 { out = 100000 }", json!(100_000)),
        ("idle | leader", "let leader = Peer[1]; out = leader", json!("leader")),
    ];
    for (ty, body, expected) in cases {
        assert_eq!(outcome(ty, body), Ok(expected), "{body}");
    }
}

#[test]
fn an_error_in_a_step_names_its_line_and_cause() {
    let cases = [
        ("int", "out = 2147483647; out += 1", "`out += 1` overflows"),
        ("int", "out = -2147483647 - 1", "overflows"),
        ("int", "out = sum([2147483647, 1])", "overflows"),
        ("int", "out = 1 / out", "`1 / out` divides by zero"),
        ("int", "out = entry(1).owner.score", "`entry(1).owner` is none here"),
        ("int", "out = Peer[3].score", "position 3 of 2"),
        ("log<int, 1>", "out.push(1); out.push(2)", "`out.push(2)` adds to a collection that is full at 1"),
        ("log<int, 1>", "out[0] = 1", "position 0 of 0"),
        ("queue<int, 1>", "out.pop()", "takes from an empty collection"),
        ("slow | stopped", "out = speed", "`speed` is not among the values"),
        ("int", "for n in 1..2000000000 { }", "50,000 operations"),
    ];
    for (ty, body, expected) in cases {
        let error = outcome(ty, body).unwrap_err();
        assert!(error.contains("line 15: ") && error.contains(expected), "{body}: {error}");
    }
}

#[test]
fn a_late_require_undoes_what_came_before_it() {
    assert_eq!(outcome("int", "out = 1; Peer[1].bump(1); require out == 2"), Ok(json!(0)));
}
