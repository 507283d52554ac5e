//! A large model's part of a link. The address is rewritten at every step, so this part is compressed only once.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::packing::{escape, open_blocks};

/// Compare has two traces.
const MOST_KEPT: usize = 2;

pub struct Bulk {
    key: &'static str,
    source: Weak<str>,
    /// Of the part before it is compressed.
    pub length: usize,
    pub blocks: Vec<u8>,
}

impl Bulk {
    pub fn of(key: &'static str, source: &Arc<str>) -> Rc<Bulk> {
        thread_local!(static KEPT: RefCell<Vec<Rc<Bulk>>> = const { RefCell::new(Vec::new()) });
        let source_now = Arc::downgrade(source);
        KEPT.with_borrow_mut(|kept| {
            let known = kept.iter().position(|bulk| bulk.key == key && bulk.source.ptr_eq(&source_now));
            let bulk = known.map(|index| kept.remove(index)).unwrap_or_else(|| {
                let part = format!("&{key}={}", escape(source));
                Rc::new(Bulk { key, source: source_now, length: part.len(), blocks: open_blocks(&part) })
            });
            kept.insert(0, bulk.clone());
            kept.truncate(MOST_KEPT);
            bulk
        })
    }
}
