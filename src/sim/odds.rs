//! The exact chance of each total that a volley can deal.

use crate::rules::{Aim, Band, Battle, Blow, Dice, Ship, ShipId, Weapon};

/// A volley's damage after hardness, if every shot is fired.
///
/// ```
/// use hexwake::{rules::ShipId, sim::Odds};
///
/// let battle = hexwake::scenario::open("benches/scenarios/slugging.ron")?.setup.battle;
/// let odds = Odds::of(&battle, ShipId(0), ShipId(1));
/// assert_eq!(odds.shots, 6);
/// assert!((odds.at_least(20) - 0.2818).abs() < 1e-4);
/// # Ok::<(), hexwake::scenario::LoadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub shots: u32,
    pub mean: f64,
    /// The chance of exactly each total, from 0. Empty if the volley is too large to work out.
    pub damage: Vec<f64>,
    /// The chance of reaching each band that the target is not in yet. Empty if `damage` is.
    pub bands: Vec<(Band, f64)>,
    /// The chance that the target goes to the bottom at once.
    pub sinks: f64,
}

impl Odds {
    /// The multiplications that [`Self::of`] will do: a few milliseconds' worth, which is twenty
    /// times what a greatship's full volley needs.
    pub const LIVE_EFFORT: u64 = 25_000_000;

    /// Quick enough to call for every frame. A volley that has no shot deals 0 for certain.
    pub fn of(battle: &Battle, ship: ShipId, target: ShipId) -> Self {
        Self::with_effort(battle, ship, target, Self::LIVE_EFFORT)
    }

    /// Gives only `shots` and `mean` if the rest would take more than `effort` multiplications.
    pub fn with_effort(battle: &Battle, ship: ShipId, target: ShipId, effort: u64) -> Self {
        let (shots, mean) = battle.mean_volley(ship, target);
        let mut odds = Self { shots, mean, ..Self::default() };
        let target_ship = &battle[target];
        let volley = battle.volley(ship, target).map(|(weapon, aim)| Shot {
            weapon: battle[ship].weapon(weapon),
            aim,
            hardness: target_ship.class.hardness,
        });
        let volley: Vec<_> = volley.collect();
        if effort_for(&volley) <= effort {
            odds.damage = volley.iter().fold(vec![1.0], |total, shot| {
                let one = shot.distribution();
                (0..shot.weapon.shots_left()).fold(total, |total, _| sum_of(&total, &one))
            });
            odds.weigh_against(target_ship);
        }
        odds
    }

    /// Whether `damage`, `bands` and `sinks` have been worked out.
    pub fn complete(&self) -> bool {
        !self.damage.is_empty()
    }

    /// The chance of that much damage or more.
    pub fn at_least(&self, damage: i32) -> f64 {
        let tail = self.damage.iter().skip(damage.max(0) as usize);
        tail.fold(0.0, |sum, chance| sum + chance).min(1.0)
    }

    /// The least total that the damage stays within in `share` of all volleys.
    pub fn percentile(&self, share: f64) -> usize {
        let mut within = 0.0;
        let reached = self.damage.iter().position(|chance| {
            within += chance;
            within >= share
        });
        reached.unwrap_or(self.damage.len().saturating_sub(1))
    }

    fn weigh_against(&mut self, target: &Ship) {
        let to_come = Band::ALL.into_iter().filter(|band| !band.holds(target.hp, target.full_hp));
        self.bands =
            to_come.map(|band| (band, self.at_least(target.hp - band.ceiling(target.full_hp)))).collect();
        self.sinks = self.at_least(target.hp - target.sinks_at);
    }
}

struct Shot<'a> {
    weapon: &'a Weapon,
    aim: Aim,
    hardness: u8,
}

impl Shot<'_> {
    fn critical_chance(&self) -> f64 {
        self.aim.critical_chance(self.weapon.kind.threat)
    }

    /// The sets of dice that its hardest hit rolls.
    fn most_sets(&self) -> u8 {
        if self.critical_chance() > 0.0 { self.weapon.kind.critical } else { 1 }
    }

    fn dice(&self, sets: u8) -> Dice {
        self.weapon.kind.damage.times(sets)
    }

    fn dealt(&self, sets: u8, rolled: i32) -> usize {
        let Weapon { kind, enhancement, .. } = self.weapon;
        Blow::new(kind.damage, sets, rolled, (*enhancement).into(), self.hardness).dealt as usize
    }

    fn most(&self) -> usize {
        let most = |sets| self.dealt(sets, self.dice(sets).most());
        most(1).max(most(self.most_sets()))
    }

    fn distribution(&self) -> Vec<f64> {
        let (hit, critical) = (self.aim.chance(), self.critical_chance());
        let mut chances = vec![0.0; self.most() + 1];
        chances[0] = 1.0 - hit;
        for (sets, share) in [(1, hit - critical), (self.most_sets(), critical)] {
            for (rolled, chance) in self.dice(sets).distribution() {
                chances[self.dealt(sets, rolled)] += share * chance;
            }
        }
        chances
    }
}

fn effort_for(volley: &[Shot]) -> u64 {
    /// What one step of [`Dice::distribution`] costs, in multiplications.
    const DIE_STEP: u64 = 8;
    let (mut effort, mut totals) = (0, 1);
    for shot in volley {
        let (dice, most) = (shot.dice(shot.most_sets()), shot.most() as u64);
        effort += DIE_STEP * u64::from(dice.count) * dice.most() as u64;
        for _ in 0..shot.weapon.shots_left() {
            effort += totals * (most + 1);
            totals += most;
        }
    }
    effort
}

/// The distribution of the sum of two independent amounts. The longer should come first.
fn sum_of(long: &[f64], short: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; long.len() + short.len() - 1];
    for (amount, &weight) in short.iter().enumerate() {
        for (total, chance) in sum[amount..].iter_mut().zip(long) {
            *total += weight * chance;
        }
    }
    sum
}
