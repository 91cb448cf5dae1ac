use crate::Folder;

#[test]
fn a_written_map_scores_the_same_and_can_be_emulated_through() {
    let folder = Folder::with(&[]);
    let mut first = folder.json("embed cube:6 star:5 --map qhier --routing rcan --out map.csv");
    first["map"] = "file".into();
    assert_eq!(folder.json("embed cube:6 star:5 --map map.csv --routing rcan"), first);
    let digest = |map| {
        folder.json(&format!("sort --random --net star:5 --via cube:6 --routing can --map {map}"))["digest"]
            .clone()
    };
    assert_eq!(digest("map.csv"), digest("qhier"));
}

#[test]
fn one_named_column_settles_both() {
    let folder = Folder::with(&[("map", "host,rank\n2,0\n0,1\n")]);
    assert_eq!(folder.run("embed cube:1 ring:3 --map map --out -").stdout, "guest,host\n0,2\n1,0\n");
}

#[test]
fn auto_takes_the_emulation_with_the_fewest_steps() {
    let folder = Folder::with(&[]);
    for job in ["sort", "topk -k 8 --ports single"] {
        let run = |flags: &str| folder.json(&format!("{job} --random --net star:5 --via cube:6 {flags}"));
        let steps =
            |map, routing| run(&format!("--map {map} --routing {routing}"))["steps"].as_u64().unwrap();
        let all = ["nonh", "mnonh", "hier", "qhier", "pivot"]
            .map(|map| ["can", "rcan", "ecan", "ocan", "balanced"].map(|routing| steps(map, routing)));
        let auto = run("");
        assert_eq!(auto["steps"].as_u64(), all.into_iter().flatten().min());
        let native =
            folder.json(&format!("{job} --random --net cube:6 --algo {}", auto["algo"].as_str().unwrap()));
        assert_eq!(auto["native_steps"], native["steps"]);
    }
}

#[test]
fn bad_embeddings_are_refused() {
    let files = [
        ("far", "guest,host\n0,0\n1,15\n"),
        ("gap", "0,0\n1,1\n3,2\n"),
        ("twice", "0,0\n1,1\n0,2\n"),
        ("crowd", "0,4\n1,4\n"),
    ];
    let folder = Folder::with(&files);
    folder.refuses(
        "embed cube:5 star:4",
        "the largest that fits is cube:4, and the smallest star that holds it is star:5",
    );
    folder.refuses("sort --random --net star:4 --via cube:40", "the largest that fits is cube:4");
    folder.refuses("embed cube:1 mesh:3x3 --map far", "line 3: mesh:3x3 has no node 15");
    folder.refuses("embed cube:2 mesh:3x3 --map gap", "line 3: the file ends without placing guest node 2");
    folder.refuses("embed cube:1 mesh:3x3 --map twice", "line 3: guest node 0");
    folder.refuses("embed cube:2 star:4 --map best", "pivot");
    folder.refuses("embed cube:2 cube:3 --routing ecan", "star");
    folder.refuses("sort --random --net mesh:3x3 --via cube:1 --map crowd", "load 2");
    folder.refuses("sort --random --net star:4 --map hier", "--via");
    folder.refuses("pack cube:4", "star");
    assert_eq!(folder.json("embed cube:1 mesh:3x3 --map crowd")["load"], 2);
}
