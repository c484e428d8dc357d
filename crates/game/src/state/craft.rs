//! One craft: who it is, its condition, and the state of each system on board.

use periapse_physics::{BodyId, Motion, Tick};
use serde::{Deserialize, Serialize};

use super::autopilot::{Autopilot, Superseded};
use super::classes::ClassId;
use super::duty::Duty;
use super::guns::Guns;
use super::helm::Helm;
use super::keeping::Keeping;
use super::shield::ShieldState;
use super::staging::Staging;
use super::survival::Life;
use super::validation::{Handles, Validated, are_sane, ensure};
use crate::{Behaviour, Class, CraftSpec, Fitting, ObjectId, SiteId, Target};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CraftState {
    name: String,
    side: String,
    class: ClassId,
    behaviour: Behaviour,
    /// The range at which its behaviour fights, if that is not left to its radar, m.
    standoff: Option<f64>,
    body: BodyId,
    /// Dry mass and ammunition, less stores handed out, kg. The world burns the body's mass down to this.
    empty_mass: f64,
    /// What is left of the class's stores, kg.
    stores: f64,
    hp: f64,
    target: Option<Target>,
    pub(crate) helm: Helm,
    pub(crate) autopilot: Option<Autopilot>,
    pub(crate) keeping: Option<Keeping>,
    pub(crate) guns: Guns,
    pub(crate) shield: ShieldState,
    pub(crate) life: Life,
    #[serde(default)]
    pub(crate) staging: Staging,
    /// The site that it has selected on its target, by its place there.
    #[serde(default)]
    site: Option<usize>,
    /// One for each task that was ordered on this tick and has not been judged, the latest last.
    #[serde(default)]
    pub(crate) superseded: Vec<Superseded>,
    #[serde(default)]
    knocked_out: Vec<Fitting>,
    /// What it has been told to do as a wingman, in place of its behaviour.
    #[serde(default)]
    pub(crate) duty: Option<Duty>,
}

impl CraftState {
    /// A craft with full magazines and idle thrusters, whose `body` has just been added at `start`.
    pub(crate) fn new(
        spec: &CraftSpec,
        (id, class): (ClassId, &Class),
        body: BodyId,
        start: Motion,
        now: Tick,
    ) -> Self {
        let usual_side = if spec.behaviour.attacks() { "hostile" } else { "player" };
        let thrusters = class.thrusters.iter().enumerate();
        let broken = thrusters.filter(|(_, thruster)| spec.knocked_out.contains(&thruster.name));
        Self {
            name: spec.name.clone(),
            side: spec.side.as_deref().unwrap_or(usual_side).to_owned(),
            class: id,
            behaviour: spec.behaviour,
            standoff: spec.standoff,
            body,
            empty_mass: class.dry_mass + class.ammunition_mass(),
            stores: class.stores,
            hp: spec.hp.unwrap_or(class.hp),
            target: None,
            helm: Helm::new(class),
            autopilot: None,
            keeping: None,
            guns: Guns::new(class, spec.point_defence),
            shield: ShieldState::default(),
            life: Life::new(start, now),
            staging: Staging::default(),
            site: None,
            superseded: Vec::new(),
            knocked_out: broken.map(|(index, _)| Fitting::Thruster(index)).collect(),
            duty: None,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn side(&self) -> &str {
        &self.side
    }

    pub(crate) fn class(&self) -> ClassId {
        self.class
    }

    pub(crate) fn behaviour(&self) -> Behaviour {
        self.behaviour
    }

    pub(crate) fn standoff(&self) -> Option<f64> {
        self.standoff
    }

    pub(crate) fn body(&self) -> BodyId {
        self.body
    }

    pub(crate) fn empty_mass(&self) -> f64 {
        self.empty_mass
    }

    pub(crate) fn set_empty_mass(&mut self, mass: f64) {
        self.empty_mass = mass;
    }

    /// Gives up to `wanted` rounds of that mass out of its stores, and says how many.
    pub(crate) fn issue_rounds(&mut self, wanted: u32, mass: f64) -> u32 {
        let rounds = wanted.min((self.stores / mass) as u32);
        self.stores -= f64::from(rounds) * mass;
        rounds
    }

    pub(crate) fn hp(&self) -> f64 {
        self.hp
    }

    pub(crate) fn damage(&mut self, hp: f64) {
        self.hp = (self.hp - hp).max(0.0);
    }

    /// Restores hit points, up to `most`, and says whether any were missing.
    pub(crate) fn repair(&mut self, hp: f64, most: f64) -> bool {
        let hp = (self.hp + hp).min(most);
        std::mem::replace(&mut self.hp, hp) < hp
    }

    pub(crate) fn knocked_out(&self) -> &[Fitting] {
        &self.knocked_out
    }

    pub(crate) fn knock_out(&mut self, fitting: Fitting) {
        self.knocked_out.push(fitting);
    }

    /// Puts one fitting back in action, and says whether any was out.
    pub(crate) fn mend_fitting(&mut self) -> bool {
        self.knocked_out.pop().is_some()
    }

    /// What it has selected, which may be gone.
    pub(crate) fn target(&self) -> Option<Target> {
        self.target
    }

    pub(crate) fn select(&mut self, target: Option<Target>) {
        (self.target, self.site) = (target, None);
    }

    /// A loaded one may name no site of the scenario.
    pub(crate) fn site(&self) -> Option<SiteId> {
        Some(SiteId::new(self.target?.object.celestial()?, self.site?))
    }

    pub(crate) fn select_site(&mut self, site: SiteId) {
        (self.target, self.site) = (Some(ObjectId::from(site.celestial).into()), Some(site.index));
    }

    pub(super) fn retarget(&mut self, from: ObjectId, to: ObjectId) {
        self.target.iter_mut().filter(|target| target.object == from).for_each(|target| target.object = to);
        self.guns.retarget(from, to);
    }

    pub(super) fn validate(&self, class: &Class, handles: &Handles) -> Validated {
        self.helm.validate(class, handles)?;
        let earlier = self.superseded.iter().flat_map(|each| &each.autopilot);
        self.autopilot.iter().chain(earlier).try_for_each(|autopilot| autopilot.validate(handles))?;
        self.keeping.iter().try_for_each(|keeping| keeping.validate(handles))?;
        self.guns.validate(class)?;
        self.shield.validate()?;
        self.life.validate(handles.world.tick())?;
        self.duty.iter().try_for_each(Duty::validate)?;
        let has_fitting = |fitting: &Fitting| match *fitting {
            Fitting::Thruster(index) => index < class.thrusters.len(),
            Fitting::Turret(index) => index < class.turrets.len(),
        };
        let fits = self.knocked_out.iter().all(has_fitting)
            && are_sane([self.empty_mass, self.hp].into_iter().chain(self.standoff))
            && (0.0..=class.stores).contains(&self.stores)
            && self.empty_mass > self.guns.ammunition_mass(class) + self.stores;
        ensure(fits, "craft")
    }
}
