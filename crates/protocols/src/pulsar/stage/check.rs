//! `checkForNewEntries` as four lines, with the next one marked.

use super::{NOTE, PADDING, Picture};
use crate::pulsar::model::{CheckLine, Fix, Outcome};
use faultscope_engine::{Set, Tone};
use faultscope_scene::{Act, Font, Item, Look, Rect};

const TITLE: i32 = 28;
const LINE: i32 = 25;
pub const HEIGHT: i32 = TITLE + 4 * LINE + 8;

const LINES: [(&str, &str); 4] = [
    ("look", "is an entry unread?"),
    ("queue", "if not, join waitingCursors"),
    ("look again", "is one unread now?"),
    ("compare-and-set", "if so, take the parked op"),
];

impl Picture<'_> {
    pub(super) fn check(&mut self) {
        let (state, area) = (self.state, self.places.check);
        self.scene.part("check", area);
        self.scene.label(
            "check name",
            (area.x + PADDING, area.y + 20),
            "checkForNewEntries",
            Font::CODE.size(12).bold(),
        );
        if let Some(lock) = self.rules.lock(state) {
            let right = area.right() - PADDING;
            self.padlock("check", (right - 12, area.y + 8), lock);
            self.scene.label("lock", (right - 18, area.y + 20), lock.name(), NOTE.bold().tone(Tone::Warn).right());
            self.scene.describe(format!("The check holds the {}.", lock.name()));
        }
        let frame = |line: CheckLine| Rect::new(area.x + 6, area.y + TITLE + line as i32 * LINE, area.w - 12, LINE);
        let next = state.next_check_line();
        if let Some(line) = next {
            // One item marks whichever line is next, so that it slides, and keeps the keyboard's focus.
            let (row, running) = (frame(line), state.running.is_some());
            let marker = self.scene.item("next line", row.corner());
            marker.rect(row.local(), if running { Look::Wash } else { Look::Button }, Tone::Accent);
            marker.polygon(&[(8, 7), (16, 12), (8, 17)], Look::Solid, Tone::Accent);
            write_line(marker, line, LINES[line as usize].1, Tone::Plain);
            marker.acts(Act::Steps(line.verb().into()), &format!("Run the check's next line: {}", line.verb()));
            self.scene.describe(format!("The timer's next step is {}.", line.verb()));
        }
        let inside_cancel = if let Outcome::Switched(switch) = self.outcome { switch.waited_for } else { Set::EMPTY };
        for line in CheckLine::ALL.into_iter().filter(|&line| next != Some(line)) {
            let (note, tone) = match line {
                _ if inside_cancel.has(line as usize) => ("ran while the cancel waited", Tone::Warn),
                CheckLine::Recheck if self.rules.has(Fix::SkipRecheck) => ("skipped once queued", Tone::Warn),
                _ => (LINES[line as usize].1, Tone::Muted),
            };
            let item = self.scene.item(line.verb(), frame(line).corner());
            item.text((12, 17), &(line as usize + 1).to_string(), NOTE.centred());
            write_line(item, line, note, tone);
        }
    }
}

fn write_line(item: &mut Item, line: CheckLine, note: &str, tone: Tone) {
    item.text((24, 17), LINES[line as usize].0, Font::BUTTON.tone(tone));
    item.text((144, 17), note, Font::SMALL.tone(tone));
}
