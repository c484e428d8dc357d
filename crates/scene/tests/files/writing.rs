//! Nothing is lost when a file is written.

use std::fs;
use std::io::Write;

use periapse_scene::{AtomicFile, Save, Source, Summary, WriteError, write_atomically};

use crate::{PLAIN, start};

fn save() -> Save {
    let mut game = start(format!("title = 'Kept'\n{PLAIN}")).unwrap();
    game.advance_until(77);
    Save::new(game)
}

/// The file with one word of its header changed, and the header's checksum made good.
fn with_header_word(mut file: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    let checksum = crc32fast::hash(&file[..28]);
    file[28..32].copy_from_slice(&checksum.to_le_bytes());
    file
}

#[test]
fn a_write_that_is_given_up_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    write_atomically(&path, b"old").unwrap();
    let mut file = AtomicFile::create(&path).unwrap();
    file.write_all(&[0; 100_000]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(file);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_read_only_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(write_atomically(&file, b"newer").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read(&file).unwrap(), b"new");
}

#[test]
fn a_save_replaces_a_sound_save_and_has_a_summary() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quick.save");
    Save::new(start(PLAIN).unwrap()).write(&path).unwrap();
    save().write(&path).unwrap();
    let summary = Summary::read(&path).unwrap();
    assert_eq!((summary.title.as_deref(), summary.tick), (Some("Kept"), 77));
}

#[test]
fn an_unsound_save_is_refused_by_name_and_cause_and_never_overwritten() {
    let (folder, sound) = (tempfile::tempdir().unwrap(), save().to_bytes());
    let path = folder.path().join("old.save");
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 4;
    for (bytes, cause) in [
        (sound[..5].to_vec(), "truncated"),
        (sound[..sound.len() - 1].to_vec(), "truncated"),
        (flipped, "damaged"),
        ([&sound[..], b"more"].concat(), "damaged"),
        (with_header_word(sound.clone(), 12, 99), "format 99"),
        (with_header_word(sound.clone(), 16, 9999), "revision 9999"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let message = Source::open(&path).err().unwrap().to_string();
        assert!(message.contains("old.save") && message.contains(cause), "{message}");
        assert!(
            matches!(save().write(&path), Err(WriteError::Occupied { reason, .. }) if reason.contains(cause))
        );
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, PLAIN).unwrap();
    assert!(matches!(save().write(&path), Err(WriteError::Occupied { .. })));
}

#[test]
fn every_truncation_and_every_flipped_bit_of_a_save_is_noticed() {
    let sound = save().to_bytes();
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(
            Source::from_bytes("a", &flipped).is_err() && Source::from_bytes("a", &sound[..at]).is_err(),
            "{at}"
        );
    }
}

#[test]
fn a_draft_that_somebody_holds_is_not_cleared_whatever_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let [held, stale] =
        [1, 2].map(|number| folder.path().join(format!(".periapse-{}-{number}.draft", u32::MAX)));
    let writer = fs::File::create(&held).unwrap();
    writer.lock().unwrap();
    fs::write(&stale, "half a file").unwrap();
    write_atomically(&folder.path().join("a"), b"whole").unwrap();
    assert!(held.exists() && !stale.exists());
}
