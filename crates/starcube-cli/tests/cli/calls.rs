//! Commands called in-process, against the same commands run as programs.

use crate::Folder;
use serde_json::Value;
use starcube::Network;
use starcube_cli::call::{Call, Column, Error};
use starcube_io::table::Keys;

fn call(args: &str) -> Call {
    Call { args: args.split(' ').map(Into::into).collect(), wants_columns: true, ..Call::default() }
}

#[test]
fn keys_in_memory_give_the_same_as_a_file() {
    let folder = Folder::with(&[("keys.txt", "30\n-1\n7\n")]);
    for threads in [1, 2] {
        let keys = Some(Keys::Signed(vec![30, -1, 7]));
        let outcome = Call { keys, ..call(&format!("sort --net star:3 --threads {threads}")) }.run().unwrap();
        assert_eq!(Value::from(outcome.fields), folder.json("sort keys.txt --net star:3"));
        assert_eq!(outcome.columns[0], ("value".into(), Column::Int(vec![-1, 7, 30])));
        assert_eq!(outcome.columns[1], ("row".into(), Column::Int(vec![2, 3, 1])));
    }
}

#[test]
fn sums_widen_and_text_is_unguarded() {
    let outcome = Call { keys: Some(Keys::Signed(vec![i64::MAX, 1])), ..call("prefix --net cube:1") };
    assert_eq!(outcome.run().unwrap().columns[2].1, Column::Wide(vec![i64::MAX.into(), 1 << 63]));

    let names = vec!["=1+1".to_owned(), "b".into()];
    let networks = vec![Network::from_edges("pair", 2, [(0, 1, 1)], names.clone()).unwrap()];
    assert_eq!(Call { networks, ..call("path pair 0 1") }.run().unwrap().columns[2].1, Column::Text(names));
}

#[test]
fn warnings_errors_and_cancelling_come_back_as_values() {
    assert_eq!(call("topk --random -k 9 --net cube:2").run().unwrap().warnings.len(), 1);
    assert!(matches!(call("sort --net star:3").run(), Err(Error::Usage(_))));
    let cancelled = call("sort --random --net star:6");
    cancelled.progress.cancel();
    assert!(matches!(cancelled.run(), Err(Error::Run(starcube::Error::Cancelled))));
}
