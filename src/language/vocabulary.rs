//! The table of orders, behind completion, the help screen and the orders page.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// For the ship whose turn it is.
    Ship,
    Gm,
}

#[derive(Clone, Copy, Debug)]
pub struct Verb {
    pub word: &'static str,
    pub arguments: &'static str,
    pub effect: &'static str,
    pub audience: Audience,
}

impl Verb {
    /// The GM may give any order. A player gives a ship's, but cannot call on the computer.
    pub fn is_for(&self, speaker: Audience) -> bool {
        speaker == Audience::Gm || self.audience == Audience::Ship && self.word != "auto"
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.word, self.arguments).trim_end().into()
    }
}

const fn ship(word: &'static str, arguments: &'static str, effect: &'static str) -> Verb {
    Verb { word, arguments, effect, audience: Audience::Ship }
}

const fn gm(word: &'static str, arguments: &'static str, effect: &'static str) -> Verb {
    Verb { word, arguments, effect, audience: Audience::Gm }
}

pub const VOCABULARY: &[Verb] = &[
    ship("forward", "[N]", "Go N hexes straight, or one."),
    ship("port", "", "Turn one face to the left."),
    ship("starboard", "", "Turn one face to the right."),
    ship("goto", "COLUMN ROW [FACING]", "Go there by the cheapest legal way."),
    ship("sail", "", "Use the sails."),
    ship("oars", "", "Use the oars."),
    ship("fire", "WEAPON TARGET", "One shot. In the simple rules WEAPON is an arc."),
    ship("volley", "TARGET", "Every shot that bears."),
    ship("traverse", "WEAPON ARC", "Turn a weapon into another arc."),
    ship("bail", "N", "Set the number of bailers."),
    ship("ram", "TARGET", "Go forward one hex into her."),
    ship("shear", "TARGET", "Break her oars."),
    ship("grapple", "TARGET", "Lash the two ships together."),
    ship("cut", "TARGET", "Cut free of her."),
    ship("board", "TARGET", "One exchange of quick boarding."),
    ship("lead", "", "Lead the gunners (simple rules)."),
    ship("strike", "[SHIP]", "Surrender."),
    ship("end", "", "End this ship's turn."),
    ship(
        "auto",
        "[all|until]",
        "The computer plays this turn, the whole battle, or until something happens.",
    ),
    gm("dice", "N...|clear", "Queue faces rolled on real dice, or empty the queue."),
    gm("damage", "SHIP N", "Hull damage with no hardness; bands apply."),
    gm("repair", "SHIP N", "Give hp back, up to full."),
    gm("set", "SHIP FIELD VALUE", "Overrule anything. Rolls nothing."),
    gm("fleet", "SIDE FIELD VALUE", "Set a field on every ship of a side."),
    gm("force", "forward|port|starboard [N]", "Move the acting ship, whatever the rules say."),
    gm("add", "NAME SIDE CLASS COLUMN ROW FACING", "Bring a new ship into the battle."),
    gm("remove", "SHIP", "Take a ship out of the battle."),
    gm("arm", "SHIP KIND ARC [HEX]", "Give a ship another weapon."),
    gm("hero", "SHIP NAME HP", "Put a new hero aboard."),
    gm("station", "SHIP HERO STATION", "Send a hero to helm, repairs, gunners, weapon N or none."),
    gm("transfer", "SHIP HERO TO", "Move a hero to another ship of the same side."),
    gm("prize", "SHIP CAPTOR CREW", "Put a prize crew aboard: she fights for the captor's side."),
    gm("man", "SHIP CREW", "Give a derelict a crew again."),
    gm(
        "modifier",
        "NAME SHIP|all STAT AMOUNT TURNS",
        "A named bonus to attack, ac, saves, checks or points.",
    ),
    gm("lift", "NAME", "End a named modifier early."),
    gm("note", "TEXT", "Write in the GM's log."),
    gm("wait", "HOURS", "After the battle: recovery and repairs."),
    gm("undo", "[turn]", "One order back, or a ship's whole turn."),
    gm("redo", "[turn]", "One order forward, or a ship's whole turn."),
];
