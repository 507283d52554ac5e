//! `bucket_recv`: what a storage does with a message, awaited or not.

use super::decision::{Receipt, Rejection};
use super::ids::Part;
use super::record::{Message, Record, Status, Storage};
use super::setup::{Fix, Vshard};

impl Vshard {
    #[inline]
    pub(crate) fn receive(&self, storage: &mut Storage, message: Message, stray: bool) -> Receipt {
        let Message { id, generation } = message;
        let found = storage.record;
        // The bug's first half: nothing here knows whether the sender still waits for this call.
        let vacant = found.is_none() || self.is_kept(storage) && storage.generation() < generation;
        let opened = vacant && id.part() != Part::Last;
        if opened {
            storage.record = Some(Record { status: Status::Receiving, destination: Some(id.from()), generation });
        }
        let rejection = self.store(storage, message).err();
        Receipt { message, stray, found, opened, rejection }
    }

    #[inline]
    fn store(&self, storage: &mut Storage, message: Message) -> Result<(), Rejection> {
        if !storage.is(Status::Receiving) {
            return Err(Rejection::NotReceiving);
        }
        if self.has(Fix::CheckDataVersion) && storage.generation() != message.generation {
            return Err(Rejection::OtherGeneration);
        }
        match message.id.part() {
            Part::Row(row) if storage.rows.has(row) => return Err(Rejection::DuplicateKey),
            Part::Row(row) => storage.rows.set(row, true),
            Part::Empty => {}
            Part::Last => {
                let generation = storage.generation().max(message.generation);
                storage.record = Some(Record { status: Status::Active, destination: None, generation });
            }
        }
        Ok(())
    }
}
