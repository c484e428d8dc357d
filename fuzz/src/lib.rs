//! What the fuzz targets share. See "Fuzzing" in docs/architecture.md.

#[path = "../../crates/timeline/tests/flights/forge.rs"]
mod forge;
#[path = "../../crates/bot/tests/protocol/harmless.rs"]
mod harmless;

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use periapse_game::REVISION;
use periapse_scene::{Report, Source};
use periapse_timeline::{Branch, Timeline};

/// More rocks than this make a run slow without reaching other code.
const MAX_ROCKS: u64 = 300;

/// Reads a file, flies it for a few ticks, and reports on it.
pub fn exercise(file: &[u8]) {
    let source = Source::from_bytes("input", file);
    if let Ok(Source::Scene(scene)) = &source
        && scene.scenario.fields.iter().map(|field| field.count).sum::<u64>() > MAX_ROCKS
    {
        return;
    }
    match source.and_then(Timeline::open) {
        Ok(mut timeline) => {
            let events = timeline.advance_until(timeline.game().tick().saturating_add(3));
            Report::new(timeline.game(), &events).write_json(io::sink()).unwrap();
        }
        Err(fault) => drop(fault.to_string()),
    }
}

/// Takes the input as a file, and as the decompressed frames of one, which get true checksums.
pub fn exercise_stored(kind: &[u8; 4], input: &[u8]) {
    exercise(input);
    // Under each revision in turn, so that the upgrades are reached too.
    (1..=REVISION).for_each(|revision| exercise(&forge::wrap(kind, revision, input)));
}

/// Puts the repository's files with that extension in a target's corpus, stored ones both whole and unwrapped.
pub fn seed_corpus(target: &str, extension: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = root.join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for folder in [
        "assets/scenes",
        "assets/classes",
        "assets/missions",
        "crates/scene/tests/tours",
        "crates/scene/tests/kept",
        "crates/timeline/tests/scenes",
        "crates/timeline/tests/kept",
    ] {
        let paths = fs::read_dir(root.join("..").join(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|other| other == extension)) {
            let (bytes, seed) = (fs::read(&path).unwrap(), corpus.join(path.file_name().unwrap()));
            if extension != "toml" {
                fs::write(seed.with_extension("unwrapped"), forge::unwrap(&bytes)).unwrap();
            }
            fs::write(seed, bytes).unwrap();
        }
    }
}

/// Takes the input as a bot's lines, each of which must get one reply.
pub fn converse(input: &[u8]) {
    static START: LazyLock<Branch> =
        LazyLock::new(|| Branch::open(Source::open("mission-dock").unwrap()).unwrap());
    harmless::converse(&START, input);
}

/// Puts each of the tests' requests in the corpus.
pub fn seed_requests() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/request");
    fs::create_dir_all(&corpus).unwrap();
    for (index, line) in harmless::REQUESTS.lines().enumerate() {
        fs::write(corpus.join(index.to_string()), line).unwrap();
    }
}
