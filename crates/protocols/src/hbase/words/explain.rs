//! HBase in words, charts and arrows.

use faultscope_engine::PropertyId;
use faultscope_engine::Status;
use serde::Serialize;

use crate::hbase::model::rules::Refusal;
use crate::hbase::model::state::Escape;
use crate::hbase::model::{
    Backlog, EntryKind, Fate, Hbase, Hold, Outcome, Phase, Region, RegionId, ServerId, State, Step,
};
use faultscope_engine::words::{agree, bracketed, count, listed, or_none};
use faultscope_engine::{Alarm, Event, Explain, Moment, Offer, Reason, Stroke, Tone, Track};

fn total(state: &State, each: fn(&Region) -> u64) -> u64 {
    state.regions.iter().map(each).sum()
}

fn host(state: &State, region: RegionId) -> ServerId {
    state[region].phase.server().expect("the step needed a server")
}

impl Explain for Hbase {
    fn facts(&self, state: &State) -> impl Serialize {
        super::facts::Facts::of(self, state)
    }

    fn fields(&self, state: &State, step: Option<Step>) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        for id in state.region_ids() {
            let region = &state[id];
            let mut field = |name: &str, value: String| fields.push((format!("{id}.{name}"), value));
            field("state", region.phase.name().into());
            field("server", or_none(region.phase.server()));
            field("seq", region.seq.to_string());
            field("barriers", bracketed(&region.barriers, 4));
            field("pushed", region.pushed.to_string());
            field("puts waiting", region.waiting().to_string());
            field("puts received", region.received().to_string());
            field("puts lost", region.lost().to_string());
        }
        fields.extend(state.server_ids().map(|id| (format!("{id} live WAL"), state.live_queue(id).to_string())));
        if let Some(Step::Claim(id, _) | Step::Ship(id)) = step
            && let Some(queue) = state.queue(id)
        {
            fields.push((format!("{id}.owner"), or_none(queue.owner)));
            fields.push((format!("{id}.position"), queue.position().to_string()));
        }
        fields
    }

    fn introduce(&self) -> String {
        let (regions, servers) = (count(self.regions.into(), "region"), count(self.servers.into(), "server"));
        format!("A table of {regions} on {servers} replicates to a serial peer, which is up to date.")
    }

    fn tell(&self, state: &State, step: Step, outcome: &Outcome) -> String {
        match (step, outcome) {
            (Step::Put(region), _) => {
                let wal = state.live_queue(host(state, region));
                format!("A client wrote a row. It is `{region}/{}` in the WAL {wal}.", state[region].seq)
            }
            (Step::Flush(region), _) => {
                let id = state[region].floor;
                format!(
                    "Region {region} flushed, taking id {id}, which gets no entry; its markers are {} and {}.",
                    id + 1,
                    id + 2
                )
            }
            (Step::Move(region, to), Outcome::Closed { flushed }) => {
                let first = if *flushed { "flushed its puts and " } else { "" };
                format!(
                    "Region {region} {first}closed with the marker `{region}/{}`, to open again on {to}.",
                    state[region].seq
                )
            }
            (Step::Crash(server) | Step::Restart(server), Outcome::Stopped { regions }) => {
                let how = if matches!(step, Step::Crash(_)) { "crashed" } else { "restarted gracefully" };
                let left = match regions.len() as u64 {
                    0 => "it hosted no region".to_owned(),
                    n => {
                        let names = listed(regions.iter().map(|region| RegionId(region as u8)));
                        format!("{} {names} must reopen", agree(n, "region", "regions"))
                    }
                };
                format!("{server} {how} and has a new WAL, {}; {left}.", state.live_queue(server))
            }
            (Step::Open(region, server), Outcome::Opened { replayed }) => {
                let seq = state[region].seq;
                let replay = replayed.map_or("had no put to replay".into(), |put| format!("replayed up to put {put}"));
                format!(
                    "Region {region} is opening on {server}. It {replay}, so its openSeqNum is {}, which gets no entry, \
                     and its marker is `{region}/{seq}`.",
                    seq - 1
                )
            }
            (Step::Confirm(region), Outcome::Confirmed { new_barrier }) => {
                let (barrier, all) = (state[region].seq - 1, bracketed(&state[region].barriers, 5));
                let how = if *new_barrier { "is now" } else { "was already" };
                let won = *new_barrier && state[region].escape == Some(Escape::Race { marker: barrier });
                let race = if won { " The marker with that id has shipped already, and so won the race." } else { "" };
                format!("Region {region} is open. Barrier {barrier} {how} in `hbase:meta`: {all}.{race}")
            }
            (Step::Claim(queue, server), _) => {
                let left = count(state.unshipped(queue).len() as u64, "entry");
                format!("{server} claimed the queue {queue}, which has {left} left to ship.")
            }
            (Step::Ship(queue), Outcome::Shipped { entry, .. }) => {
                let what = match entry.kind {
                    EntryKind::Put => format!("shipped the put `{entry}` to the peer"),
                    marker => format!("passed the {} marker `{entry}`", marker.name()),
                };
                let rest = if state.backlogged == 0 { " Every queue is drained." } else { "" };
                format!("The reader of {queue} {what}, and `pushed` is {}.{rest}", state[entry.region].pushed)
            }
            (_, Outcome::Recreated { lost }) => {
                let lost = count((*lost).into(), "write");
                format!("The peer was deleted and created again. That dropped the backlog, which held {lost}.")
            }
            _ => unreachable!("each step has its own outcome"),
        }
    }

    fn refuse(&self, state: &State, step: Step, refusal: &Refusal) -> String {
        let text = step.to_string();
        let subject = text.split(' ').nth(1).unwrap_or_default();
        match *refusal {
            Refusal::NotOpen(region) if matches!(step, Step::Claim(..)) => {
                format!("Queues are claimed once every region is open, and {region} is {}.", state[region].phase.name())
            }
            Refusal::NotOpen(region) => format!("Region {region} is {}, not OPEN.", state[region].phase.name()),
            Refusal::NothingToFlush => format!("Region {subject} has no put to flush."),
            Refusal::AlreadyThere => format!("Region {subject} is on that server already."),
            Refusal::StillOpening(region) if matches!(step, Step::Crash(_)) => {
                format!("Region {region} is OPENING on {subject}, and `crash_while_opening` is off.")
            }
            Refusal::StillOpening(region) => {
                format!("Region {region} is still OPENING on {subject}; confirm it first.")
            }
            Refusal::NotAtRest(next) => {
                format!("Here the peer is re-created only once nothing moves, and `{next}` can still run.")
            }
            Refusal::NoBacklog => "Every queue is drained, so there is no reason to re-create the peer.".into(),
            Refusal::HasServer => format!("Region {subject} has a server already."),
            Refusal::OtherTarget(target) => format!("Region {subject} is being moved to {target}."),
            Refusal::NotOpening => format!("Region {subject} is not OPENING."),
            Refusal::NoSuchQueue => format!("The queue {subject} does not exist yet."),
            Refusal::Drained => format!("The queue {subject} has nothing left to ship."),
            Refusal::Owned(owner) => format!("The queue {subject} is read by {owner} already."),
            Refusal::Unowned => format!("The queue {subject} has no reader until a server claims it."),
            Refusal::Held(head, Hold::PreviousRange { needs }) => format!(
                "The previous range for `{head}` has not been finished: it needs `pushed` ≥ {needs}, and `pushed` is {}.",
                state[head.region].pushed
            ),
            Refusal::Held(head, Hold::Opening) => {
                format!("`{head}` is in the last range of an OPENING region, so a new barrier may be on its way.")
            }
        }
    }

    fn alarm(&self, state: &State, property: PropertyId) -> Alarm {
        match property.0 {
            0 => Alarm { headline: "Stuck for ever".into(), text: self.stuck(state) },
            1 => Alarm {
                headline: "Out of order".into(),
                text: state.region_ids().find_map(|id| disorder(state, id)).unwrap_or_default(),
            },
            _ => {
                let lost = total(state, Region::lost);
                let newest = state
                    .region_ids()
                    .filter_map(|id| state[id].ids_with(Fate::Lost).next_back().map(|put| format!("`{id}/{put}`")));
                let text = format!(
                    "Re-creating the peer dropped {} for good{} {}.",
                    count(lost, "write"),
                    agree(lost, ":", ", up to"),
                    listed(newest)
                );
                Alarm { headline: "Writes lost".into(), text }
            }
        }
    }

    fn reasons(moment: &Moment<Hbase>) -> Vec<Reason> {
        super::reasons::at(moment)
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        super::offers::at(state)
    }

    fn tracks(&self) -> Vec<Track> {
        let mut tracks = Vec::new();
        let mut chart = |title: String, tone, [solid, dashed]: [&str; 2]| {
            tracks.push(Track { chart: title.clone(), label: solid.into(), tone, stroke: Stroke::Solid });
            tracks.push(Track { chart: title, label: dashed.into(), tone: Tone::Good, stroke: Stroke::Dashed });
        };
        for region in (0..self.regions).map(RegionId) {
            chart(format!("Region {region}'s ids"), Tone::Hue(region.0), ["written", "pushed"]);
        }
        chart("Writes".into(), Tone::Accent, ["written", "at the peer"]);
        tracks
    }

    fn sample(&self, state: &State, values: &mut Vec<u64>) {
        values.extend(state.regions.iter().flat_map(|region| [region.seq, region.pushed]));
        values.extend([total(state, |region| region.puts.len() as u64), total(state, Region::received)]);
    }

    fn lifelines(&self) -> Vec<String> {
        let servers = (0..self.servers).map(|server| ServerId(server).to_string());
        ["meta".to_owned()].into_iter().chain(servers).chain(["peer".to_owned()]).collect()
    }

    fn shade(&self, state: &State, lifeline: usize) -> Option<Status> {
        let server = ServerId(lifeline.checked_sub(1)? as u8);
        let any = |phase| state.regions.iter().any(|region| region.phase == phase);
        match any(Phase::Opening(server)) {
            true => Some(Status::new("opening", Tone::Warn)),
            false => any(Phase::Open(server)).then_some(Status::new("hosting", Tone::Accent)),
        }
    }

    fn events(&self, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
        let lane = |server: ServerId| usize::from(server.0) + 1;
        let (meta, peer) = (0, usize::from(self.servers) + 1);
        let note = |server, text, tone| Event::Note { on: lane(server), text, tone };
        vec![match (step, outcome) {
            (Step::Put(region), _) => {
                note(host(state, region), format!("put {region}/{}", state[region].seq), Tone::Hue(region.0))
            }
            (Step::Flush(region), _) => note(host(state, region), format!("flush {region}"), Tone::Plain),
            (Step::Move(region, to), _) => note(to, format!("to take {region}"), Tone::Plain),
            (Step::Restart(server), _) => note(server, "restart".into(), Tone::Plain),
            (Step::Crash(server), _) => note(server, "crash".into(), Tone::Warn),
            (Step::Open(region, server), _) => {
                note(server, format!("open {region}/{}", state[region].seq), Tone::Plain)
            }
            (Step::Confirm(region), _) => {
                let text = format!("barrier {region}/{}", state[region].seq - 1);
                Event::Call { from: lane(host(state, region)), to: meta, text, tone: Tone::Plain }
            }
            (Step::Claim(queue, server), _) => note(server, format!("claim {queue}"), Tone::Muted),
            (_, Outcome::Shipped { entry, reader, .. }) => {
                let from = lane(*reader);
                match entry.kind {
                    EntryKind::Put => Event::Call { from, to: peer, text: format!("put {entry}"), tone: Tone::Good },
                    _ => Event::Note { on: from, text: format!("pass {entry}"), tone: Tone::Muted },
                }
            }
            _ => Event::Note { on: peer, text: "re-created".into(), tone: Tone::Bad },
        }]
    }
}

fn disorder(state: &State, id: RegionId) -> Option<String> {
    if let Some(put) = state[id].overtaken() {
        return Some(format!(
            "The peer has `{id}/{}` while the older `{id}/{put}` is still waiting.",
            state[id].newest_received
        ));
    }
    let received = state[id].received_ids();
    let pair = received.windows(2).rfind(|pair| pair[0] > pair[1])?;
    Some(format!("The peer got `{id}/{}` before the older `{id}/{}`, so the older value wins.", pair[0], pair[1]))
}

impl Hbase {
    fn stuck(&self, state: &State) -> String {
        let backlog = Backlog::of(self, state);
        let readers = backlog.blocked.len() as u64;
        let Some(root) = backlog.root() else { return "Some queue has entries left to ship.".into() };
        let stake = match total(state, Region::waiting) {
            0 => format!("no later write to region {} can reach the peer", root.head.region),
            waiting => format!("{} will never reach the peer", count(waiting, "write")),
        };
        let awaited = match root.hole() {
            Some(hole) => format!("id {hole}, which no WAL entry has"),
            None => "an entry that is itself held up".to_owned(),
        };
        let stopped = format!("{} {} stopped", count(readers, "reader"), agree(readers, "has", "have"));
        format!("`{}` waits for {awaited}, so {stopped} and {stake}.", root.head)
    }
}
