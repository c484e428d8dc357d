//! Which technique flies which mission, and what a look at its course would tell a player.

use periapse_game::Attitude::{Prograde, Retrograde};
use periapse_game::Game;

use crate::cockpit::Cockpit;
use crate::course::{Course, Detours};
use crate::fight;
use crate::genes::Genes;
use crate::glide::{self, Glide};
use crate::golf::{self, Stroke};

#[derive(Clone, Copy)]
pub(crate) enum Plan {
    Course(Course),
    Glide(Glide),
    Golf(&'static [Stroke]),
    Fight,
}

const fn course(speed: f64, detours: Detours) -> Plan {
    Plan::Course(Course { speed, detours })
}

impl Plan {
    /// That for a built-in's name. Any other course is flown straight from goal to goal.
    pub(crate) fn for_name(name: &str) -> Self {
        match name.trim_start_matches("challenge-") {
            "first-gates" => course(130.0, &[]),
            "hairpin" => course(60.0, &[(1, &[(1200.0, -220.0)]), (2, &[(1200.0, 220.0)])]),
            "carousel" => course(65.0, &[]),
            "express" | "tumbler" => course(14.0, &[]),
            "dead-thruster" => course(14.0, &[]),
            "rounds" => course(12.0, &[(1, &[(-90.0, -40.0)])]),
            "hop" => course(22.0, &[(0, &[(-400.0, 85.0), (-240.0, 112.0), (-110.0, 70.0)])]),
            "three-pads" => course(
                18.0,
                &[
                    (0, &[(230.0, 50.0), (100.0, 55.0)]),
                    (1, &[(-540.0, 165.0), (-170.0, 110.0)]),
                    (2, &[(-260.0, -70.0), (-110.0, 30.0)]),
                ],
            ),
            "booster" => course(70.0, &[]),
            "ledge" => course(14.0, &[(0, &[(230.0, -80.0), (120.0, 20.0), (45.0, 16.0)])]),
            "tunnel" => course(
                13.0,
                &[
                    (0, &[(90.0, 32.0), (175.0, 36.0), (245.0, 82.0)]),
                    (1, &[(385.0, 85.0), (450.0, 36.0), (550.0, 36.0)]),
                    (2, &[(-90.0, 50.0)]),
                ],
            ),
            "shaft" => course(
                9.0,
                &[
                    (0, &[(250.0, 8.0), (160.0, -55.0), (110.0, -48.0), (70.0, -5.0)]),
                    (1, &[(5.0, 70.0), (50.0, 115.0), (55.0, 165.0), (-5.0, 245.0), (-10.0, 300.0)]),
                ],
            ),
            "warren" => course(
                13.0,
                &[
                    (0, &[(-60.0, 32.0), (-170.0, 32.0)]),
                    (1, &[(-170.0, 32.0), (-40.0, 40.0), (90.0, 58.0), (175.0, 108.0)]),
                    (2, &[(175.0, 108.0), (90.0, 62.0), (0.0, 85.0), (0.0, 185.0), (-70.0, 210.0)]),
                    (3, &[(-70.0, 210.0), (0.0, 225.0)]),
                ],
            ),
            "putt" => Self::Golf(&[(Prograde, 9.0, 9.0)]),
            "slingshot" => Self::Golf(&[(Prograde, 10.6, 13.0)]),
            "drive" => Self::Golf(&[(Prograde, 17.5, 7.0)]),
            "two-holes" => Self::Golf(&[(Prograde, 3.0, 8.0), (Retrograde, 36.0, 5.0)]),
            "dead-stick" => Self::Glide(Glide { seconds: 40.0, attack_deg: &[6.0], gain: 1.0 }),
            "corridor" => Self::Glide(Glide { seconds: 80.0, attack_deg: &[8.0], gain: 8.0 }),
            "capture" => {
                Self::Glide(Glide { seconds: 200.0, attack_deg: &[-50.0, 70.0, 70.0, 20.0], gain: 0.0 })
            }
            "duel" | "cover" | "escort" | "siege" | "skirmish" | "mission-defend" => Self::Fight,
            _ => course(55.0, &[]),
        }
    }

    pub(crate) fn gene_count(self, game: &Game) -> usize {
        match self {
            Self::Course(course) => course.gene_count(game, usize::MAX),
            Self::Glide(_) => glide::GENE_COUNT,
            Self::Golf(strokes) => golf::gene_count(strokes),
            Self::Fight => fight::GENE_COUNT,
        }
    }

    /// Flies until the mission is over, or until that time. Returns how far it fell short of its last goal.
    pub(crate) fn fly(self, cockpit: &mut Cockpit, genes: &Genes, until: f64) -> f64 {
        match self {
            Self::Course(course) => course.fly(cockpit, genes, until),
            Self::Glide(glide) => glide.fly(cockpit, genes, until),
            Self::Golf(strokes) => golf::fly(strokes, cockpit, genes, until),
            Self::Fight => fight::fly(cockpit, genes, until),
        }
    }
}
