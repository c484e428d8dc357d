//! The first stretch of the ladder, as `cargo xtask careers` flies all of it.

use periapse_benches::careers::Company;
use periapse_career::Dollars;
use periapse_scene::Source;
use periapse_timeline::Timeline;

#[test]
fn the_test_company_goes_from_its_first_contract_to_a_docking_by_hand() {
    let mut company = Company::new(7);
    for _ in 0..12 {
        let flown = company.step().unwrap();
        assert!(flown.seconds <= flown.offer.allowed);
        if company.has_reached("Docking") {
            return assert!(company.least_money > Dollars(0));
        }
    }
    panic!("it has only {}", company.career().money());
}

#[test]
fn a_recording_of_a_career_plays_to_the_same_books() {
    let (folder, mut company) = (tempfile::tempdir().unwrap(), Company::new(3));
    let file = folder.path().join("career.replay");
    company.timeline.record_to(&file).unwrap();
    (0..2).for_each(|_| _ = company.step().unwrap());
    company.timeline.finish();

    let mut played = Timeline::open(Source::open(&file).unwrap()).unwrap();
    played.advance_until(u64::MAX);
    assert!(played.playback().unwrap().divergence().is_none() && company.has_reached("Two stages"));
    assert_eq!(played.game().hash(), company.timeline.game().hash());
}
