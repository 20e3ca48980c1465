//! One ship against another for one turn: what each way of playing it is worth.
//!
//! Worth is measured in the enemy's hp, so that fire, contact and position can be added up.

use super::{
    Instruments, Intent, Plan,
    duel::Duel,
    gunnery::{Gunnery, better, total},
    guns::{Sortie, stronger_side},
    runner::must_flee,
    search::{Judge, Quarry, Search, Stop},
    stakes::{Finish, Stakes, Temper},
    stance::{Stance, Station},
};
use crate::rules::{Arc, Battle, Contact, Objective, Order, Pose, ShipId};

/// The turns for which a captain will hang back in the hope of the first good shot.
const PATIENCE: u32 = 2;
/// What an hp of the enemy's reply weighs against one of her own fire. Below 1, she always fights.
const CAUTION: f32 = 0.5;
/// What it is worth to shear the enemy's oars, in volleys.
const SHEAR: f32 = 0.1;

/// One way to play the turn.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub stop: u32,
    pub finish: Finish,
    /// What it does to the enemy this turn.
    pub gain: f32,
    /// `gain`, and what the place where she ends is worth.
    pub worth: f32,
}

pub struct Engagement<'a> {
    pub battle: &'a Battle,
    pub ship: ShipId,
    pub target: ShipId,
    pub duel: Duel,
    pub stakes: Stakes<'a>,
    guns: &'a Gunnery,
    quarry: Quarry<'a>,
    station: Station,
    stance: Stance<'a>,
    /// The target is not to be fired on.
    spare: bool,
    /// How much nearer the two hulls can be than their bows.
    overlap: i32,
}

impl<'a> Engagement<'a> {
    /// Returns the search too, as that is all of the instruments that is still free.
    pub fn new(
        Instruments { search, pilot, ours, theirs }: &'a mut Instruments,
        battle: &'a Battle,
        ships @ [ship, target]: [ShipId; 2],
        temper: Temper,
    ) -> (Self, &'a mut Search) {
        ours.tabulate(battle, ship, target);
        theirs.tabulate(battle, target, ship);
        let (own, other) = (&battle[ship], &battle[target]);
        let duel = Duel::new(battle, ship, ours, target, theirs);
        // Guns are less sure against a ship that may get away before they have done their work.
        let chasing = must_flee(battle, target);
        let by_guns = duel.chance(0.0) * if chasing { 0.6 } else { 1.0 };
        let stakes = Stakes::new(battle, ships, duel, temper, by_guns);
        let frail = (other.hp as f32) < 2.0 * duel.firepower;
        let spare = !other.fighting() || temper.wants_prize && stakes.boards.is_some() && frail;

        let mut goals = battle.goals.iter().filter(|goal| goal.side == own.side);
        let nearest = own.pose.at.distance_to(other.pose.at) - i32::from(battle.helm(ship).points);
        // Hanging back pays while she can fire too, or in the hope of the first shot; no longer.
        let wary = ours.within(nearest) > 0.5 * duel.firepower || battle.turn <= PATIENCE;
        let station = if by_guns < 0.5 && goals.any(|goal| matches!(goal.objective, Objective::Last(_))) {
            Station::Aloof { caution: 2.0 * duel.exchange }
        } else if chasing || stakes.boards.is_some() {
            Station::Alongside
        } else {
            let rate = duel.exchange.min(duel.firepower / duel.their_firepower);
            Station::Fighting { caution: if wary { CAUTION * rate } else { 0.0 } }
        };
        let aloof = matches!(station, Station::Aloof { .. });
        let passage = if aloof { None } else { pilot.passage_to(battle, ship, other.pose.at) };
        let stance = Stance::new(battle, station, duel.firepower, (battle.helm(target), theirs), passage);
        if spare {
            ours.clear();
        }
        let quarry = Quarry::new(battle, ship, target, ours, battle.rules.has_crews() && !spare);
        let overlap = i32::from(own.class.length()) + i32::from(other.class.length()) - 2;
        (
            Self { battle, ship, target, duel, stakes, guns: ours, quarry, station, stance, spare, overlap },
            search,
        )
    }

    /// Whether it is no use waiting for the enemy to come to her.
    pub fn is_pressed(&self) -> bool {
        must_flee(self.battle, self.target) || !self.battle[self.target].fighting()
    }

    /// Shows every choice to `consider`.
    pub fn each_choice(&self, search: &mut Search, mut consider: impl FnMut(Choice, &Stop)) {
        search.run(self.battle, self.ship, &self.quarry, &mut ());
        for (number, stop) in search.stops() {
            self.choices_at(number, stop, |choice| consider(choice, stop));
        }
    }

    /// The choice that is worth most; of equals, the one with the fewest steps.
    pub fn best_choice(&self, search: &mut Search) -> Choice {
        let best = Choice { stop: 0, finish: Finish::default(), gain: 0.0, worth: f32::MIN };
        let mut judge = Best { engagement: self, best };
        search.run(self.battle, self.ship, &self.quarry, &mut judge);
        judge.best
    }

    #[inline(always)]
    fn choices_at(&self, number: u32, stop: &Stop, mut consider: impl FnMut(Choice)) {
        let Some(place) = self.stance.worth(stop.helm) else { return };
        let fire = total(stop.fire) + self.shear(stop.shearing);
        let mut offer = |finish, gain| consider(Choice { stop: number, finish, gain, worth: gain + place });
        offer(Finish::default(), fire);
        if self.quarry.covers(stop.helm.pose.at) {
            self.contacts(stop.ramming).for_each(|finish| offer(finish, fire + self.stakes.worth(finish)));
        }
    }

    /// The ways to end in contact that she would think of.
    #[inline(always)]
    fn contacts(&self, ramming: bool) -> impl Iterator<Item = Finish> {
        let all = [(false, true), (true, false), (true, true)].into_iter();
        all.filter(move |&(ram, grapple)| (ramming || !ram) && (!grapple || self.stakes.would_grapple(ram)))
            .map(|(ram, grapple)| Finish { ram, grapple })
    }

    #[inline(always)]
    fn shear(&self, shears: bool) -> f32 {
        if shears { SHEAR * self.duel.firepower } else { 0.0 }
    }

    /// No choice that goes on from `stop` is worth more than this.
    #[inline(always)]
    fn ceiling(&self, stop: &Stop) -> f32 {
        let (distance, points) = (self.stance.distance(stop.helm.pose), i32::from(stop.helm.points));
        let gap = distance - points - self.overlap;
        let mut gain = total(better(stop.fire, self.guns.at(gap).within));
        gain += self.shear(stop.shearing || gap <= 0 && self.quarry.may_shear);
        if gap <= 0 {
            let contacts = self.contacts(self.quarry.might_be_rammed(stop.helm));
            gain += contacts.map(|finish| self.stakes.worth(finish)).fold(0.0, f32::max);
        }
        gain + self.stance.ceiling(distance - points, distance + points)
    }

    /// Plans what a grappled ship must settle first. Returns whether there is any such thing.
    pub fn fight_at_the_rail(&self, plan: &mut Plan) -> bool {
        let (battle, target) = (self.battle, self.target);
        match self.stakes.boards.filter(|_| battle[self.ship].grappled.contains(&target)) {
            Some(_) if !battle[target].fighting() => plan.intent = Intent::Secure(target),
            Some(chance) => {
                plan.offer(battle, Order::Contact(Contact::Board, target), Intent::Board(target, chance));
            }
            None => return plan.cut_free(battle, self.ship),
        }
        true
    }

    /// Writes the orders for `choice`. `others` are for the weapons that have no shot at the target.
    pub fn write(&self, search: &Search, choice: Choice, others: &[ShipId], plan: &mut Plan) {
        let (battle, target, Finish { ram, grapple }) = (self.battle, self.target, choice.finish);
        let (path, end) = (&search.path(choice.stop), search.stop(choice.stop).helm.pose);
        let sortie = Sortie { path, target, spare: self.spare, ram, others, muster: self.muster(end) };
        let fired_on = sortie.write(battle, self.ship, plan);
        plan.orders.extend(grapple.then_some(Order::Contact(Contact::Grapple, target)));
        let closes = self.stance.distance(end) < self.stance.distance(battle[self.ship].pose);
        plan.intent = match (self.stakes.boards, fired_on) {
            _ if !battle[target].fighting() => Intent::Secure(target),
            (Some(chance), _) if grapple => {
                plan.add(Order::Contact(Contact::Board, target));
                Intent::Board(target, chance)
            }
            _ if grapple => Intent::Silence(target),
            _ if ram => Intent::Ram(target),
            _ if matches!(self.station, Station::Aloof { .. }) => Intent::Outlast(target),
            (_, Some(fired_on)) => Intent::Fire(fired_on),
            _ if plan.orders.is_empty() && !battle[self.ship].grappled.is_empty() => Intent::Wait,
            _ if self.stance.is_wary() && !closes => Intent::StandOff(target),
            _ => Intent::Close(target),
        };
    }

    /// The arc that her weapons are best gathered in, so that one heading brings them all to bear.
    fn muster(&self, end: Pose) -> Option<Arc> {
        let battle = self.battle;
        let helpless = |cost| cost > battle.starting_points(self.ship);
        match (battle.cost_to_turn_in_place(self.ship), self.station) {
            (0, _) => None,
            (_, Station::Aloof { .. }) => Some(battle.bearing(end, self.target)),
            (cost, _) if helpless(cost) => Some(battle.bearing(end, self.target)),
            _ if must_flee(battle, self.target) => Some(Arc::Fore),
            _ => Some(stronger_side(&battle[self.ship])),
        }
    }
}

/// Keeps the best choice, and stops the search from going where it could not be bettered.
struct Best<'a> {
    engagement: &'a Engagement<'a>,
    best: Choice,
}

impl Judge for Best<'_> {
    #[inline(always)]
    fn consider(&mut self, number: u32, stop: &Stop) {
        self.engagement.choices_at(number, stop, |choice| {
            if choice.worth > self.best.worth {
                self.best = choice;
            }
        });
    }

    #[inline(always)]
    fn promising(&self, stop: &Stop) -> bool {
        // A ceiling and a worth are summed in different orders, and may differ by rounding alone.
        const ROUNDING: f32 = 1e-4;
        self.engagement.ceiling(stop) > self.best.worth + ROUNDING * self.engagement.duel.firepower
    }
}
