//! Map files as people save them.

use std::fs;
use std::path::Path;

use mazewright::{Budget, Cell, GridOptions, Lang, Loader, Moves, Session, World, solve};

/// The shortest route across most of the maps here.
const ROUTE: &str = "s se ne se";

fn load(map: impl AsRef<[u8]>, options: GridOptions) -> Result<World, String> {
    Loader::default().with_grid_options(options).load("map.txt", map).map_err(|error| error.to_string())
}

fn walls(symbols: &str) -> GridOptions {
    GridOptions { walls: Some(symbols.into()), ..GridOptions::default() }
}

/// The shortest route, which must start at the top left.
#[track_caller]
fn route(map: impl AsRef<[u8]>, options: GridOptions) -> String {
    let shown = String::from_utf8_lossy(map.as_ref()).into_owned();
    let world = load(map, options).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    let found = solve(&world, &mut Budget::new(|_| true)).route().expect(&shown).to_string();
    assert!(Session::new(world, Lang::English).prompt().starts_with("1,1 "), "{shown}");
    found.trim().replace('\n', " ")
}

#[test]
#[cfg(feature = "legacy-encodings")]
fn every_fixture_gives_its_expected_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps");
    let expected = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for (file, moves) in expected.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let found = match load(fs::read(folder.join(file)).unwrap(), GridOptions::default()) {
            Ok(world) => solve(&world, &mut Budget::new(|_| true))
                .route()
                .map_or("null".into(), |route| route.moves().to_string()),
            Err(_) => "refused".to_owned(),
        };
        assert_eq!(found, moves, "{file}");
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
    for form in forms {
        assert_eq!(route(form, GridOptions::default()), ROUTE, "{form}");
    }
}

#[test]
#[cfg(feature = "legacy-encodings")]
fn a_map_may_be_utf16() {
    let bytes: Vec<u8> = "\u{FEFF} ███\r\n █ █\r\n█ █ ".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(route(bytes, GridOptions::default()), ROUTE);
}

#[test]
fn an_ambiguous_map_is_refused_with_its_cause() {
    for (map, cause, detail) in [
        ("100\n010\n001\n", "the start (1,1) is a wall", "walls: \"0\""),
        ("#.##\n#..#\n##.#\n", "the start (1,1) is a wall", "gaps at (2,1) (3,3)"),
        ("..#\n.+.\n#..\n", "whether `+` is wall or floor", "map.txt:2:2"),
        ("0000\n000\n0000\n", "line 2 has 3 cells", "map.txt:2:1"),
        ("000\n0000\n0000\n", "line 1 has 3 cells", "map.txt:1:1"),
        ("0,,0\n0,0,0\n0,0,0\n", "a cell is empty", "map.txt:1:2"),
        ("3 4\n1 1\n3 4\n0000\n0000\n0000\n", "looks like coordinates", "start: (X, Y)"),
        ("9 9\n0000\n0000\n", "looks like a size", "4 wide and 2 high"),
        ("#N/A,1,0\n0,0,0\n0,0,0\n", "`#N/A`", "map.txt:1:1"),
        ("about 0,1,0\n0,0,0\n0,0,0\n", "`about`", "map.txt:1:1"),
        ("0000oops0000\n00000000\n00000000\n", "`o`", "map.txt:1:5"),
        ("S       #\n#\t#\n#       G\n", "this tab", "map.txt:2:2"),
        ("0,0,1\r\n,,\r\n1,0,0\r\n", "the row on line 2 has only empty cells", "map.txt:2:1"),
        ("0\t0\t1\n\t\t\n1\t0\t0\n", "the row on line 2 has only empty cells", "map.txt:2:1"),
        ("S0S\n00G\n", "marked twice", "start: (X, Y)"),
        ("S, ,#\n#, ,#\n#, ,G\n", "a cell is empty", "map.txt:1:2"),
        ("S,#, \n ,#,G\n", "a cell is empty", "map.txt:2:1"),
        ("0 0 0; 1 1 0; 0 0 0\n", "mixes semicolons", "map.txt:1:1"),
        ("[[0,0],[1,0]]\n\n[[0,1],[0,0]]\n", "a second array", "map.txt:3:3"),
        ("# # # # #\n# S     #\n# # # # #\n#     G #\n# # # # #\n", "every second column", "walls: \"#\""),
        ("000\n000\n\n000\n000\n", "two maps", "map.txt:4:1"),
    ] {
        let error = load(map, GridOptions::default()).unwrap_err();
        assert!(error.contains(cause) && error.contains(detail), "{map}\n{error}");
    }
    assert!(load("0".repeat(16_385), GridOptions::default()).unwrap_err().contains("16384 cells a side"));
    let beyond = GridOptions { goal: Some(Cell { x: 3, y: 1 }), ..GridOptions::default() };
    assert!(load("00\n00\n", beyond).unwrap_err().contains("outside the map"));
}

#[test]
fn any_two_symbols_make_a_map_once_the_wall_is_named() {
    let rows = ["fwww", "fwfw", "wfwf"];
    for (floor, wall) in
        [("1", "9"), ("1", "2"), ("o", "#"), ("O", "X"), ("路", "牆"), ("⬜\u{FE0F}", "⬛\u{FE0F}")]
    {
        for separator in ["", " ", ","] {
            let cell = |kind| if kind == 'f' { floor } else { wall };
            let map = rows.map(|row| row.chars().map(cell).collect::<Vec<_>>().join(separator)).join("\n");
            assert_eq!(route(&map, walls(wall)), ROUTE, "{map}");
        }
    }
    let straight = GridOptions { moves: Some(Moves::Four), ..walls("#") };
    assert_eq!(route("Sooo\no##o\noooo\n###G\n", straight).split(' ').count(), 6);
}

#[test]
fn a_first_row_that_counts_up_among_other_digits_is_still_a_row() {
    let ends = GridOptions { start: Some((1, 1).into()), goal: Some((5, 2).into()), ..walls("9") };
    assert_eq!(route("0 1 2 3 4\n9 9 9 9 5\n", ends), "e e e se");
}

#[test]
fn an_indent_that_is_read_as_floor_is_mentioned() {
    let world = load("  S ###\n  #####\n  G   #\n", GridOptions::default()).unwrap();
    assert!(world.notes().concat().contains("the spaces that begin every row are floor"));
    assert!(solve(&world, &mut Budget::new(|_| true)).route().is_some());
}

#[test]
fn a_moving_ai_map_does_not_cut_corners() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.T@\nGS.\n";
    assert_eq!(route(map, GridOptions::default()), "s e e");
    assert_eq!(route(map, GridOptions { moves: Some(Moves::Eight), ..GridOptions::default() }), "se e");
}

#[test]
fn a_title_in_brackets_can_share_its_line_with_the_rows() {
    assert_eq!(route("[my maze][S #][# G]", GridOptions::default()).split(' ').count(), 2);
}
