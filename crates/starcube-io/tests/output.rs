//! Outputs appear whole or not at all.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use starcube_io::Error;
use starcube_io::output::Output;
use tempfile::tempdir;

fn filled(path: impl AsRef<Path>) -> Output {
    let mut output = Output::create(path).unwrap();
    output.write_all(b"new").unwrap();
    output
}

fn content(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn an_existing_file_changes_only_on_commit_and_keeps_its_mode() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o660)).unwrap();
    filled(&path).flush().unwrap();
    assert_eq!((content(&path), fs::read_dir(&folder).unwrap().count()), ("old".into(), 1));
    filled(&path).commit().unwrap();
    assert_eq!((content(&path), fs::read_dir(&folder).unwrap().count()), ("new".into(), 1));
    assert_eq!(mode(&path), 0o660);
}

#[test]
fn a_new_file_gets_the_usual_mode() {
    let folder = tempdir().unwrap();
    let (path, usual) = (folder.path().join("out"), folder.path().join("usual"));
    File::create(&usual).unwrap();
    filled(&path).commit().unwrap();
    assert_eq!(mode(&path), mode(&usual));
}

#[test]
fn links_are_followed_even_if_they_dangle() {
    let folder = tempdir().unwrap();
    let (link, real) = (folder.path().join("link"), folder.path().join("real"));
    symlink("real", &link).unwrap();
    assert!(filled(&link).collides_with(&filled(&real)));
    assert!(!filled(&link).collides_with(&filled(folder.path().join("other"))));
    filled(&link).commit().unwrap();
    assert!(link.is_symlink());
    assert_eq!(content(real), "new");
}

#[test]
fn unusable_paths_fail_at_once() {
    let folder = tempdir().unwrap();
    symlink("loop", folder.path().join("loop")).unwrap();
    File::create(folder.path().join("file")).unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    for (path, cause) in [
        ("missing/out", "does not exist"),
        ("folder", "names a folder"),
        ("new/", "names a folder"),
        ("file/out", "not a folder"),
        ("loop", "form a loop"),
    ] {
        let error = Output::create(folder.path().join(path)).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn devices_and_descriptors_are_written_in_place() {
    filled("/dev/null").commit().unwrap();
    assert!(["-", "/dev/stdout"].iter().all(|path| Output::create(path).unwrap().is_stdout()));

    let mut log = tempfile::NamedTempFile::new().unwrap();
    log.write_all(b"old ").unwrap();
    filled(format!("/dev/fd/{}", log.as_raw_fd())).commit().unwrap();
    assert_eq!(content(&log), "old new");
}

#[test]
fn a_closed_pipe_is_recognised() {
    let (reader, writer) = std::io::pipe().unwrap();
    let output = filled(format!("/dev/fd/{}", writer.as_raw_fd()));
    drop(reader);
    assert!(output.commit().unwrap_err().is_broken_pipe());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_commits_nothing() {
    let folder = tempdir().unwrap();
    let error = Output::commit_all([filled(folder.path().join("out")), filled("/dev/full")]).unwrap_err();
    assert!(!error.is_bad_input() && error.to_string().contains("/dev/full"), "{error}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let mut output = Output::create("/dev/full").unwrap();
    assert!(!Error::from(output.write_all(&[0; 1 << 17]).unwrap_err()).is_bad_input());
    assert!(output.commit().is_err(), "an ignored failure must not pass for a whole file");
}
