//! Who has to look again when something changes.
//!
//! Nothing polls: a rule sleeps until the tick that it named, which assumed that nothing unforeseen would happen.
//! So whatever changes the state says *what* changed, and [`notify`] alone decides which jobs that makes due.

use periapse_physics::{BodyId, Tick};

use crate::state::{Job, Role};
use crate::{Autopilot, Behaviour, Berthing, CraftId, Game, TICKS_PER_SECOND, WeaponKind};

/// Repairs and ammunition come once a second, the first a second after they are needed.
pub(crate) const SERVICE_PERIOD: Tick = TICKS_PER_SECOND as Tick;

/// Something that has just changed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// The game has been set up.
    Started,
    /// An order was carried out or refused, or an event emitted.
    News,
    /// The player left one craft for another.
    Player {
        from: CraftId,
        to: CraftId,
    },

    /// Craft were added, the first of them with this handle.
    CraftAdded {
        first: CraftId,
    },
    /// A round, a piece of debris or a hunter was given its role.
    BodyAdded(BodyId),
    BodyRemoved(BodyId),
    /// A shield turned a round away, which ends its guidance.
    RoundDeflected(BodyId),

    /// Its keys or throttles.
    Controls(CraftId),
    /// Its autopilot was switched on or off.
    Task(CraftId),
    /// An order was refused, and the task before it goes on. That was next due then.
    TaskResumed(CraftId, Option<Tick>),
    /// It selected another target, or lost the berth that it was bound for.
    Target(CraftId),
    /// What its autopilot, behaviour or station-keeping asks for.
    Guidance(CraftId),
    /// It was given a standing order, or relieved of one.
    Duty(CraftId),
    /// Its point defence was switched on or off.
    DefenceSwitch(CraftId),
    /// Its station-keeping was switched on or off.
    KeepingSwitch(CraftId),
    /// How its thrusters fire.
    Firings(CraftId),
    /// The force and torque that some craft hands to the world.
    Thrust,

    /// Its mass was changed other than by burning, or its tank ran dry.
    Mass(CraftId),
    /// The thrusters that it can fire: it staged, lost a stage, was dropped, or switched to those of docked craft.
    Drive(CraftId),
    /// It took an impulse from outside.
    Struck(CraftId),
    /// It lost hit points or ammunition.
    Depleted(CraftId),
    Landed(CraftId),
    /// The survival rule put it back at its start.
    Returned(CraftId),
    ShotQueued(CraftId),

    /// A visitor came near a berth, or left it.
    Passage(Berthing),
    /// Two ports were linked.
    Linked(Berthing),
    /// Those were apart, and must be drawn together.
    Latched(Berthing),
    Unlinked(Berthing),
}

/// Makes due whatever `change` bears on: before the world next moves, unless a tick is given here.
pub(crate) fn notify(game: &mut Game, change: Change) {
    match change {
        Change::Started => {
            if game.scenario.rules.wrap.is_some() {
                wake(game, Job::Wrap);
            }
            [Job::Waves, Job::Storm, Job::Mission].into_iter().for_each(|job| wake(game, job));
        }
        Change::News | Change::Thrust => {
            [Job::Waiting, Job::Waves, Job::Mission].into_iter().for_each(|job| wake(game, job))
        }
        Change::Player { from, to } => [from, to].into_iter().for_each(|id| wake(game, Job::Behave(id))),

        Change::CraftAdded { first } => {
            // A craft that fights by itself sleeps for as long as the enemies that it knew of allow.
            let fighters = game
                .fleet()
                .filter(|craft| craft.behaviour() != Behaviour::Passive || craft.duty().is_some());
            for id in fighters.map(|craft| craft.id()).collect::<Vec<_>>() {
                wake(game, Job::Behave(id));
            }
            for id in (first.0..game.state.fleet.next_id().0).map(CraftId) {
                wake(game, Job::Keep(id));
                wake(game, Job::Helm(id));
            }
        }
        Change::BodyAdded(body) => match game.state.bodies.role(body) {
            Some(&Role::Round(round)) => {
                game.state.agenda.schedule(Job::Expire(body), round.expires);
                if round.weapon == WeaponKind::Homing {
                    wake(game, Job::Home(body));
                }
                if round.weapon != WeaponKind::Railgun {
                    game.craft_ids().for_each(|id| wake(game, Job::Defend(id)));
                } else if round.target.and_then(|target| game.object(target)?.round()).is_some() {
                    wake(game, Job::Fuse(body));
                }
            }
            Some(&Role::Debris { expires, .. }) => game.state.agenda.schedule(Job::Expire(body), expires),
            Some(Role::Hunter(_)) => wake(game, Job::Hunt(body)),
            Some(Role::Craft(_)) | None => {}
        },
        Change::BodyRemoved(body) => {
            [Job::Expire(body), Job::Home(body), Job::Fuse(body)]
                .into_iter()
                .for_each(|job| game.state.agenda.cancel(job));
        }
        Change::RoundDeflected(body) => game.state.agenda.cancel(Job::Home(body)),

        Change::Controls(id) => {
            wake(game, Job::Autopilot(id));
            wake(game, Job::Helm(id));
        }
        Change::Task(id) => {
            game.state.agenda.cancel(Job::Autopilot(id));
            wake(game, Job::Autopilot(id));
        }
        Change::TaskResumed(id, due) => {
            game.state.agenda.cancel(Job::Autopilot(id));
            due.into_iter().for_each(|tick| game.state.agenda.schedule(Job::Autopilot(id), tick));
        }
        Change::Target(id) | Change::Landed(id) => wake(game, Job::Autopilot(id)),
        Change::Guidance(id) | Change::Returned(id) => wake(game, Job::Helm(id)),
        Change::Duty(id) => wake(game, Job::Behave(id)),
        Change::DefenceSwitch(id) => wake(game, Job::Defend(id)),
        Change::KeepingSwitch(id) => wake(game, Job::Keep(id)),
        Change::Firings(id) => wake_assembly(game, id, &[Job::Keep]),

        Change::Mass(id) | Change::Struck(id) => disturb_assembly(game, id),
        Change::Drive(id) => {
            wake_assembly(game, id, FLYING);
            wake(game, Job::Behave(id));
        }
        Change::Depleted(id) => schedule_service(game, id),
        Change::ShotQueued(id) => wake(game, Job::Guns(id)),

        Change::Passage(berthing) => wake(game, Job::Passage(berthing)),
        Change::Linked(berthing) => {
            disturb_assembly(game, berthing.own.craft);
            berthing.ports().into_iter().for_each(|port| schedule_service(game, port.craft));
        }
        Change::Latched(berthing) => wake(game, Job::DrawTogether(berthing.own)),
        Change::Unlinked(berthing) => {
            berthing.ports().into_iter().for_each(|port| disturb_assembly(game, port.craft));
        }
    }
}

/// The jobs that depend on an assembly's mass, shape and motion.
const FLYING: &[fn(CraftId) -> Job] = &[Job::Autopilot, Job::Keep, Job::Helm];

/// Its path is no longer what any autopilot on board has planned on.
fn disturb_assembly(game: &mut Game, id: CraftId) {
    for member in game.state.members(id) {
        game.state.fleet[member].autopilot.iter_mut().for_each(Autopilot::disturb);
    }
    wake_assembly(game, id, FLYING);
}

fn wake_assembly(game: &mut Game, id: CraftId, jobs: &[fn(CraftId) -> Job]) {
    for member in game.state.members(id) {
        jobs.iter().for_each(|job| wake(game, job(member)));
    }
}

fn schedule_service(game: &mut Game, id: CraftId) {
    if game.state.docking.mooring(id).is_some() {
        game.state.agenda.schedule(Job::Service(id), game.world.tick() + SERVICE_PERIOD);
    }
}

/// Makes a job due now, if there is anything for it to run.
fn wake(game: &mut Game, job: Job) {
    let has_work = match job {
        Job::Autopilot(id) => game.state.fleet[id].autopilot.is_some(),
        Job::Waiting => !game.state.waiting.is_empty(),
        Job::Waves => !game.state.waves.is_empty(),
        Job::Storm => game.state.storm.is_some(),
        Job::Defend(id) => game.state.fleet[id].guns.has_point_defence(),
        Job::Keep(id) => game.state.fleet[id].keeping.is_some(),
        Job::Mission => game.state.missions().any(|(_, progress)| progress.end().is_none()),
        _ => true,
    };
    if has_work {
        game.state.agenda.schedule(job, game.world.tick());
    }
}
