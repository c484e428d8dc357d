//! All that follows from a design.

use periapse_game::{
    Class, CraftId, CraftSpec, DVec2, Game, PathStep, Placement, Polygon, Scenario, SetupError,
};

use crate::assembly::{Assembly, struts};
use crate::flightworthiness::Inspection;
use crate::fuelling::Fuelling;
use crate::{Design, Figures, Ground, Problem, Propellant, Role, Staging, Structure, Trouble};

/// What the craft that is measured is called. It shows as the name of the last stage.
const LAST_STAGE: &str = "last stage";

/// What a design makes, and what is wrong with it. Parts that are loose count for nothing but their problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// Its joints.
    pub structure: Structure,
    /// Its stages.
    pub staging: Staging,
    /// What each of those holds.
    pub propellants: Vec<Propellant>,
    /// The class of all that is aboard, if the game takes that. It is not the design's while there is a
    /// [fault](Self::fault).
    pub class: Option<Class>,
    /// Those of that class.
    pub figures: Option<Figures>,
    /// Dollars.
    pub cost: f64,
    /// The faults, and then the warnings.
    pub problems: Vec<Problem>,
}

impl Survey {
    /// With a `ground`, the design is also judged on lifting off from that.
    pub fn of(design: &Design, ground: Option<Ground>) -> Self {
        let (parts, structure) = (&design.parts, Structure::of(&design.parts));
        let Some(root) = structure.root() else {
            return Self {
                problems: vec![Problem { trouble: Trouble::Empty, part: None }],
                ..Self::default()
            };
        };
        let mut problems = misplaced(design, &structure);
        let staging = Staging::of(parts, &structure, &mut problems);
        let fuelling = Fuelling::of(design, &structure, &staging, &mut problems);
        let inspection = Inspection { design, structure: &structure, staging: &staging };
        inspection.check_equipment(root, &mut problems);

        let built = if parts[root].kind.role == Role::Payload {
            Err("A payload needs a ship to carry it.".to_owned())
        } else {
            let assembly = Assembly { design, structure: &structure, staging: &staging, fuelling: &fuelling };
            alone(assembly.class(&mut problems)).map_err(|error| cause_of(&error))
        };
        let (class, figures) = match built {
            Ok((class, mut game)) => {
                let figures = measure(&class, &game, ground);
                ground
                    .iter()
                    .for_each(|&ground| inspection.check_lift_off(root, &figures, ground, &mut problems));
                inspection.check_handling(root, &mut game, &mut problems);
                (Some(class), Some(figures))
            }
            Err(cause) => {
                // Stages that overlap have been told of, on their parts.
                let is_news = !problems.iter().any(|problem| problem.trouble == Trouble::Overlapping);
                problems.extend(is_news.then(|| Problem::on(root, Trouble::Unbuildable(cause))));
                (None, None)
            }
        };
        // Until every part is known, the rest cannot be judged.
        let is_unknown = |problem: &Problem| matches!(problem.trouble, Trouble::Unknown(..));
        if problems.iter().any(is_unknown) {
            problems.retain(is_unknown);
        }
        problems.sort_by_key(|problem| !problem.trouble.is_fault());
        let aboard = parts.iter().enumerate().filter(|&(index, _)| structure.is_aboard(index));
        let cost = aboard.map(|(_, part)| part.kind.cost * part.stretch()).sum();
        Self { structure, staging, propellants: fuelling.propellants, class, figures, cost, problems }
    }

    /// Only the figures, for a class that was not built from parts.
    pub fn of_class(class: &Class, ground: Option<Ground>) -> Result<Self, SetupError> {
        let (class, game) = alone(class.clone())?;
        Ok(Self { figures: Some(measure(&class, &game, ground)), class: Some(class), ..Self::default() })
    }

    /// The first problem that keeps it from flying.
    pub fn fault(&self) -> Option<&Problem> {
        self.problems.first().filter(|problem| problem.trouble.is_fault())
    }

    /// The lines that a part has because of its neighbours, m.
    pub fn struts(&self, design: &Design, part: usize) -> Vec<Vec<DVec2>> {
        struts(part, &design.parts, &self.structure)
    }
}

fn misplaced(design: &Design, structure: &Structure) -> Vec<Problem> {
    let trouble = |index: usize| match &design.parts[index].kind.role {
        Role::Unknown(cause) => Some(Trouble::Unknown(design.parts[index].kind.name.clone(), cause.clone())),
        _ if structure.is_overlapping(index) => Some(Trouble::Overlapping),
        _ => (!structure.is_aboard(index)).then_some(Trouble::Loose),
    };
    (0..design.parts.len()).filter_map(|index| Some(Problem::on(index, trouble(index)?))).collect()
}

/// A game with one craft of the class in empty space, so that every figure is the flight's own.
fn alone(mut class: Class) -> Result<(Class, Game), SetupError> {
    // Its lines bear on no figure, and are most of what a game would copy.
    let details: Vec<_> = details_of(&mut class).map(std::mem::take).collect();
    let mut scenario = Scenario::default();
    scenario.classes.insert(LAST_STAGE.into(), class);
    scenario.craft.push(CraftSpec::new(LAST_STAGE, LAST_STAGE, Placement::default()));
    let game = Game::new(&scenario)?;
    let mut class = scenario.classes.remove(LAST_STAGE).expect("it was put there");
    details_of(&mut class).zip(details).for_each(|(place, detail)| *place = detail);
    Ok((class, game))
}

/// With the key of the class that it is about, since a design has no such line to point at.
fn cause_of(error: &SetupError) -> String {
    match error.path.0.iter().rfind(|step| matches!(step, PathStep::Key(_))) {
        Some(PathStep::Key(key)) => format!("{key}: {}", error.fault),
        _ => error.fault.to_string(),
    }
}

fn details_of(class: &mut Class) -> impl Iterator<Item = &mut Vec<Vec<DVec2>>> {
    class.stages.iter_mut().map(|stage| &mut stage.class.detail).chain([&mut class.detail])
}

fn measure(class: &Class, game: &Game, ground: Option<Ground>) -> Figures {
    let craft = game.craft(CraftId(0)).expect("the scenario has one craft");
    let centroid = || Polygon::new(&class.hull).map(|hull| hull.centroid()).unwrap_or_default();
    let origin = class.centre_of_mass.unwrap_or_else(centroid);
    Figures::of(craft, origin, game.world().centre_of_pressure(craft.body()), ground)
}
