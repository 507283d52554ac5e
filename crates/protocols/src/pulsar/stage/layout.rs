//! Where each part goes. It depends on the brief and the config alone, so nothing shifts from step to step.

use faultscope_scene::{BUTTON_HEIGHT, Brief, Rect};

use crate::tiles::Sum;

const LEAST_ROW: i32 = 48;
/// How much of the box's spare height a row takes, at most, for itself and for the gap above it.
const MOST_SLACK: i32 = 32;
pub const GAP: i32 = 8;
/// Above the checks, for their arrows; and above the running check, for its flag.
pub const HEADROOM: i32 = 26;
const LABEL: i32 = 152;
const SHORT_LABEL: i32 = 76;
const CONTROLS: i32 = 128;
/// A consumer's card, without and with a button inside.
const CONSUMER: i32 = 124;
pub const CONSUMER_WITH_BUTTON: i32 = 210;
const LEAST_ENTRIES: i32 = 140;

/// A part with a label to its left or, in a narrow picture, above it.
#[derive(Clone, Copy)]
pub struct Row {
    pub whole: Rect,
    pub body: Rect,
}

pub struct Layout {
    pub narrow: bool,
    pub row_height: i32,
    pub consumers: Option<Row>,
    pub consumer_width: i32,
    pub entries: Option<Row>,
    pub queue: Option<Row>,
    pub cursor: Option<Row>,
    pub timers: Option<Row>,
    pub check: Option<Row>,
    pub leak: Option<Rect>,
    pub claim: Option<Rect>,
    pub height: i32,
}

/// Hands out the picture's height, from the top down.
struct Stack {
    width: i32,
    narrow: bool,
    controls: bool,
    /// Added to each gap.
    air: i32,
    bottom: i32,
}

impl Stack {
    fn band(&mut self, gap: i32, height: i32) -> Rect {
        let top = if self.bottom == 0 { 1 } else { self.bottom + gap + self.air };
        self.bottom = top + height;
        Rect::new(1, top, self.width - 2, height)
    }

    fn body_width(&self) -> i32 {
        if self.narrow { self.width - 2 } else { self.width - 2 - LABEL - if self.controls { CONTROLS } else { 0 } }
    }

    /// `headroom` is kept free between the row before and this one's body.
    fn row(&mut self, headroom: i32, height: i32) -> Row {
        let label_line = if self.controls { BUTTON_HEIGHT + 3 } else { 19 };
        let above = headroom + if self.narrow { label_line } else { 0 };
        let whole = self.band(if headroom > 0 && !self.narrow { 0 } else { GAP }, above + height);
        let x = whole.x + if self.narrow { 0 } else { LABEL };
        Row { whole, body: Rect::new(x, whole.y + above, self.body_width(), height) }
    }
}

impl Layout {
    /// The rows share out what the box has to spare.
    pub fn new(brief: &Brief, consumer_count: i32) -> Layout {
        let tight = Layout::with_slack(brief, consumer_count, 0);
        let cost = (Layout::with_slack(brief, consumer_count, 2).height - tight.height).max(1);
        let slack = ((brief.size.height - tight.height) / cost * 2).clamp(0, MOST_SLACK);
        Layout::with_slack(brief, consumer_count, slack)
    }

    fn with_slack(brief: &Brief, consumer_count: i32, slack: i32) -> Layout {
        let row_height = LEAST_ROW + slack / 2;
        let Brief { size, controls, .. } = *brief;
        let narrow = size.width < 560 + if controls { CONTROLS } else { 0 };
        let mut stack = Stack { width: size.width, narrow, controls, air: slack / 2, bottom: 0 };
        let usual = if controls { CONSUMER_WITH_BUTTON } else { CONSUMER };
        let consumer_width = ((stack.body_width() + GAP) / consumer_count - GAP).min(usual);
        let buttons_below = if controls && consumer_width < usual { BUTTON_HEIGHT + 4 } else { 0 };
        let mut consumers = brief.shows("consumers").then(|| stack.row(0, row_height + buttons_below));

        // A story saves a row by putting the entries beside the consumers.
        let taken = consumer_count * (consumer_width + GAP) + GAP;
        let shares = !narrow && brief.parts.is_some() && stack.body_width() - taken - SHORT_LABEL >= LEAST_ENTRIES;
        let entries = brief.shows("entries").then(|| match consumers.as_mut().filter(|_| shares) {
            Some(Row { whole, body }) => {
                let (left, right) = (body.x + taken, whole.right());
                let rest = Rect { x: left + SHORT_LABEL, w: body.w - taken - SHORT_LABEL, ..*body };
                (whole.w, body.w) = (left - GAP - whole.x, taken - 2 * GAP);
                Row { whole: Rect { x: left, w: right - left, ..*whole }, body: rest }
            }
            None => stack.row(0, row_height),
        });
        let queue = brief.shows("queue").then(|| stack.row(0, row_height));
        let cursor = (brief.shows("cursor") || brief.shows("pool")).then(|| stack.row(0, row_height));
        let timers = brief.shows("timers").then(|| stack.row(if narrow { 0 } else { HEADROOM }, row_height));
        let check = brief.shows("check").then(|| stack.row(HEADROOM, row_height));
        let [leak, claim] =
            ["leak", "claim"].map(|part| brief.asks_for(part).then(|| stack.band(18, Sum::height(size.width - 2))));
        let height = stack.bottom + 2;
        Layout {
            narrow,
            row_height,
            consumers,
            consumer_width,
            entries,
            queue,
            cursor,
            timers,
            check,
            leak,
            claim,
            height,
        }
    }
}
