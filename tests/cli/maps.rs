//! How the binary reads maps: its options, its advice and its notes.

use crate::support::{Run, Sandbox};

fn solve(map: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Sandbox::with("map.txt", map)
        .run(&[&["solve", "map.txt", "--json", "--method", "fill"], options].concat())
}

#[test]
fn what_was_assumed_is_said_in_one_line() {
    let run = solve("2 3\nS01\n10G\n", &[]).exits(0);
    run.reports("skipped the size header on line 1").reports("the goal is marked at (3,2)");
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(solve("00\n00\n", &[]).stderr, "");
}

#[test]
fn options_settle_what_a_file_cannot() {
    for (map, options, moves) in [
        ("100\n010\n001\n", &["--walls", "0"][..], 2),
        ("..#\n.+.\n#..\n", &["--walls", "#+"], 3),
        ("..#\n.+.\n#..\n", &["--walls", "#"], 2),
        ("#.##\n#..#\n##.#\n", &["--start", "2,1", "--goal", "3,3"], 2),
        ("000\n000\n", &["--moves", "4"], 3),
    ] {
        assert_eq!(solve(map, options).json()["moves"], moves, "{map}");
    }
}

#[test]
fn advice_names_only_walls_that_the_file_could_have() {
    let zeros = "000000000\nS   0   0\n000 0 0 0\n0     0 E\n000000000\n";
    for map in [zeros, "0000000\nS 0   0\n0 0 0 0\n0   0 E\n0000000\n", " 0000\n    0\n000 0\n0   0\n000  \n"]
    {
        solve(map, &[]).exits(2).reports("`--walls 0`");
        solve(map, &["--walls", "0", "--moves", "4"]).exits(0);
    }
    assert_eq!(solve(zeros, &["--walls", "0", "--moves", "4"]).json()["moves"], 14);
    solve(zeros, &["--walls", "1"]).reports("`--walls 1` matches no cell");
    for (map, made_of) in
        [("44444\n42104\n40104\n40134\n44444\n", "`0 1 2 3 4`"), ("+-+-+\nS | |\n+   G\n", "`+ - |`")]
    {
        solve(map, &[]).exits(2).reports(made_of).reports("--walls '…'");
    }
    for bordered in ["#####\n  # #\n#    \n#####\n", "#.##\n#..#\n##.#\n", "11111\n00101\n10000\n11111\n"] {
        let run = solve(bordered, &[]).exits(2);
        assert!(!run.reports("`--start X,Y` and `--goal X,Y`").stderr.contains("--walls"), "{}", run.stderr);
    }
}

#[test]
fn a_wrapper_is_advised_of_its_own_fields() {
    let sandbox = Sandbox::with("g.ron", r#"Grid(version: 1, map: "m.txt")"#);
    sandbox.write("m.txt", "100\n010\n001\n");
    let run = sandbox.run(&["solve", "g.ron"]).exits(2);
    assert!(
        !run.reports("`walls: \"0\"`").reports("`start: (X, Y)`").stderr.contains("`--"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_guessed_encoding_is_mentioned_when_the_map_is_refused() {
    solve(b"..\xa8\x80\n\xa8\x80..\n\xa8\x80\xa8\x80.\n", &[])
        .exits(2)
        .reports("is not UTF-8 and was read as");
}
