//! The protocol, as a bot meets it.

mod errors;
mod harmless;
mod instruments;
mod mutation;
mod stepping;
#[cfg(unix)]
mod window;

use std::path::Path;

use periapse_bot::Session;
use periapse_scene::Source;
use periapse_timeline::Branch;
use serde_json::Value;

struct Bot(Session);

impl Bot {
    fn open(source: impl AsRef<Path>) -> Self {
        Self(Session::open(source.as_ref()).unwrap())
    }

    fn of_scene(text: &str) -> Self {
        Self(Session::new(Branch::open(Source::from_bytes("scene", text.as_bytes()).unwrap()).unwrap()))
    }

    fn send(&mut self, lines: &[u8]) -> Vec<Value> {
        let mut output = Vec::new();
        self.0.serve(lines, &mut output).unwrap();
        String::from_utf8(output)
            .unwrap()
            .lines()
            .skip(1)
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let reply = self.send(request.to_string().as_bytes()).remove(0);
        assert!(reply.get("error").is_none(), "{request}: {reply}");
        reply
    }

    /// The cause, of an error that has changed nothing.
    #[track_caller]
    fn refused(&mut self, line: impl ToString) -> String {
        let before = self.0.branch().game().hash();
        let reply = self.send(line.to_string().as_bytes()).remove(0);
        assert_eq!(self.0.branch().game().hash(), before);
        reply["error"].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned()
    }
}

fn kinds(reply: &Value) -> Vec<&str> {
    reply["events"].as_array().unwrap().iter().map(|event| event["kind"].as_str().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
