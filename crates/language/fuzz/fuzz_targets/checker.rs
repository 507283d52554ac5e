//! Models that always parse, so that the time goes to the type checker and to running what it accepts.
#![no_main]

#[path = "../../tests/language/exercise.rs"]
mod exercise;

use libfuzzer_sys::arbitrary::{Result, Unstructured};

const DECLARATIONS: &str = "
model fuzz \"Fuzz\"
config size: 1..3 = 2
bound few = 1
fix mend \"Mend\"
network ordered, lossy, duplicating uses few
crashes P uses few
record R(n: int, p: P?)
message M(n: int, r: R?, s: set<P>)
node P[size] {
  var n = 0
  var b = false
  durable var e: red | green | blue
  var p: P?
  var r: R
  var o: R?
  var l: log<int, 3>
  var q: queue<R, 2>
  var s: set<P>
  var m: map<P, int?>
";

const NAMES: &[&str] = &[
    "n", "b", "e", "p", "r", "o", "l", "q", "s", "m", "x", "red", "blue", "size", "mend", "self", "others", "P", "none",
    "true", "0", "1", "2147483647", "[]", "g()",
];
/// In these, `@` is an expression and `$` is some statements.
const EXPRESSIONS: &[&str] = &[
    "(@ + @)", "(@ * @)", "(@ / @)", "(-@)", "(@ == @)", "(@ < @)", "(@ && @)", "(!@)", "(@ in @)", "(@..@)", "@.n",
    "@.p", "@.l", "@.up", "@[@]", "[@]", "[@, @]", "R(@, @)", "f(@)", "@.f(@)", "@.g()", "@.pop()", "count(@)",
    "first(@)", "last(@)", "max(@)", "min(@, @)", "sorted(@)", "any(x in @: @)", "sum(x in @ if @: @)",
    "(if @ { @ } else { @ })",
];
const STATEMENTS: &[&str] = &[
    "@ = @", "@ += @", "let x = @", "require @", "say \"{@}\"", "send M(@, @, @) to @", "if @ { $ } else { $ }",
    "for x in @ { $ }", "@.push(@)", "@.add(@)", "@.remove(@)", "return", "$; $",
];
const MEMBERS: &[&str] = &[
    "user go(x: P) { $ }",
    "step tick { $ }",
    "on M(x, y, z) from w: P { $ }",
    "on restart { $ }",
    "fn f(x: int): int { $; return x }",
    "fn g() = @",
];

fn expand(pattern: &str, depth: usize, bytes: &mut Unstructured, text: &mut String) -> Result<()> {
    for sign in pattern.chars() {
        let choices = match sign {
            '@' if depth > 0 && bytes.arbitrary()? => EXPRESSIONS,
            '@' => NAMES,
            '$' if depth > 0 && bytes.arbitrary()? => STATEMENTS,
            '$' => &["n = n"],
            _ => {
                text.push(sign);
                continue;
            }
        };
        expand(bytes.choose(choices)?, depth.saturating_sub(1), bytes, text)?;
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pattern = format!("{}\n}}\nalways fine \"Fine\": all(x in P: x.n < 3)", MEMBERS.join("\n"));
    let mut text = DECLARATIONS.to_owned();
    if expand(&pattern, 6, &mut Unstructured::new(bytes), &mut text).is_ok() {
        exercise::exercise(&text);
    }
});
