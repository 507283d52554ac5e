use faultscope_engine::words::printable;

/// Replaces each character of `special` by its code, between `open` and `;`.
pub fn with_entities(text: &str, open: &str, special: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        if special.contains(c) { safe += &format!("{open}{};", u32::from(c)) } else { safe.push(c) }
    }
    safe
}
