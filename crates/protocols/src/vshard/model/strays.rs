use super::ids::MessageId;
use super::record::Message;

const LONGEST_RUN: usize = 256;

/// The strays, by FROM, TO and N. They are held in short runs, so that a pile of any size is cheap to change.
pub struct Strays {
    /// Never empty, and a run is empty only if it is the only one.
    runs: Vec<Vec<Message>>,
    count: usize,
}

faultscope_engine::clone_in_place!(Strays { runs, count });

impl Default for Strays {
    fn default() -> Strays {
        Strays { runs: vec![Vec::new()], count: 0 }
    }
}

impl Strays {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.runs.iter().flatten()
    }

    /// The run and the index in it of the first stray at or after `id`.
    #[inline]
    fn place(&self, id: MessageId) -> (usize, usize) {
        let before = |stray: &Message| stray.id.rank() < id.rank();
        let run = self.runs[..self.runs.len() - 1].partition_point(|run| run.last().is_some_and(before));
        (run, self.runs[run].partition_point(before))
    }

    #[inline]
    pub fn first_from(&self, id: MessageId) -> Option<Message> {
        let (run, index) = self.place(id);
        self.runs[run].get(index).copied()
    }

    #[inline]
    pub fn get(&self, id: MessageId) -> Option<Message> {
        self.first_from(id).filter(|stray| stray.id == id)
    }

    pub fn insert(&mut self, stray: Message) {
        let (run, index) = self.place(stray.id);
        self.runs[run].insert(index, stray);
        self.count += 1;
        if self.runs[run].len() > LONGEST_RUN {
            let upper_half = self.runs[run].split_off(LONGEST_RUN / 2);
            self.runs.insert(run + 1, upper_half);
        }
    }

    /// Takes out a stray that exists.
    pub fn remove(&mut self, id: MessageId) -> Message {
        let (run, index) = self.place(id);
        let stray = self.runs[run].remove(index);
        self.count -= 1;
        if self.runs[run].is_empty() && self.runs.len() > 1 {
            self.runs.remove(run);
        }
        stray
    }
}

#[cfg(test)]
mod tests {
    use super::super::ids::{Part, ReplicasetId};
    use super::super::record::Generation;
    use super::*;

    #[test]
    fn a_pile_stays_in_order_as_runs_split_and_empty() {
        let id = |to: u8, number: u16| MessageId::new(ReplicasetId(0), ReplicasetId(to), number.into(), Part::Last);
        let mut strays = Strays::default();
        for number in 1..=1000 {
            for to in [2, 1] {
                strays.insert(Message { id: id(to, number), generation: Generation(number) });
            }
        }
        assert!(strays.iter().map(|stray| stray.id.rank()).is_sorted());
        for number in 1..=1000 {
            assert_eq!(strays.remove(id(1, number)).generation, Generation(number));
        }
        assert_eq!(strays.get(id(1, 500)), None);
        assert_eq!(strays.first_from(id(1, 1)).map(|stray| stray.id), Some(id(2, 1)));
        assert_eq!((strays.count(), strays.iter().count()), (1000, 1000));
    }
}
