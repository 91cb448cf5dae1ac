//! `discard_all` affects the whole process, so it has a test binary of its own.

use starcube_io::output::{Output, discard_all};

#[test]
fn an_interrupt_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::create(folder.path().join("out")).unwrap();
    discard_all();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    assert!(output.commit().is_err());
    assert!(Output::create(folder.path().join("late")).is_err());
}
