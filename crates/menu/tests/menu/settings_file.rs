use periapse_menu::{Bindings, Control, Glow, Key, Layout, Pad, PaletteName, Settings};
use periapse_view::Action;

fn key(name: &str) -> Key {
    Key::from_name(name).unwrap()
}

fn actions(settings: &Settings, control: Control) -> Vec<Action> {
    settings.bindings.actions(control).collect()
}

#[test]
fn every_action_has_a_key_and_no_default_is_in_conflict() {
    let bindings = Bindings::default();
    let names = bindings.names(&Layout::default(), false);
    for &action in Action::ALL {
        assert_ne!(names.of(action), "unbound", "{action:?}");
    }
    for control in Control::all() {
        assert!(bindings.actions(control).count() <= 1, "{control}");
    }
}

#[test]
fn what_is_written_reads_back() {
    let text = "scale = 1.3\nglow = 'off'\npalette = 'color_blind'\nvolume = 0\nvsync = false\n\
                [keys]\nforward = ['I', 'Ctrl+Up']\nfire = []\n[gamepad]\nfire = 'RightBumper'";
    let settings = Settings::from_toml(text).unwrap();
    assert_eq!((settings.scale, settings.glow, settings.volume), (1.3, Glow::Off, 0.0));
    assert_eq!(settings.palette, PaletteName::ColorBlind);
    assert_eq!(actions(&settings, Control::CtrlKey(key("Up"))), [Action::Forward]);
    assert_eq!(actions(&settings, Control::Key(key("W"))), []);
    assert_eq!(actions(&settings, Control::Key(key("S"))), [Action::Backward]);
    assert_eq!(actions(&settings, Control::Pad(Pad::RightBumper)), [Action::Fire, Action::Faster]);
    for settings in [settings, Settings::default()] {
        assert_eq!(Settings::from_toml(&settings.to_toml()), Ok(settings));
    }
}

#[test]
fn a_file_as_an_editor_saves_it_reads_like_a_clean_one() {
    let clean = Settings::from_toml("volume = 1.0\nkeys.fire = ['PageUp']").unwrap();
    for saved in [
        "\u{feff}volume = 1\r\n[keys]\r\nfire = \"page up\"\r\n",
        "format = '1'\rvolume = \"1.0\"\r[keys]\rfire = 'Page\u{a0}Up'\r\u{1a}",
        "format = 1.0\nvolume = '100 %'\nkeys.fire = 'PageUp'",
    ] {
        assert_eq!(Settings::from_toml(saved).as_ref(), Ok(&clean), "{saved}");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("vsync = true\nvolume = 11", "line 2: volume = 11", "from 0 to 1"),
        ("scale = 'big'", "line 1", "expected a number"),
        ("scale = nan", "line 1", "from 0.7 to 2"),
        ("\n\nvolum = 1", "line 3", "unknown field `volum`"),
        ("[keys]\nforwad = 'W'", "line 2", "\"forward\""),
        ("[keys]\nfire = 'Spacebar'", "line 2", "\"Space\""),
        ("[keys]\nfire = 3", "line 2", "a name in quotes"),
        ("[gamepad]\nfire = 'W'", "line 2", "no such gamepad control"),
        ("format = 2", "line 1", "a later one"),
        ("glow = ", "line 1", ""),
        ("vsync = true\rscale\u{a0}= 2", "line 2", "no-break"),
        ("scale = 1,5", "line 1", "no comma"),
        ("glow = “on”", "line 1", "curly quotes"),
        ("format = 0.5", "line 1", "whole number"),
    ] {
        let error = Settings::from_toml(text).unwrap_err();
        assert!(error.starts_with(line) && error.contains(cause), "{error}");
    }
}

#[test]
fn escape_opens_the_menu_when_no_key_does() {
    let settings = Settings::from_toml("keys.menu = []").unwrap();
    assert_eq!(actions(&settings, Control::Key(Key::ESCAPE)), [Action::Menu]);
}

#[test]
fn keys_are_shown_by_their_local_names() {
    let mut french = Layout::default();
    assert!(french.learn(key("W"), 'z') && french.learn(key("Q"), 'a') && french.learn(key("Minus"), 'ß'));
    assert!(!french.learn(key("S"), 's') && !french.learn(key("1"), '&'));
    let names = Bindings::default().names(&french, false);
    let shown =
        [Action::Forward, Action::Quit, Action::ZoomOut, Action::Rocket].map(|action| names.of(action));
    assert_eq!(shown, ["Z", "Ctrl+A", "ß", "1"]);

    let on_gamepad = Bindings::default().names(&french, true);
    assert_eq!([on_gamepad.of(Action::Forward), on_gamepad.of(Action::Help)], ["RT", "H"]);
}

#[test]
fn the_example_in_the_manual_reads() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/playing.md")).unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let mut settings = Settings::from_toml(example).unwrap();
    assert_eq!(actions(&settings, Control::Key(key("MouseForward"))), [Action::Forward]);
    settings.bindings = Bindings::default();
    assert_eq!(settings, Settings::default());
}

#[test]
fn a_file_from_before_parachutes_gets_their_key_unless_it_uses_it() {
    let four = Control::Key(key("4"));
    let old = Settings::default().to_toml().replace("parachute =", "# parachute =");
    assert_eq!(actions(&Settings::from_toml(&old).unwrap(), four), [Action::Parachute]);
    let taken = Settings::from_toml(&old.replace(r#"railgun = ["3"]"#, r#"railgun = ["4"]"#)).unwrap();
    assert_eq!(actions(&taken, four), [Action::Railgun]);
}

#[test]
fn a_file_from_before_staging_gets_the_new_keys_unless_it_uses_them() {
    let is_new = |line: &&str| {
        ["stage =", "supply =", "steer_from =", "docked_thrusters ="]
            .iter()
            .any(|name| line.starts_with(name))
    };
    let old =
        Settings::default().to_toml().lines().filter(|line| !is_new(line)).collect::<Vec<_>>().join("\n");
    assert_eq!(Settings::from_toml(&old), Ok(Settings::default()));

    let settings = Settings::from_toml(&old.replace(r#"turn_left = ["A"]"#, r#"turn_left = ["J"]"#)).unwrap();
    assert_eq!(actions(&settings, Control::Key(key("J"))), [Action::TurnLeft]);
    assert_eq!(actions(&settings, Control::Key(key("I"))), [Action::Supply]);
    assert_eq!(Settings::from_toml(&settings.to_toml()), Ok(settings));

    let both = Settings::from_toml("[keys]\nturn_left = 'J'\nstage = 'J'").unwrap();
    assert_eq!(actions(&both, Control::Key(key("J"))), [Action::TurnLeft, Action::Stage]);
}

#[test]
fn a_change_leaves_what_somebody_else_has_changed() {
    let read = |text| Settings::from_toml(text).unwrap();
    let theirs = read("scale = 2\nkeys.fire = 'Pause'");
    assert_eq!(
        theirs.with_changes(&Settings::default(), &read("vsync = false\nkeys.help = []")),
        read("scale = 2\nvsync = false\nkeys.fire = 'Pause'\nkeys.help = []")
    );
}
