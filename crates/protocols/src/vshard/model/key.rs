//! A state as the search stores it.

use faultscope_engine::Key;

use super::ids::{MOST, ReplicasetId};
use super::record::{Record, Storage};
use super::state::State;

/// The number by which a key knows each replicaset.
type Ranks = [u8; MOST];

const BY_NAME: Ranks = [0, 1, 2, 3, 4];
/// In three bits, no replicaset or no part.
const NONE: u8 = 7;

impl State {
    #[inline]
    pub(crate) fn pack(&self, key: &mut Key) {
        self.pack_storages(BY_NAME, key);
        // Most pairs never send, so only those that did are listed, and a 0 ends the list.
        let size = self.storages().len();
        for (from, row) in self.sends[..size].iter().enumerate() {
            for (to, &count) in row[..size].iter().enumerate().filter(|&(_, &count)| count > 0) {
                key.number(((usize::from(count) * size + from) * size + to) as u64);
            }
        }
        key.byte(0);
        for stray in self.strays.iter() {
            key.byte(stray.id.unnumbered());
            key.number(stray.id.number().into());
            key.number(stray.generation.0.into());
        }
    }

    /// Leaves out the numbers of transfers, and the names of replicasets if they are `interchangeable`.
    #[inline]
    pub(crate) fn pack_unnamed(&self, interchangeable: bool, key: &mut Key) {
        let ranks = if interchangeable { self.ranks() } else { BY_NAME };
        self.pack_storages(ranks, key);
        key.unordered(self.strays.iter(), |key, stray| {
            let (from, to) = (ranks[stray.id.from().index()], ranks[stray.id.to().index()]);
            key.byte((from * MOST as u8 + to) << 3 | stray.id.part().code());
            key.number(stray.generation.0.into());
        });
    }

    #[inline(always)]
    fn pack_storages(&self, ranks: Ranks, key: &mut Key) {
        let mut packed = [0; MOST];
        for (storage, rank) in self.storages().iter().zip(ranks) {
            let peer = peer(storage).map_or(NONE, |rs| ranks[rs.index()]);
            packed[usize::from(rank)] = contents(storage) | u32::from(peer) << 3;
        }
        key.byte(self.expected.0);
        for &storage in &packed[..self.storages().len()] {
            key.bytes((storage as u16).to_le_bytes());
            key.number((storage >> 16).into());
        }
    }

    /// Orders the replicasets by what they hold, then by what those that they deal with hold, and only then by name.
    /// Any order gives a sound key; one that seldom comes down to names merges the most.
    #[inline(always)]
    fn ranks(&self) -> Ranks {
        let (mut held, mut dealings) = ([0; MOST], [0_u32; MOST]);
        for (held, storage) in held.iter_mut().zip(self.storages()) {
            *held = contents(storage);
        }
        let mut link = |from: ReplicasetId, to: ReplicasetId, label: u32| {
            let [from, to] = [from, to].map(ReplicasetId::index);
            dealings[from] = dealings[from].wrapping_add(scramble(held[to], label << 1));
            dealings[to] = dealings[to].wrapping_add(scramble(held[from], label << 1 | 1));
        };
        for rs in self.ids() {
            if let Some(peer) = peer(&self[rs]) {
                link(rs, peer, NONE.into());
            }
        }
        for stray in self.strays.iter() {
            link(
                stray.id.from(),
                stray.id.to(),
                u32::from(stray.generation.0) << 3 | u32::from(stray.id.part().code()),
            );
        }
        let place = |rs: usize| (u64::from(held[rs]) << 32 | u64::from(dealings[rs])) & !7 | rs as u64;
        let (places, mut ranks): ([u64; MOST], _) = (std::array::from_fn(place), [0; MOST]);
        let places = &places[..self.storages().len()];
        for (rank, place) in ranks.iter_mut().zip(places) {
            *rank = places.iter().filter(|&other| other < place).count() as u8;
        }
        ranks
    }
}

/// All of a storage but its peer, for which bits 3 to 5 are left free. The generation is the upper half.
#[inline(always)]
fn contents(storage: &Storage) -> u32 {
    let down = u32::from(storage.down) << 7;
    let Some(Record { status, generation, .. }) = storage.record else { return down };
    let awaited = storage.awaited.map_or(NONE, |id| id.part().code());
    u32::from(generation.0) << 16 | u32::from(storage.rows.0 << 3 | awaited) << 8 | down | status as u32
}

/// A record's destination, for as long as a message or a recovery can go there.
#[inline(always)]
fn peer(storage: &Storage) -> Option<ReplicasetId> {
    storage.record?.destination.filter(|_| storage.awaited.is_some() || storage.is_mid_transfer())
}

/// A cheap hash, whose sums seldom agree by chance.
#[inline(always)]
fn scramble(held: u32, label: u32) -> u32 {
    let both = u64::from(held) << 32 | u64::from(label);
    let product = u128::from(both ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64) as u32
}
