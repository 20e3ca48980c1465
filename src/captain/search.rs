//! Every move that a ship could make this turn, with the best fire that each offers on the way.

use smallvec::SmallVec;

use super::{
    Effort,
    gunnery::{ByArc, Gunnery, better, total},
};
use crate::rules::{Battle, Helm, Hex, Pose, RAMMING_RUN, ShipId, Step};

/// The end of one possible move.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub helm: Helm,
    /// What each arc would deal from the best point of the way here.
    pub fire: ByArc,
    /// The last step could be a ram.
    pub ramming: bool,
    /// Her bow has passed through the quarry's oars.
    pub shearing: bool,
    step: Option<Step>,
    from: u32,
}

/// A point of a path, and the step to it; the first has none.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub step: Option<Step>,
    pub helm: Helm,
}

pub type Path = SmallVec<[Leg; 32]>;

/// The ship that a move is made against.
pub struct Quarry<'a> {
    guns: &'a Gunnery,
    bow: Hex,
    /// The rest of her keel, or its middle and end if it is very long.
    astern: SmallVec<[Hex; 3]>,
    /// How far astern of the searcher's bow her weapons are taken to sit.
    gun_deck: i32,
    turns_freely: bool,
    may_ram: bool,
    pub may_shear: bool,
}

impl<'a> Quarry<'a> {
    pub fn new(battle: &Battle, ship: ShipId, target: ShipId, guns: &'a Gunnery, may_ram: bool) -> Self {
        let (own, other) = (&battle[ship], &battle[target]);
        let length = other.class.length();
        let keel = (1..length).filter(|&hex| length <= 4 || hex == length / 2 || hex == length - 1);
        let first = own.weapons.iter().find(|weapon| !weapon.lost);
        Self {
            guns,
            bow: other.pose.at,
            astern: keel.map(|hex| other.pose.hull_hex(hex, length)).collect(),
            gun_deck: first.map_or(0, |weapon| weapon.hex % own.class.length()).into(),
            turns_freely: battle.turns_freely(ship),
            may_ram,
            may_shear: other.has_oars_out(),
        }
    }

    #[inline(always)]
    pub fn covers(&self, hex: Hex) -> bool {
        self.bow == hex || self.astern.contains(&hex)
    }

    #[inline(always)]
    fn dead_ahead(&self, Pose { at, facing }: Pose) -> bool {
        let ahead = |&mark: &Hex| at + facing.ahead() * mark.distance_to(at) == mark;
        ahead(&self.bow) || self.astern.iter().any(ahead)
    }

    /// Whether a ram is not plainly out of the question from `helm`.
    #[inline(always)]
    pub fn might_be_rammed(&self, helm: Helm) -> bool {
        let charging = || helm.points.saturating_add(helm.run) >= RAMMING_RUN && self.dead_ahead(helm.pose);
        self.may_ram
            && (helm.points > RAMMING_RUN || helm.points == RAMMING_RUN && self.turns_freely || charging())
    }

    /// `so_far`, bettered by whatever could be fired from `pose`.
    #[inline(always)]
    fn fire_from(&self, battle: &Battle, pose: Pose, so_far: ByArc) -> ByArc {
        let deck = Pose { at: pose.at - pose.facing.ahead() * self.gun_deck, ..pose };
        let mut fire = self.fire_on(battle, deck, self.bow, so_far);
        for &mark in &self.astern {
            fire = self.fire_on(battle, deck, mark, fire);
        }
        fire
    }

    #[inline(always)]
    fn fire_on(&self, battle: &Battle, from: Pose, mark: Hex, so_far: ByArc) -> ByArc {
        static ONLY: [ByArc; 5] =
            [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.], [1., 1., 1., 1.]];
        let arc = battle.house_rules.arcs.arc_of(from.facing, mark - from.at);
        let arcs = ONLY[arc.map_or(4, |arc| arc as usize)];
        let with = |fire: ByArc| better(so_far, std::array::from_fn(|arc| fire[arc] * arcs[arc]));
        let row = self.guns.at(from.at.distance_to(mark));
        let fire = with(row.all);
        match &battle.chart {
            Some(chart) if fire != so_far && chart.blocks(from.at, mark) => with(row.lobbed),
            _ => fire,
        }
    }
}

/// Whoever a search is made for.
pub trait Judge {
    fn consider(&mut self, number: u32, stop: &Stop);

    /// Whether going on from `stop` could lead to anything better than has been seen.
    fn promising(&self, stop: &Stop) -> bool;
}

/// Wants every stop, and looks at them afterwards.
impl Judge for () {
    fn consider(&mut self, _: u32, _: &Stop) {}

    fn promising(&self, _: &Stop) -> bool {
        true
    }
}

/// The best ways yet found to one hex, facing and run.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// Records of earlier searches are stale, and so need no clearing.
    search: u32,
    points: u16,
    fire: f32,
}

/// A record for each place within a ship's reach.
#[derive(Clone, Debug, Default)]
struct Records {
    records: Vec<Record>,
    search: u32,
    corner: Hex,
    width: i32,
    rating: u16,
}

impl Records {
    fn begin(&mut self, start: Helm, rating: u16) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        let reach = i32::from(start.points);
        (self.search, self.rating) = (self.search + 1, rating);
        (self.corner, self.width) = (start.pose.at - Hex::splat(reach), 2 * reach + 1);
        let places = self.width.pow(2) as usize * 6 * (usize::from(rating) + 2);
        self.records.resize(places.max(self.records.len()), Record::default());
    }

    /// Whether `stop` has more points or more fire than any other way there.
    fn broken_by(&mut self, stop: &Stop) -> bool {
        let Helm { pose, points, run, advanced } = stop.helm;
        let Hex { x, y } = pose.at - self.corner;
        let run = if advanced { 1 + run.min(self.rating) } else { 0 };
        let place = (y * self.width + x) as usize * 6 + pose.facing as usize;
        let record = &mut self.records[place * (usize::from(self.rating) + 2) + usize::from(run)];
        if record.search != self.search {
            *record = Record { search: self.search, points, fire: f32::MIN };
        }
        // Shearing counts for a little, so that a way with it is not dropped for one without.
        let fire = total(stop.fire) + f32::from(stop.shearing);
        let broken = points > record.points || fire > record.fire;
        if broken {
            (record.points, record.fire) = (points.max(record.points), fire.max(record.fire));
        }
        broken
    }
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    stops: Vec<Stop>,
    records: Records,
    pub effort: Effort,
}

impl Search {
    /// Tries steps by the rule that orders use, fewest first, and shows each stop to `judge`.
    #[inline(always)]
    pub fn run(&mut self, battle: &Battle, ship: ShipId, quarry: &Quarry, judge: &mut impl Judge) {
        /// With no more points than this, and turns that cost, there are only a few hundred ways.
        const FEW: u16 = 6;
        let (start, handling) = (battle.helm(ship), battle.handling(ship));
        let Self { stops, records, effort } = self;
        let fire = quarry.fire_from(battle, start.pose, [0.0; 4]);
        stops.clear();
        stops.push(Stop { helm: start, fire, ramming: false, shearing: false, step: None, from: 0 });
        judge.consider(0, &stops[0]);
        let mut records = (start.points > FEW || battle.turns_freely(ship)).then_some(records);
        if let Some(records) = &mut records {
            records.begin(start, battle[ship].rating());
            records.broken_by(&stops[0]);
        }
        for from in 0.. {
            let Some(&before) = stops.get(from as usize) else { break };
            let spent = before.helm.points == 0 && records.is_none();
            if spent || !judge.promising(&before) || battle.off_the_map(before.helm.pose) {
                continue;
            }
            for step in [Step::Forward, Step::Port, Step::Starboard] {
                let Ok(helm) = handling.step(before.helm, step) else { continue };
                let forward = step == Step::Forward;
                let into_her = forward && quarry.covers(helm.pose.at);
                let gone = forward && battle.off_the_map(helm.pose);
                let stop = Stop {
                    helm,
                    fire: if gone { before.fire } else { quarry.fire_from(battle, helm.pose, before.fire) },
                    ramming: into_her && quarry.may_ram && helm.run >= RAMMING_RUN,
                    shearing: before.shearing || into_her && quarry.may_shear,
                    step: Some(step),
                    from,
                };
                // Records do not tell a ram's long run from a short one.
                let charging = || forward && quarry.may_ram && quarry.dead_ahead(helm.pose);
                if records.as_mut().is_none_or(|records| records.broken_by(&stop) || charging()) {
                    judge.consider(stops.len() as u32, &stop);
                    stops.push(stop);
                }
            }
        }
        *effort += stops.len() as Effort;
    }

    pub fn stops(&self) -> impl ExactSizeIterator<Item = (u32, &Stop)> {
        self.stops.iter().enumerate().map(|(number, stop)| (number as u32, stop))
    }

    pub fn stop(&self, number: u32) -> &Stop {
        &self.stops[number as usize]
    }

    /// From where she is to that stop.
    pub fn path(&self, to: u32) -> Path {
        let back = std::iter::successors(Some(self.stop(to)), |stop| stop.step.map(|_| self.stop(stop.from)));
        let mut path: Path = back.map(|stop| Leg { step: stop.step, helm: stop.helm }).collect();
        path.reverse();
        path
    }
}
