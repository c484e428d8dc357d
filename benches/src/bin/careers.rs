use periapse_benches::careers::Company;
use periapse_career::quote;
fn main() {
    let a: Vec<String> = std::env::args().skip(1).collect();
    let mut c = match a[0].parse() {
        Ok(seed) => Company::new(seed),
        _ => Company::of(periapse_scene::Source::open(&a[0]).unwrap().into_game().unwrap()),
    };
    for i in 0..a[1].parse().unwrap() {
        let t = std::time::Instant::now();
        if a.len() > 2 {
            for d in c.career().board() {
                println!("   {} {:?}", d.title, quote(c.timeline.game(), &d, |_| true));
            }
        }
        let r = c.step();
        match r {
            Ok(f) => println!(
                "{i} {} [{}] {:?} {:.0} m/s {:.2} d / {:.2} d -> {} ({:.1} s)",
                f.draft.title,
                f.draft.is_first,
                f.offer.ship,
                f.offer.delta_v,
                f.offer.seconds / 86400.0,
                f.seconds / 86400.0,
                c.career().money(),
                t.elapsed().as_secs_f64()
            ),
            Err(e) => {
                println!("FAIL {e}");
                break;
            }
        }
        std::fs::write(format!("/tmp/x/s{}-{i}.save", a[0].len()), c.timeline.to_save().to_bytes()).unwrap();
    }
}
