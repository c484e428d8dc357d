//! A bot's requests, key by key.

use periapse_game::{Action, Condition, EventKind, Game, ObjectId, Order, SetupError, Tick, Watch, ticks_in};

use super::condition::{CONDITION, read_condition};
use super::kinds::TIME;
use super::order::{ORDER, read_order};
use crate::diagnostic::Diagnostic;
use crate::report::KEYS;
use crate::request::{Instrument, Look, Request, Until};
use crate::setup_fault::diagnose;
use crate::toml_file::{Form, Key, Kind, REQUEST, Result, Table, Worded};

/// Most orders, or names of bodies, in one request.
const MAX_ITEMS: usize = 10_000;
/// How long a step with `until` and no `for` waits, s. What never comes about must not hang the bot.
const LONGEST_WAIT_S: f64 = 30.0 * 86_400.0;

type ReadOp = fn(&Table, &Game) -> Result<Request>;

const OPS: [(&str, ReadOp); 8] = [
    ("step", read_step),
    ("snapshot", |_, _| Ok(Request::Snapshot)),
    ("restore", |request, game| {
        Ok(Request::Restore { snapshot: request.need("snapshot")?, look: read_look(request, game)? })
    }),
    ("forget", |request, _| Ok(Request::Forget { snapshot: request.need("snapshot")? })),
    ("reset", |request, game| {
        Ok(Request::Reset { seed: request.get("seed")?, look: read_look(request, game)? })
    }),
    ("predict", |request, _| Ok(Request::Predict { ticks: ticks_in(request.need("for")?) })),
    ("save", |request, _| Ok(Request::Save { file: request.need::<String>("file")?.into() })),
    ("record", |request, _| Ok(Request::Record { file: request.need::<String>("file")?.into() })),
];

const ANY_WHOLE: Kind = Kind::Whole(0, u64::MAX);

const REQUEST_FORM: Form = Form {
    name: "request",
    keys: &[&[
        Key::required("op", Kind::Choice(&OPS), "What is asked for, such as `step`."),
        Key::optional(
            "orders",
            Kind::List(&Kind::Table(&ORDER), MAX_ITEMS),
            "For `step`: orders to give first.",
        ),
        Key::optional("for", TIME, "For `step` and `predict`: how long."),
        Key::optional("until", Kind::Table(&UNTIL), "For `step`: what stops it sooner."),
        Key::optional(
            "bodies",
            Kind::List(&Kind::Name, MAX_ITEMS),
            "For `step`, `restore` and `reset`: the only bodies to list.",
        ),
        Key::optional(
            "keys",
            Kind::List(&Kind::Choice(&KEYS), MAX_ITEMS),
            "For `step`, `restore` and `reset`: the only keys to give each body, and `hash`.",
        ),
        Key::optional(
            "instruments",
            Kind::List(&Kind::Choice(&Instrument::ALL), MAX_ITEMS),
            "For `step`, `restore` and `reset`: the instruments to read.",
        ),
        Key::optional("craft", Kind::Name, "With `instruments`: whose. An order names its own craft."),
        Key::optional(
            "show",
            Kind::Flag,
            "For `step`, `restore` and `reset`: false keeps it from the window.",
        ),
        Key::optional("snapshot", ANY_WHOLE, "For `restore` and `forget`: the number that `snapshot` gave."),
        Key::optional("seed", ANY_WHOLE, "For `reset`: starts the scene anew with it."),
        Key::optional("file", Kind::Text, "For `save` and `record`: the path to write."),
    ]],
};

const UNTIL: Form = Form {
    name: "until",
    keys: &[
        CONDITION,
        &[Key::optional(
            "event",
            Kind::List(&Kind::Choice(&EventKind::NAMES), MAX_ITEMS),
            "A kind, or several.",
        )],
    ],
};

impl Worded for &'static str {
    fn word(&self) -> &'static str {
        self
    }
}

impl Worded for Instrument {
    fn word(&self) -> &'static str {
        self.name()
    }
}

impl Request {
    /// Reads one, less its `id`, for `game` as that stands.
    pub fn from_json(json: &serde_json::Value, game: &Game) -> std::result::Result<Self, Diagnostic> {
        Table::read_json(json, &REQUEST_FORM, |request| request.need_choice("op", &OPS)?.1(request, game))
    }
}

fn refused(error: SetupError) -> Diagnostic {
    diagnose(&error, |cause| Diagnostic::new(REQUEST, cause))
}

fn read_step(request: &Table, game: &Game) -> Result<Request> {
    let orders = request.tables("orders", |order| {
        let (tick, order) = read_order(order)?.resolve(game).map_err(refused)?;
        Ok(postponed(order, tick, game))
    })?;
    let until =
        request.table("until", |until| read_until(until, game)).map_err(|fault| fault.within("until"))?;
    let seconds = request.get("for")?.unwrap_or(if until.is_some() { LONGEST_WAIT_S } else { 0.0 });
    Ok(Request::Step { orders, ticks: ticks_in(seconds), until, look: read_look(request, game)? })
}

fn postponed(order: Order, tick: Tick, game: &Game) -> Order {
    if tick > game.tick() { Order::new(order.craft, Action::At(tick, Box::new(order.action))) } else { order }
}

fn read_until(until: &Table, game: &Game) -> Result<Until> {
    let (events, condition) = (until.choices("event", EventKind::NAMES)?, read_condition(until)?);
    let mut bare = Condition::default();
    bare.craft.clone_from(&condition.craft);
    let has_condition = events.is_empty() || condition != bare;
    let watch = has_condition.then(|| Watch::new(&condition, game)).transpose().map_err(refused)?;
    let subject = condition.craft.map(|name| find("craft", &name, game)).transpose()?;
    Ok(Until { watch, events, subject })
}

fn read_look(request: &Table, game: &Game) -> Result<Look> {
    let find_all = |names: Vec<String>| names.iter().map(|name| find("bodies", name, game)).collect();
    let bodies = request.get("bodies")?.map(find_all).transpose()?;
    let keys = request.has("keys").then(|| request.choices("keys", &KEYS)).transpose()?;
    let instruments = request.choices("instruments", &Instrument::ALL)?;
    let owner: Option<String> = if request.has("instruments") { request.get("craft")? } else { None };
    let as_craft = |name: String| {
        find("craft", &name, game)?.craft().ok_or_else(|| request.fault_at("craft", "that body is no craft"))
    };
    let craft = owner.map(as_craft).transpose()?;
    Ok(Look { bodies, keys, instruments, craft, is_shown: request.get("show")?.unwrap_or(true) })
}

fn find(key: &str, name: &str, game: &Game) -> Result<ObjectId> {
    ObjectId::resolve(name, game).map_err(|error| refused(error).within(format_args!("`{key}`")))
}
