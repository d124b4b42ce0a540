//! Map files as people save them.

use std::fs;

use serde_json::json;

use crate::support::{Run, Sandbox, repo, utf16};

fn solve(map: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Sandbox::with("map.txt", map)
        .run(&[&["solve", "map.txt", "--json", "--method", "fill"], options].concat())
}

#[test]
fn every_fixture_gives_its_expected_answer() {
    let expected = fs::read_to_string(repo("tests/fixtures/maps/expected.tsv")).unwrap();
    for (file, moves) in expected.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let run = Sandbox::new().run(&["solve", &repo(&format!("tests/fixtures/maps/{file}")), "--json"]);
        let found = if run.code == Some(2) { "refused".into() } else { run.json()["moves"].to_string() };
        assert_eq!(found, moves, "{file}: {}", run.stderr);
    }
}

#[test]
fn every_form_of_one_map_gives_the_same_path() {
    let forms = [
        "\n\n0111  \n0101\n1010\n\n",
        "  0111\n  0101\n  1010\n",
        "0111\n\n0101\n\n1010\n",
        "0, 1, 1, 1,\n0, 1, 0, 1,\n1, 0, 1, 0,\n",
        "\"0\",\"1\",\"1\",\"1\"\r\n\"0\",\"1\",\"0\",\"1\"\r\n\"1\",\"0\",\"1\",\"0\"\r\n,,,\r\n",
        "\"0\",\"1\",\"1\",\"1\",\"\"\n\"0\",\"1\",\"0\",\"1\",\"\"\n\"1\",\"0\",\"1\",\"0\",\"\"\n",
        "sep=;\n0;1;1;1\n0;1;0;1\n1;0;1;0\n",
        "0.0 1.0 1.0 1.0\n0.0 1.0 0.0 1.0\n1.0 0.0 1.0 0.0\n",
        "0.000e+00 1.000e+00 1.000e+00 1.000e+00\n0e0 1e0 0e0 1e0\n1E+00 0E+00 1E+00 0E+00\n",
        "０１１１\n０１０１\n１０１０\n",
        "[[0,1,1,1],[0,1,0,1],[1,0,1,0]]",
        "int maze[3][4] = {\n  {0,1,1,1},\n  {0,1,0,1},\n  {1,0,1,0}\n};\n",
        "# my maze\n0111\n0101\n1010\n",
        "# level 10\n0111\n0101\n1010\n",
        "迷宮\n0111\n0101\n1010\n",
        "Maze 1\n4x3\n0111\n0101\n1010\n",
        "3\n4\n0111\n0101\n1010\n",
        ".XXX\n.X.X\nX.X.\n",
        " ███\n █ █\n█ █ \n",
        "S#\n # #\n# #G\n",
        "A***\n0*0*\n*0*B\n",
        ". # # #\n. # . #\n# . # .\n",
        "2111\n0101\n1013\n",
        "np.array([[0,1,1,1],\n  [0,1,0,1],\n  [1,0,1,0]], dtype=int)\n",
        "int[][] m = new int[][] {{0,1,1,1},\n{0,1,0,1},\n{1,0,1,0}};\n",
        "maze = [\n  [0,1,1,1],  # top\n  [0,1,0,1],  // middle\n  [1,0,1,0],\n]\n",
        "A = [0 1 1 1; 0 1 0 1; 1 0 1 0];\n",
        "A = [0 1 1 1;\n     0 1 0 1;\n     1 0 1 0];\n",
        ",0,1,1,1\n,0,1,0,1\n,1,0,1,0\n",
        "# start = (0, 0, 0, 0)\n0 1 1 1\n0 1 0 1\n1 0 1 0\n",
        "start = (0, 0, 0, 0)\n0 1 1 1\n0 1 0 1\n1 0 1 0\n",
        "# 10x10\n0111\n0101\n1010\n",
        "# 4x3\n.###\n.#.#\n#.#.\n",
        "(c) 2024, all rights reserved\n0111\n0101\n1010\n",
        "S###\n #.#\n#.#G\n",
        ",0,1,2,3\n0,0,1,1,1\n1,0,1,0,1\n2,1,0,1,0\n",
        "   0  1  2  3\n0  0  1  1  1\n1  0  1  0  1\n2  1  0  1  0\n",
        "My maze\n,0,1,2,3\n0,0,1,1,1\n1,0,1,0,1\n2,1,0,1,0\n",
        "\"S\",\"#\",\"#\",\"#\"\r\n\" \",\"#\",\" \",\"#\"\r\n\"#\",\" \",\"#\",\"G\"\r\n",
        "[[' ', '#', '#', '#'],\n [' ', '#', ' ', '#'],\n ['#', ' ', '#', ' ']]\n",
        "1,2,3,4\n0,1,1,1\n0,1,0,1\n1,0,1,0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,1,1\n\"2\",0,1,0,1\n\"3\",1,0,1,0\n",
        "```csv\n0,1,1,1\n0,1,0,1\n1,0,1,0\n```\n",
        "My maze:\n\n```\n ###\n # #\n# # \n```\n\n",
        "```python\nmaze = [\n  [0,1,1,1],\n  [0,1,0,1],\n  [1,0,1,0],\n]\n```",
    ];
    let path = json!([[1, 1], [1, 2], [2, 3], [3, 2], [4, 3]]);
    for form in forms.map(|form| form.as_bytes().to_vec()).into_iter().chain([utf16(" ███\r\n █ █\r\n█ █ ")])
    {
        let run = solve(&form, &[]);
        assert_eq!(run.json()["path"], path, "{}{}", String::from_utf8_lossy(&form), run.stderr);
    }
}

#[test]
fn what_was_assumed_is_said_in_one_line() {
    let run = solve("2 3\nS01\n10G\n", &[]).exits(0);
    run.reports("skipped the size header on line 1").reports("the goal is marked at (3,2)");
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(solve("00\n00\n", &[]).stderr, "");
}

#[test]
fn an_ambiguous_map_is_refused_with_its_cause() {
    for (map, cause, detail) in [
        ("100\n010\n001\n", "the start (1,1) is a wall", "--walls 0"),
        ("#.##\n#..#\n##.#\n", "the start (1,1) is a wall", "gaps at (2,1) (3,3)"),
        ("..#\n.+.\n#..\n", "whether `+` is wall or floor", "map.txt:2:2"),
        ("0000\n000\n0000\n", "line 2 has 3 cells", "map.txt:2:1"),
        ("000\n0000\n0000\n", "line 1 has 3 cells", "map.txt:1:1"),
        ("0,,0\n0,0,0\n0,0,0\n", "a cell is empty", "map.txt:1:2"),
        ("3 4\n1 1\n3 4\n0000\n0000\n0000\n", "looks like coordinates", "--start X,Y"),
        ("9 9\n0000\n0000\n", "looks like a size", "4 wide and 2 high"),
        ("#N/A,1,0\n0,0,0\n0,0,0\n", "`#N/A`", "map.txt:1:1"),
        ("about 0,1,0\n0,0,0\n0,0,0\n", "`about`", "map.txt:1:1"),
        ("0000oops0000\n00000000\n00000000\n", "`o`", "map.txt:1:5"),
        ("S       #\n#\t#\n#       G\n", "this tab", "map.txt:2:2"),
        ("0,0,1\r\n,,\r\n1,0,0\r\n", "the row on line 2 has only empty cells", "map.txt:2:1"),
        ("0\t0\t1\n\t\t\n1\t0\t0\n", "the row on line 2 has only empty cells", "map.txt:2:1"),
        ("S0S\n00G\n", "marked twice", "--start X,Y"),
        ("S, ,#\n#, ,#\n#, ,G\n", "a cell is empty", "map.txt:1:2"),
        ("S,#, \n ,#,G\n", "a cell is empty", "map.txt:2:1"),
        ("0 0 0; 1 1 0; 0 0 0\n", "mixes semicolons", "map.txt:1:1"),
        ("[[0,0],[1,0]]\n\n[[0,1],[0,0]]\n", "a second array", "map.txt:3:3"),
        ("# # # # #\n# S     #\n# # # # #\n#     G #\n# # # # #\n", "every second column", "--walls '#'"),
        ("000\n000\n\n000\n000\n", "two maps", "map.txt:4:1"),
    ] {
        solve(map, &[]).exits(2).reports(cause).reports(detail);
    }
    solve("0".repeat(16_385), &[]).exits(2).reports("16384 cells a side");
    solve("00\n00\n", &["--goal", "3,1"]).exits(2).reports("outside the map");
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
fn any_two_symbols_make_a_map_once_the_wall_is_named() {
    let rows = ["fwww", "fwfw", "wfwf"];
    let path = json!([[1, 1], [1, 2], [2, 3], [3, 2], [4, 3]]);
    for (floor, wall) in
        [("1", "9"), ("1", "2"), ("o", "#"), ("O", "X"), ("路", "牆"), ("⬜\u{FE0F}", "⬛\u{FE0F}")]
    {
        for separator in ["", " ", ","] {
            let cell = |kind| if kind == 'f' { floor } else { wall };
            let map = rows.map(|row| row.chars().map(cell).collect::<Vec<_>>().join(separator)).join("\n");
            let run = solve(&map, &["--walls", wall]);
            assert_eq!(run.json()["path"], path, "{map}\n{}", run.stderr);
        }
    }
    assert_eq!(solve("Sooo\no##o\noooo\n###G\n", &["--walls", "#", "--moves", "4"]).json()["moves"], 6);
}

#[test]
fn a_first_row_that_counts_up_among_other_digits_is_still_a_row() {
    let run = solve("0 1 2 3 4\n9 9 9 9 5\n", &["--walls", "9", "--start", "1,1", "--goal", "5,2"]);
    assert_eq!(run.json()["path"], json!([[1, 1], [2, 1], [3, 1], [4, 1], [5, 2]]), "{}", run.stderr);
}

#[test]
fn an_indent_that_is_read_as_floor_is_mentioned() {
    solve("  S ###\n  #####\n  G   #\n", &[]).exits(0).reports("the spaces that begin every row are floor");
}

#[test]
fn a_moving_ai_map_does_not_cut_corners() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.T@\nGS.\n";
    assert_eq!(solve(map, &[]).json()["commands"], json!(["s", "e", "e"]));
    assert_eq!(solve(map, &["--moves", "8"]).json()["moves"], 2);
}

#[test]
fn a_title_in_brackets_can_share_its_line_with_the_rows() {
    let run = Sandbox::with("map.txt", "[my maze][S #][# G]").run(&["solve", "map.txt", "--json"]);
    assert_eq!(run.exits(0).json()["moves"], 2);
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
