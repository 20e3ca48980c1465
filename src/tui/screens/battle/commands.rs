//! Keys that give orders, to a ship or to the table.

use super::BattleScreen;
use crate::{
    captain,
    history::{Seat, Session, Viewer},
    language::{Command, Stride, count, describe_hint},
    rules::{Order, Propulsion, Refusal, ShipId, Step},
    tui::{
        dialogs::{Reply, menu::Menu, note::Note, overrule::Overrule, prompt::Prompt, who_plays::WhoPlays},
        keys::{Action, key_for},
    },
};

impl BattleScreen {
    /// `nudged` says that the key before this one was a warned try at ending the turn.
    pub(super) fn command(&mut self, action: Action, nudged: bool, session: &mut Seat) {
        if let Err(forbidden) = self.board.role.commands(session) {
            return self.warn(forbidden.to_string());
        }
        let Some(id) = session.battle().active() else {
            return self.warn(crate::language::explain(&self.board.view, Refusal::NobodyCanAct));
        };
        let (ship, scene) = (&session.battle()[id], self.board.scene(session));
        let order = match (action, scene.target) {
            (Action::Forward, _) => return self.step(Step::Forward, session),
            (Action::Port, _) => return self.step(Step::Port, session),
            (Action::Starboard, _) => return self.step(Step::Starboard, session),
            (Action::StepBack, _) => return self.step_back(session),
            (Action::Auto, _) => {
                self.give(Command::Auto, session);
                return;
            }
            (Action::Hint, _) => return self.hint(),
            (Action::End, _) => match self.slip(session).filter(|_| !nudged) {
                Some(warning) => {
                    self.nudged = Some(action);
                    return self.warn(format!("{warning}; {} again ends the turn", key_for(Action::End)));
                }
                None => Order::End,
            },
            (Action::Volley, Some(target)) => Order::Volley(target),
            (Action::Weapon(weapon), Some(target)) => Order::Fire { weapon, target },
            (Action::Volley | Action::Weapon(_), None) => {
                return self.warn("there is no other ship to fire on");
            }
            (Action::Lead, _) => Order::Lead,
            (Action::SailOrOars, _) if ship.propulsion == Propulsion::Sail => Order::Propel(Propulsion::Oars),
            (Action::SailOrOars, _) => Order::Propel(Propulsion::Sail),
            _ if scene.own_active().is_none() => {
                return self.warn("that is for her own side's view, or the GM's");
            }
            (Action::Bail, _) => return self.bail(id, session),
            (Action::Contact, _) => return self.dialogs.push(Box::new(Menu::contact(scene, id))),
            (Action::Traverse, _) => match Menu::traverse(scene, id) {
                Some(menu) => return self.dialogs.push(Box::new(menu)),
                None => return self.warn("traversing takes a turret that has not fired, and its crew"),
            },
            _ => return,
        };
        self.give(order, session);
    }

    /// The captain's plan in a line, and her course on the map.
    fn hint(&mut self) {
        if self.board.viewer != Viewer::Gm {
            return self.warn("a hint weighs every figure, so it is for the GM's view");
        }
        if let Some(hint) = captain::hint(&self.board.view) {
            self.board.path = hint.path.iter().map(|(_, helm)| helm.pose).collect();
            self.tell(format!(
                "{}. Press {} to play this.",
                describe_hint(&self.board.view, &hint),
                key_for(Action::Auto)
            ));
        }
    }

    fn step(&mut self, step: Step, session: &mut Seat) {
        if self.give(Order::from(step), session) || !Action::Force.offered_to(self.board.role) {
            return;
        }
        self.refused = Some(step);
        if let Some(reason) = self.notice.take() {
            self.warn(format!("{} ({} forces it)", reason.text, key_for(Action::Force)));
        }
    }

    fn step_back(&mut self, session: &mut Seat) {
        if session.has_just_stepped() {
            self.give(Command::Undo(Stride::Order), session);
        } else {
            let undo = Action::Undo.offered_to(self.board.role).then(|| key_for(Action::Undo));
            self.warn(format!(
                "the last order was not a step: {} undoes any order",
                undo.as_deref().unwrap_or("the GM")
            ));
        }
    }

    /// Enough to keep her dry, or all that can be spared. Pressed again, none.
    fn bail(&mut self, id: ShipId, session: &mut Seat) {
        let ship = &session.battle()[id];
        let wanted = ship.bailers_to_stay_dry().min(ship.hands_to_bail());
        let bailers = match ship.bailers {
            0 if ship.leaking().count() == 0 && session.battle().rules.has_crews() => {
                return self.warn(format!("{} has no leak to bail", ship.name));
            }
            0 => wanted.max(1),
            now if now < wanted => wanted,
            _ => 0,
        };
        self.give(Order::Bail(bailers), session);
    }

    /// What ending the turn now would throw away.
    fn slip(&mut self, session: &Session) -> Option<String> {
        let id = self.board.scene(session).own_active().filter(|&id| session.battle()[id].can_act())?;
        let (mut slips, view) = (Vec::new(), &self.board.view);
        let unfired = self
            .board
            .best_target()
            .filter(|&target| view[target].side != view[id].side && view[target].fighting());
        let unfired =
            unfired.map(|target| (target, view.mean_volley(id, target).0)).filter(|&(_, shots)| shots > 0);
        if let Some((target, shots)) = unfired {
            let bear = if shots == 1 { "bears" } else { "bear" };
            slips.push(format!(
                "{} still {bear} on {} ({} fires)",
                count(shots, "shot"),
                view[target].name,
                key_for(Action::Volley)
            ));
        }
        let ship = &view[id];
        if ship.leaking().count() > 0 && ship.bailers == 0 && ship.hands_to_bail() > 0 && ship.hp > 0 {
            slips.push(format!(
                "{} is leaking with no one bailing ({} bails)",
                ship.name,
                key_for(Action::Bail)
            ));
        }
        if let Some((target, _)) = unfired {
            self.board.choose_target(target);
        }
        (!slips.is_empty()).then(|| slips.join("; "))
    }

    /// `refused` is the step that the key before this one was refused.
    pub(super) fn run_table(&mut self, action: Action, refused: Option<Step>, session: &mut Seat) {
        let scene = self.board.scene(session);
        let command = match (action, refused) {
            (Action::Undo, _) => Command::Undo(Stride::Order),
            (Action::Redo, _) => Command::Redo(Stride::Order),
            (Action::UndoTurn, _) => Command::Undo(Stride::Turn),
            (Action::RedoTurn, _) => Command::Redo(Stride::Turn),
            (Action::PlayOn, _) if session.battle().over() || session.battle().out_of_time() => {
                return self.warn(format!(
                    "the battle is over or out of time: {} plays one turn",
                    key_for(Action::Auto)
                ));
            }
            (Action::PlayOn, _) => Command::AutoUntil,
            (Action::Force, Some(step)) => Order::Force(step, 1).into(),
            (Action::Force, None) => {
                return self.dialogs.push(Box::new(Prompt::new("force ", self.recallable())));
            }
            (Action::Prompt, _) => return self.dialogs.push(Box::new(Prompt::new("", self.recallable()))),
            (Action::Note, _) => return self.dialogs.push(Box::new(Note::default())),
            (Action::Point | Action::Seats, _) => return self.referred.push(action),
            (Action::Pause, _) => {
                self.paused = !self.paused;
                return;
            }
            (Action::WhoPlays, _) => return self.open(WhoPlays::open(scene)),
            _ => return self.open(Overrule::open(scene, self.subject())),
        };
        self.give(command, session);
    }

    /// What was typed in the GM's view may be secret, so each view recalls only its own orders.
    fn recallable(&self) -> impl Iterator<Item = String> {
        self.history
            .iter()
            .filter(|(viewer, _)| *viewer == self.board.viewer)
            .map(|(_, orders)| orders.clone())
    }

    fn open(&mut self, reply: Reply) {
        match reply {
            Reply::Replace(dialog) => self.dialogs.push(dialog),
            Reply::Complain(text) => self.warn(text),
            _ => {}
        }
    }

    /// The ship that a sheet opens on.
    pub(super) fn subject(&self) -> ShipId {
        let view = &self.board.view;
        let any = || view.fleet().find(|(_, ship)| !ship.removed).map_or(ShipId(0), |(id, _)| id);
        self.board.target.filter(|_| self.board.target_chosen()).or(view.active()).unwrap_or_else(any)
    }
}
