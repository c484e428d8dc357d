//! Puts arbitrary bytes to a session. The fuzzer shares it.

use periapse_bot::Session;
use periapse_scene::Request;
use periapse_timeline::Branch;
use serde_json::Value;

/// For `mission-dock`.
pub(crate) const REQUESTS: &str = include_str!("requests.jsonl");
/// A longer flight reaches no other code of the reader.
const MAX_TICKS: u64 = 600;

/// Each line is read. Unless it would write a file or fly for long, it is carried out too, and must get one reply.
/// Returns the replies.
pub(crate) fn converse(start: &Branch, input: &[u8]) -> Vec<Value> {
    let is_harmless = |line: &&[u8]| {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
        let Ok(Value::Object(mut keys)) = serde_json::from_slice(line) else { return true };
        keys.remove("id");
        let is_costly = keys.contains_key("file") || keys.contains_key("for") || keys.contains_key("until");
        match Request::from_json(&keys.into(), start.game()) {
            Ok(Request::Step { ticks, .. } | Request::Predict { ticks, .. }) => ticks <= MAX_TICKS,
            Ok(Request::Save { .. } | Request::Record { .. }) => false,
            // An earlier line may have brought in the name that is missing here.
            Err(_) => !is_costly || !input.trim_ascii_end().contains(&b'\n'),
            Ok(_) => true,
        }
    };
    let lines: Vec<_> = input.split_inclusive(|&byte| byte == b'\n').filter(is_harmless).collect();
    let mut output = Vec::new();
    Session::new(start.clone()).serve(&lines.concat()[..], &mut output).unwrap();
    let replies = String::from_utf8(output).unwrap();
    let replies: Vec<Value> =
        replies.lines().skip(1).map(|reply| serde_json::from_str(reply).unwrap()).collect();
    assert_eq!(replies.len(), lines.len());
    replies
}
