//! Requests with seeded damage.

use periapse_scene::Source;
use periapse_timeline::Branch;
use serde_json::{Value, json};

use crate::harmless::{REQUESTS, converse};

fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(keys) => keys.values().map(count_values).sum(),
        _ => 0,
    }
}

/// The value at that place in a walk from the top.
fn nth<'a>(value: &'a mut Value, index: &mut usize) -> Option<&'a mut Value> {
    if *index == 0 {
        return Some(value);
    }
    *index -= 1;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, index)),
        Value::Object(keys) => keys.values_mut().find_map(|item| nth(item, index)),
        _ => None,
    }
}

fn damaged(line: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let awkward = json!([
        null,
        true,
        -1,
        0,
        1e308,
        -1e-320,
        u64::MAX,
        "",
        "Wren",
        "1e999 s",
        "\u{0}é",
        [],
        [[]],
        [2, 1],
        {}
    ]);
    if random.bool() {
        let mut request: Value = serde_json::from_str(line).unwrap();
        let mut index = random.usize(..count_values(&request));
        *nth(&mut request, &mut index).unwrap() = random.choice(awkward.as_array().unwrap()).unwrap().clone();
        return request.to_string().into_bytes();
    }
    let (mut bytes, at) = (line.as_bytes().to_vec(), random.usize(..line.len()));
    match random.u8(..3) {
        0 => bytes[at] = random.u8(11..),
        1 => bytes.truncate(at + 1),
        _ => _ = bytes.remove(at),
    }
    bytes
}

#[test]
fn a_damaged_request_gets_one_reply_and_no_panic() {
    let start = Branch::open(Source::open("mission-dock").unwrap()).unwrap();
    for line in REQUESTS.lines().filter(|line| !line.contains(r#""snapshot": 1"#)) {
        let replies = converse(&start, line.as_bytes());
        assert!(replies.iter().all(|reply| reply.get("error").is_none()), "{line}: {replies:?}");
    }
    let (mut random, mut errors, mut reports) = (fastrand::Rng::with_seed(1), 0, 0);
    for line in REQUESTS.lines().cycle().take(3000) {
        for reply in converse(&start, &damaged(line, &mut random)) {
            errors += usize::from(reply["error"].as_str().is_some_and(|cause| cause.len() > 10));
            reports += usize::from(reply["hash"].is_string());
        }
    }
    assert!(errors > 2000 && reports > 100, "{errors} errors and {reports} reports");
}
