//! Careers that were stored open again, and damaged books do no harm.

use std::path::Path;
use std::{env, fs};

use ciborium::Value;
use periapse_game::{Annex, Overseer, Parcel, REVISION};
use periapse_scene::{Save, Source};

use super::rig::{RICH, Rig, on_pad};
use crate::books::OpenBooks;
use crate::charter::Charter;
use crate::stored::open;
use crate::{Career, Deal, Ship};

/// With contracts of both sorts in hand, one of them on its plan, and a ship that the first of them came with.
fn busy() -> Rig {
    let mut rig = Rig::after("docking", RICH);
    rig.take(&rig.draft("rescue", true), Ship::Stock("station-ferry".into(), rig.at("Earth Station")))
        .unwrap();
    rig.take(&rig.draft("sounding", false), on_pad("sounding-rocket")).unwrap();
    rig.deal(Deal::FlyPlan(rig.ship().id())).unwrap();
    rig.wait(5.0);
    rig
}

fn decoded(parcel: &Parcel) -> Value {
    let bytes = Value::serialized(parcel).unwrap().into_bytes().unwrap();
    ciborium::from_reader(&bytes[..]).unwrap()
}

/// Whether all that `old` says is in `new`, under the same names.
fn is_kept(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Map(old), Value::Map(new)) => {
            old.iter().all(|(key, old)| new.iter().any(|(other, new)| key == other && is_kept(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| is_kept(a, b))
        }
        _ => old == new,
    }
}

mod generated {
    use super::*;

    #[test]
    fn every_kept_career_opens_whole_and_flies_on() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/kept");
        let present = folder.join(format!("revision-{REVISION}.save"));
        let is_released = env::var("PERIAPSE_RELEASED_REVISION") == Ok(REVISION.to_string());
        if env::var("PERIAPSE_REGENERATE")
            .is_ok_and(|wish| !present.exists() || wish == "unreleased" && !is_released)
        {
            fs::create_dir_all(&folder).unwrap();
            fs::write(&present, Save::new(busy().game).to_bytes()).unwrap();
        }
        assert!(present.exists(), "run `cargo xtask regenerate`");
        for file in fs::read_dir(folder).unwrap() {
            let game = Source::open(file.unwrap().path()).unwrap().into_game().unwrap();
            let Annex { fixed, changing, .. } = game.annex().unwrap();
            assert!(is_kept(&decoded(fixed), &Value::serialized(open::<Charter>(fixed).unwrap()).unwrap()));
            assert!(is_kept(
                &decoded(changing),
                &Value::serialized(&open::<OpenBooks>(changing).unwrap().books).unwrap()
            ));

            let mut rig = Rig { game, events: Vec::new() };
            let money = rig.career().money();
            rig.wait(200.0);
            assert!(
                rig.career().money() > money
                    && rig.career().contracts().len() == 1
                    && rig.career().board().len() > 3
            );
        }
    }
}

#[test]
fn books_that_have_been_tampered_with_are_refused_or_do_no_harm() {
    let (sound, mut dice, mut opened) = (busy(), fastrand::Rng::with_seed(1), 0);
    let Annex { fixed, changing, .. } = sound.game.annex().unwrap().clone();
    for _ in 0..400 {
        let (mut rig, mut bytes) =
            (sound.clone(), Value::serialized(&changing).unwrap().into_bytes().unwrap());
        let place = dice.usize(..bytes.len());
        bytes[place] ^= 1 << dice.u8(..8);
        Overseer::of(&mut rig.game).keep(Annex::new(fixed.clone(), Parcel::new(bytes)));
        if Career::of(&rig.game).is_some() {
            let ship = rig.ship().id();
            [Deal::Abandon(ship), Deal::Scrap(ship), Deal::Buy(on_pad("tanker"))]
                .into_iter()
                .for_each(|it| _ = rig.deal(it));
            rig.wait(0.1);
            opened += 1;
        }
    }
    assert!((50..350).contains(&opened), "{opened}");
}
