//! The generators of perfect mazes, and worlds made from them.

use crate::support::Sandbox;

const ALGORITHMS: [&str; 3] = ["backtracker", "prim", "wilson"];

fn maze(algorithm: &str, size: &str, more: &[&str]) -> String {
    let args = [&["generate", "--algorithm", algorithm, "--size", size, "--seed", "7"], more].concat();
    Sandbox::new().run(&args).exits(0).stdout
}

/// The floor cells, as `(x, y)`.
fn floor(map: &str) -> Vec<(i32, i32)> {
    let rows = map.lines().zip(0..);
    rows.flat_map(|(row, y)| row.chars().zip(0..).filter(|&(c, _)| c == '0').map(move |(_, x)| (x, y)))
        .collect()
}

/// How many loops there are, in four ways of moving. All of the floor must be joined up.
fn loops(map: &str) -> usize {
    let mut unseen = floor(map);
    let joined = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)];
    let (cells, joins) =
        (unseen.len(), unseen.iter().flat_map(joined).filter(|to| unseen.contains(to)).count());
    let mut open = vec![unseen.remove(0)];
    while let Some((x, y)) = open.pop() {
        open.extend(unseen.extract_if(.., |&mut (a, b)| (a - x).abs() + (b - y).abs() == 1));
    }
    assert!(unseen.is_empty(), "{unseen:?} are cut off in:\n{map}");
    joins + 1 - cells
}

#[test]
fn a_seed_gives_the_same_maze_for_ever() {
    assert_eq!(maze("backtracker", "9x5", &[]), "000100000\n110101011\n000101000\n011111110\n000000000\n");
    assert_eq!(maze("prim", "9x5", &[]), "010000000\n010111110\n000000010\n010101011\n010101000\n");
    assert_eq!(maze("wilson", "9x5", &[]), "010001000\n011101110\n010001000\n010101011\n000100000\n");
}

#[test]
fn a_maze_of_any_shape_is_perfect_and_joins_its_corners() {
    for algorithm in ALGORITHMS {
        for (width, height) in [(15, 11), (14, 10), (14, 11), (15, 10), (2, 2), (1, 8), (9, 1), (2, 7)] {
            let map = maze(algorithm, &format!("{width}x{height}"), &[]);
            let cells = floor(&map);
            assert_eq!(map.len() as i32, (width + 1) * height, "{map}");
            assert!(cells.contains(&(0, 0)) && cells.contains(&(width - 1, height - 1)), "{map}");
            assert_eq!(loops(&map), 0, "{algorithm}:\n{map}");
        }
    }
}

#[test]
fn a_maze_can_be_piped_to_the_solver() {
    Sandbox::new()
        .pipe(&["solve", "-", "--moves", "4"], maze("wilson", "20x12", &[]))
        .exits(0)
        .says("Solved in");
}

#[test]
fn braiding_adds_loops() {
    for algorithm in ALGORITHMS {
        let [none, some, most] =
            ["0", "0.3", "1"].map(|chance| loops(&maze(algorithm, "31", &["--braid", chance])));
        assert!(none == 0 && 0 < some && some < most, "{algorithm}: {none}, {some}, {most}");
    }
}

#[test]
fn a_world_with_mirrors_and_dizzy_rooms_checks_clean() {
    for algorithm in ALGORITHMS {
        for braid in ["0", "0.5"] {
            let sandbox = Sandbox::new();
            let line = format!(
                "generate --algorithm {algorithm} --braid {braid} --size 12x9 --seed 3 --mirror 0.3 --dizzy 0.5 -o m.ron"
            );
            sandbox.run(&line.split(' ').collect::<Vec<_>>()).exits(0);
            let source = sandbox.read("m.ron");
            assert!(source.contains("Mirror") && source.contains("Dizzy"), "{source}");
            sandbox
                .run(&["check", "m.ron"])
                .exits(0)
                .says("Winnable: yes. Dead ends: none. 0 errors, 0 warnings.");
        }
    }
}

#[test]
fn an_option_that_cannot_apply_says_what_it_needs() {
    Sandbox::new().run(&["generate", "--mirror", "0.2"]).exits(2).reports("-o NAME.ron");
    Sandbox::new().run(&["generate", "--braid"]).exits(2).reports("--algorithm backtracker");
}
