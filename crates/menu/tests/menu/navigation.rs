use periapse_canvas::{Canvas, Rect, TextStyle};
use periapse_menu::{Choice, Context, Control, Entry, Key, Library, Menu, Pad, Step};
use periapse_view::{Action, Button, Pointer};

struct Player {
    menu: Menu,
    context: Context,
    size: [u32; 2],
}

fn entry(title: &str, detail: Option<&str>) -> Entry {
    Entry {
        source: title.into(),
        title: title.into(),
        detail: detail.map(Into::into),
        about: "Lorem ipsum. ".repeat(40),
    }
}

impl Player {
    fn at(menu: Menu) -> Self {
        let mut context = Context::default();
        let library = &mut context.library;
        library.missions = vec![entry("Turn", Some("20 s")), entry("Flip", None), entry("Dock", None)];
        library.scenes = vec![entry("Orbit", None)];
        library.own_files = vec![entry(&"Ångström ".repeat(30), Some(&"long ".repeat(30)))];
        library.saves = vec![entry("Before docking", Some("2 min ago"))];
        library.recordings =
            (0..60).map(|number| entry(&format!("Flight {number}"), Some("1 d ago"))).collect();
        Self { menu, context, size: [800, 600] }
    }

    fn texts(&mut self) -> Vec<(String, Rect)> {
        let mut canvas = Canvas::new(self.size[0], self.size[1]);
        self.menu.draw(&mut canvas, &self.context);
        canvas.texts().filter(|(text, _)| !text.is_empty()).map(|(text, area)| (text.into(), area)).collect()
    }

    fn sees(&mut self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    fn click(&mut self, words: &str) -> Option<Choice> {
        let texts = self.texts();
        let (_, area) =
            texts.iter().find(|(text, _)| text == words).unwrap_or_else(|| panic!("no {words}: {texts:?}"));
        self.menu.pointer(Pointer::Moved(area.centre()), &mut self.context);
        self.menu.pointer(Pointer::Pressed(Button::Left), &mut self.context)
    }

    fn steps(&mut self, steps: &[Step]) -> Option<Choice> {
        steps.iter().fold(None, |_, &step| self.menu.step(step, &mut self.context))
    }

    fn bind(&mut self, control: Control) -> Option<Choice> {
        self.menu.bind(control, &mut self.context)
    }

    fn assert_legible(&mut self) {
        let texts = self.texts();
        let screen = Canvas::new(self.size[0], self.size[1]).bounds();
        for (index, (text, area)) in texts.iter().enumerate() {
            assert!(screen.encloses(*area), "{text} is cut at {:?}", self.size);
            assert!(text.chars().all(TextStyle::has_glyph), "{text} lacks a glyph");
            for (other, other_area) in &texts[..index] {
                assert!(!area.grow(-1.0).overlaps(*other_area), "{text} overlaps {other} at {:?}", self.size);
            }
        }
    }
}

fn open(source: &str) -> Option<Choice> {
    Some(Choice::Open(source.into()))
}

fn key(name: &str) -> Control {
    Control::Key(Key::from_name(name).unwrap())
}

#[test]
fn the_first_start_leads_to_the_first_mission_and_later_ones_continue() {
    let mut player = Player::at(Menu::title());
    assert!(!player.sees("Continue"));
    assert_eq!(player.steps(&[Step::Accept]), open("Turn"));
    player.context.library.autosave = Some(entry("autosave", None));
    assert_eq!(player.click("Continue"), open("autosave"));
}

#[test]
fn flight_school_shows_results_and_starts_on_the_first_mission_not_passed() {
    let mut player = Player::at(Menu::title());
    player.click("Flight school");
    assert!(player.sees("20 s"));
    assert_eq!(player.steps(&[Step::Accept]), open("Flip"));
}

#[test]
fn the_pause_menu_offers_the_next_mission_first_and_back_resumes() {
    let mut player = Player::at(Menu::pause("Turn", "", Some(entry("Flip", None))));
    assert_eq!(player.steps(&[Step::Accept]), open("Flip"));
    player.click("Settings");
    assert_eq!(player.steps(&[Step::Back]), None);
    assert_eq!(player.steps(&[Step::Back]), Some(Choice::Resume));
}

#[test]
fn a_save_gets_a_name_fit_for_a_file_and_replacing_one_is_said() {
    let mut player = Player::at(Menu::pause("Orbit", "../Before: dockin", None));
    player.click("Save…");
    assert!(player.sees("Before dockin") && !player.sees("Replace the save of that name"));
    // What is typed takes the place of the name that was offered.
    player.menu.type_text("Before docking");
    assert!(player.sees("Replace the save of that name"));
    player.menu.type_text("/ Луна\n!?x");
    assert_eq!(player.steps(&[Step::Clear, Step::Accept]), Some(Choice::Save("Before docking Луна!".into())));
}

#[test]
fn a_long_list_scrolls_and_deleting_asks_first() {
    let mut player = Player::at(Menu::title());
    player.click("Saves and recordings");
    assert!(!player.sees("Flight 59"));
    player.menu.pointer(Pointer::Wheel(-100.0), &mut player.context);
    assert_eq!(player.click("Flight 59"), open("Flight 59"));
    assert_eq!(player.steps(&[Step::Clear, Step::Accept]), None);
    assert_eq!(
        player.steps(&[Step::Clear, Step::Down, Step::Accept]),
        Some(Choice::Delete("Flight 59".into()))
    );

    player.context.library = Library::default();
    assert!(player.sees("none yet"));
    assert_eq!(player.steps(&[Step::Down, Step::Clear, Step::Accept]), None);
}

#[test]
fn a_setting_steps_within_its_range() {
    let mut player = Player::at(Menu::title());
    player.click("Settings");
    assert_eq!(player.click("Volume"), Some(Choice::KeepSettings));
    assert_eq!(player.context.settings.volume, 0.8);
    player.steps(&[Step::Left; 20]);
    assert_eq!(player.context.settings.volume, 0.0);
}

#[test]
fn rebinding_shows_a_conflict_until_it_is_cleared() {
    let mut player = Player::at(Menu::title());
    player.click("Settings");
    player.click("Controls…");
    player.click("W");
    assert_eq!(player.bind(key("Escape")), None);
    player.click("W");
    assert_eq!(player.bind(key("S")), Some(Choice::KeepSettings));
    assert!(player.sees("! S") && player.sees("Conflict: S is also “Reverse thrust”"));
    player.steps(&[Step::Down, Step::Clear]);
    assert!(!player.sees("! S"));

    player.click("RT");
    player.bind(Control::Pad(Pad::LeftStickUp));
    let bindings = &player.context.settings.bindings;
    for control in [key("S"), Control::Pad(Pad::LeftStickUp)] {
        assert_eq!(bindings.actions(control).collect::<Vec<_>>(), [Action::Forward]);
    }
}

#[test]
fn no_text_overlaps_or_is_cut_on_any_page() {
    let ways: [&[&str]; 7] = [
        &[],
        &["Flight school"],
        &["Scenes"],
        &["Saves and recordings"],
        &["Settings"],
        &["Settings", "Controls…"],
        &["Settings", "Controls…", "W"],
    ];
    for (size, scale) in [([800, 600], 1.0), ([1280, 720], 2.0), ([3840, 2160], 0.7), ([900, 1600], 1.5)] {
        for way in ways {
            for root in
                [Menu::title(), Menu::pause(&"A long title ".repeat(9), "", Some(entry("Flip", None)))]
            {
                let mut player = Player { size, ..Player::at(root) };
                player.context.settings.scale = scale;
                way.iter().for_each(|words| drop(player.click(words)));
                player.assert_legible();
                player.menu.tell("Cannot open it", &"A line of an error\n".repeat(50));
                player.assert_legible();
            }
        }
    }
}
