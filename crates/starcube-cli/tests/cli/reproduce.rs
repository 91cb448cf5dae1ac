//! `reproduce`, on the library as it is. Its unit tests break the library.

use crate::Folder;
use serde_json::Value;

fn column(run: &Value, field: &str) -> Vec<String> {
    run["claims"].as_array().unwrap().iter().map(|claim| claim[field].as_str().unwrap().into()).collect()
}

#[test]
fn every_verdict_is_the_one_on_record() {
    let run = Folder::with(&[]).json("reproduce");
    assert_eq!(column(&run, "verdict").len(), 55);
    assert_eq!(column(&run, "verdict"), column(&run, "expected"));
}

#[test]
fn a_paper_or_a_claim_can_be_picked() {
    let folder = Folder::with(&[]);
    assert_eq!(column(&folder.json("reproduce --claim table-2"), "paper"), ["star", "embeddings"]);
    assert_eq!(
        column(&folder.json("reproduce --paper embeddings --claim table-2"), "measured"),
        ["80 agree"]
    );
    let run = folder.json("reproduce --claim diameter,lemma-3.1");
    assert_eq!(
        column(&run, "measured"),
        ["4, 6, 7, 9, 10 for n = 4 to 8", "32, 56, 86, 122, 164 for n = 4 to 8"]
    );
}

#[test]
fn an_unknown_name_lists_the_choices() {
    let folder = Folder::with(&[]);
    folder.refuses("reproduce --paper moon", "star, top-k, embeddings");
    folder.refuses("reproduce --claim lemma-9", "lemma-3.1, lemma-3.2");
    folder.refuses("reproduce --paper top-k --claim diameter", "the top-k paper has steps-0, ");
}
